"""Keeps the docs true: their examples and recipes run as they are written."""

import doctest
import re
import shlex
import shutil
import sys
from pathlib import Path

import click
import pytest
import sqlalchemy as sa

from etl import sample, scrabble
from etl.cli import COMMANDS, cli
from etl.core.results import COUNTS
from etl.core.settings import Keywords
from etl.db import schema
from etl.scoring.tile_sets import SYSTEMS, TILE_SETS
from tests.docs import cli_reference, generated
from tests.support.cases import on_both_engines
from tests.support.database import BY_SCORING, PUBLIC, RANKINGS
from tests.support.manual import block, blocks, here, page, run_crontab, shell, sqlite3_path
from tests.support.program import ROOT, etl, etl_process

pytestmark = pytest.mark.starts_empty


def test_the_generated_parts_are_current():
    for file, text in generated.pages().items():
        assert file.read_text("utf-8") == text, "run `make docs`"


def test_every_commands_example_parses_and_its_summary_is_its_own():
    for context in cli_reference.contexts():
        example = shlex.split(context.command.epilog.splitlines()[-1])[1:]
        command = cli
        while isinstance(command, click.Group):
            command = command.get_command(context, example.pop(0))
        assert command.make_context(command.name, example).params
    for name, summary in COMMANDS.items():
        assert cli.get_command(None, name).help.startswith(summary)


def test_links_lead_somewhere():
    for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
            target = file.parent / path if path else file
            assert target.is_file(), (file, path)
            assert (
                not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
            )


@on_both_engines
def test_the_sql_page_lists_every_public_column(demo):
    listed = dict(re.findall(r"^\| `(\w+)` \| [^|]+ \| `([\w, ]+)` \|$", page("docs/sql.md"), re.M))
    listed |= {f"season_{view}": listed[view] for view in RANKINGS}
    listed |= {view: listed[view.removesuffix("_by_scoring")] for view in BY_SCORING}
    stored = {*demo.tables(), *sa.inspect(demo.engine).get_view_names()} - {schema.VERSION_TABLE}
    assert set(listed) == set(PUBLIC) == {name for name in stored if not name.startswith("base_")}
    assert listed == {view: ", ".join(demo.columns(view)) for view in listed}


def test_the_recipes_give_the_same_rows_on_both_engines(sqlite_demo, postgres_demo):
    recipes = blocks("docs/sql.md", "sql")
    assert len(recipes) == 5
    for recipe in recipes:
        assert sqlite_demo.rows(recipe) == postgres_demo.rows(recipe) != [], recipe


@pytest.mark.slow
def test_the_python_examples(shared, monkeypatch):
    monkeypatch.setenv("ETL_WORDS_SOURCE", str(shared / "words/letterpress-en.txt"))
    monkeypatch.setenv("ETL_NHL_SOURCE", str(shared / "nhl-2026-05"))
    scrabble._configured.cache_clear()
    assert all(
        f"`{name}`" in page("docs/python.md") for name in (*COUNTS, *Keywords.__annotations__)
    )
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks("docs/python.md", "pycon")), {}, "python.md", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 and attempted > 10


@pytest.mark.slow
def test_the_scoring_page(nhl, sqlite):
    text = page("docs/scoring.md")
    for name, tiles in SYSTEMS.items():
        scores = " | ".join(str(tiles.score(word)) for word in ("Stützle", "Weiß", "Søgaard"))
        assert re.search(rf"^\| `{name}`.*\| {scores} \|$", text, re.M)
    assert all(f"`{name}`" in text for name in TILE_SETS)
    Path("values.csv").write_text("A,1")
    Path("mots.txt").write_text("été")
    etl("run", "rosters").ok()
    shell("".join(blocks("docs/scoring.md", "sh")), PATH=f"{sys.prefix}/bin").ok()
    assert sqlite.rows("select * from legal_words") == [("ETE", 3)]


@pytest.mark.slow
def test_the_readme_from_cron_line_to_query(shared, monkeypatch):
    monkeypatch.setenv("ETL_NHL_SOURCE", str(shared / "nhl-2026-05"))
    monkeypatch.setenv("ETL_WORDS_SOURCE", str(sample.WORDS))
    Path(".venv").symlink_to(sys.prefix)
    (result,) = run_crontab(here(blocks("README.md", "crontab")[0]))
    assert result.ok().out + result.err == ""

    def lines(text):
        return [line.rstrip() for line in text.splitlines() if not line.startswith("Refreshed")]

    (client,) = re.findall("`(sqlite3 .*?)`", page("README.md"))
    query = shlex.quote(blocks("README.md", "sql")[0])
    shown = shell(f"{client} {query}", PATH=sqlite3_path()).ok().out
    assert shown.split() == blocks("README.md", "text")[0].split()
    command, *table = lines(blocks("README.md", "console")[0])
    assert lines(etl(*command.split()[2:]).ok().out) == table
    for example in blocks("README.md", "sh")[1].splitlines():
        etl(*shlex.split(example, comments=True)[1:]).ok()


@pytest.mark.slow
def test_the_readme_loads_recorded_replies(sqlite, shared):
    Path("snapshots").mkdir()
    for day in sorted((shared / "nhl-daily").iterdir())[-2:]:
        Path("snapshots", day.name).symlink_to(day)
    Path("replies").symlink_to(shared / "nhl-2026-05")
    Path("words.txt").symlink_to(sample.WORDS)
    shell(block("README.md", "sh", "replay"), PATH=f"{sys.prefix}/bin").ok()
    assert sqlite.statuses() == ["ok"] * 4


def example(recipe):
    """The recipe with another name for its column, in case the project has followed it by now."""
    return re.sub(r"\bshoots(?=_season|\b)", "example", recipe)


@pytest.mark.slow
@pytest.mark.over_http
def test_the_recipes_for_a_view_and_a_column(nhl, sqlite):
    """They are followed in a copy of the project."""
    etl("run").ok()
    before, text = sqlite.dump(), "docs/architecture.md"
    for name in ("etl", "migrations"):
        shutil.copytree(ROOT / name, name)

    revision = f"{int(schema.head()) + 1:04}"
    Path("etl/db/views/word_count.sql").write_text("select count(*) from legal_words")
    with Path("etl/db/views/revisions.toml").open("a") as formats:
        formats.write(f'word_count = "{revision}"\n')
    Path(f"migrations/versions/{revision}_example.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision, down_revision = '{revision}', '{schema.head()}'\n"
        + example(block(text, "python", "add_column"))
    )
    diff = example(block(text, "diff", "shoots"))
    for file, old, new in re.findall(r"--- (.*)\n (.*\n)((?:\+.*\n)+)", diff):
        source, added = Path(file).read_text("utf-8"), re.sub(r"(?m)^\+", "", new)
        assert source.count(old) == 1
        Path(file).write_text(source.replace(old, old + added), "utf-8")

    etl_process("run").ok()  # The copy, since it is in the working directory.
    assert sqlite.dump() == before and sqlite.value("select * from word_count") == 6
    assert set(sqlite.column("select example from base_players")) == {"L"}


def test_the_messages_that_a_reader_looks_up_are_the_programs():
    source = " ".join(file.read_text("utf-8") for file in ROOT.glob("etl/**/*.py"))
    rows = page("docs/troubleshooting.md").partition("## Messages")[2].splitlines()
    quoted = re.findall("`(.*?)`", " ".join(row.split("|")[1] for row in rows if "|" in row))
    assert {text for text in quoted if text not in source} == {"HTTP 429", "HTTP 500"}
