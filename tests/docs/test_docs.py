"""Keeps the docs true: their examples and recipes run as they are written."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import sqlalchemy as sa

from etl import sample, scrabble
from etl.db import schema
from etl.db.models import Base
from etl.scoring.tile_sets import SYSTEMS, TILE_SETS
from tests.docs import cli_reference
from tests.support.database import PUBLIC, RANKINGS, Database
from tests.support.program import ROOT, etl, etl_process, finish, wait_until


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)
    assert found
    return found


def shell(script, **environment):
    """As cron runs a line: with /bin/sh, and next to no environment."""
    sources = {name: value for name, value in os.environ.items() if name.startswith("ETL_")}
    bare = {"HOME": str(Path.cwd()), "PATH": "/usr/bin:/bin", **sources, **environment}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return finish(subprocess.Popen(["/bin/sh", "-ec", script], env=bare, **pipes))


def here(text):
    return text.replace("/opt/nhl", sys.prefix).replace("/var/lib/nhl", str(Path.cwd()))


@pytest.fixture
def sqlite3_path():
    if not (program := shutil.which("sqlite3")):
        pytest.skip("No sqlite3 shell. Put it on PATH (apt install sqlite3).")
    return f"{Path(program).parent}:/usr/bin:/bin"


def test_the_command_reference_is_current():
    assert cli_reference.PAGE.read_text("utf-8") == cli_reference.text(), "run `make docs`"


def test_every_commands_example_parses():
    for context in cli_reference.contexts():
        example = shlex.split(context.command.epilog.splitlines()[-1])[1:]
        command, parent = cli_reference.cli, None
        while hasattr(command, "commands"):
            command = command.commands[example.pop(0)]
        assert command.make_context(command.name, example, parent).params


def test_links_lead_somewhere():
    for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
            target = file.parent / path
            assert target.is_file(), (file, path)
            assert (
                not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
            )


def test_the_sql_page_lists_every_public_column_and_every_table(demo):
    listed = dict(re.findall(r"^\| `(\w+)` \| [^|]+ \| `([\w, ]+)` \|$", page("docs/sql.md"), re.M))
    listed |= {f"season_{view}": listed[view] for view in RANKINGS}
    stored = {*demo.tables(), *sa.inspect(demo.engine).get_view_names()} - {schema.VERSION_TABLE}
    assert set(listed) == set(PUBLIC) == {name for name in stored if not name.startswith("base_")}
    assert listed == {view: ", ".join(demo.columns(view)) for view in listed}
    (diagram,) = blocks("docs/sql.md", "mermaid")
    assert set(re.findall(r"\b\w+_\w+", diagram)) == set(Base.metadata.tables)


def test_the_recipes_give_the_same_rows_on_both_engines(sqlite, postgres_server):
    databases = [sqlite, Database(postgres_server.create_database())]
    for database in databases:
        etl("demo", "--database-url", database.url).ok()
    recipes = blocks("docs/sql.md", "sql")
    assert len(recipes) == 10
    for recipe in recipes:
        assert databases[0].rows(recipe) == databases[1].rows(recipe) != [], recipe


def test_the_python_examples(shared, monkeypatch):
    monkeypatch.setenv("ETL_WORDS_SOURCE", str(shared / "words/letterpress-en.txt"))
    scrabble._configured.cache_clear()
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks("docs/python.md", "pycon")), {}, "python.md", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 and attempted > 10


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


def test_the_readme_from_cron_line_to_query(shared, sqlite3_path, monkeypatch):
    monkeypatch.setenv("ETL_NHL_SOURCE", str(shared / "nhl-2026-05"))
    monkeypatch.setenv("ETL_WORDS_SOURCE", str(sample.WORDS))
    (clone := Path("nhl-scrabble-etl")).mkdir()
    (clone / ".venv").symlink_to(sys.prefix)
    (cron_line,) = blocks("README.md", "crontab")
    shell(cron_line.split(maxsplit=5)[5]).ok()
    monkeypatch.chdir(clone)

    def lines(text):
        return [line.rstrip() for line in text.splitlines() if not line.startswith("Refreshed")]

    (client,) = re.findall("`(sqlite3 .*?)`", page("README.md"))
    query = shlex.quote(blocks("README.md", "sql")[0])
    shown = shell(f"{client} {query}", PATH=sqlite3_path).ok().out
    assert shown.split() == blocks("README.md", "text")[0].split()
    command, *table = lines(blocks("README.md", "console")[0])
    assert lines(etl(*command.split()[2:]).ok().out) == table
    for example in blocks("README.md", "sh")[1].splitlines():
        etl(*shlex.split(example, comments=True)[1:]).ok()


def test_the_crontab_is_silent_while_all_is_well(nhl):
    run, status = (
        here(line.split(maxsplit=5)[5])
        for line in blocks("docs/operating.md", "crontab")[0].splitlines()
    )
    for line in (run, status):
        result = shell(line).ok()
        assert result.out + result.err == ""
    nhl.fail("/v1/roster/TOR", 404)
    assert "TOR" in shell(run).err


def test_the_services_commands(nhl):
    once, forever = map(shlex.split, re.findall("ExecStart=(.*)", here(page("docs/operating.md"))))
    database = Database("nhl.db")
    shell(f"{shlex.join(once)} --quiet; rm nhl.db").ok()
    etl("migrate", "--database-url", database.url).ok()
    service = subprocess.Popen(forever, stderr=subprocess.PIPE)
    wait_until(lambda: database.statuses()[:2] == ["ok", "ok"])
    service.terminate()
    finish(service).ok()


def test_backup_and_restore_on_sqlite(nhl, sqlite3_path):
    database = Database("nhl.db")
    etl("run", "--database-url", database.url).ok()
    before = database.dump()
    backup, restore, _ = blocks("docs/operating.md", "sh")
    shell(backup, PATH=sqlite3_path).ok()
    database.execute("delete from legal_words")
    shell(restore).ok()
    assert database.dump() == before
    etl("run", "--database-url", database.url).ok()
    assert database.value("pragma journal_mode") == "wal"


def test_the_dashboard_role_and_a_restore_on_postgres(nhl, postgres_server):
    old, new = (Database(postgres_server.create_database()) for _ in range(2))
    etl("run", "--database-url", old.url).ok()
    old.execute(*filter(str.strip, blocks("docs/operating.md", "sql")[0].split(";")))
    dashboard = re.sub("//.*@", "//dashboard:change%20me@", old.url)
    for command in (["rankings"], ["status"], ["report"], ["player", "stone"]):
        etl(*command, "--database-url", dashboard).ok()
    etl("run", "--database-url", dashboard).refused(1, "permission denied")

    urls = {"ETL_DATABASE_URL": old.url, "NEW_DATABASE_URL": new.url}
    shell(blocks("docs/operating.md", "sh")[2], PATH=str(postgres_server.programs), **urls).ok()
    assert new.dump() == old.dump()
    etl("run", "--database-url", new.url).ok()


@pytest.mark.parametrize(
    ("example", "query"), [(0, "tiles from word_lengths"), (1, "wins from base_teams")]
)
def test_the_example_migrations(nhl, db, example, query):
    etl("run").ok()
    before = db.dump()
    shutil.copy(ROOT / "alembic.ini", ".")
    shutil.copytree(ROOT / "migrations", "migrations")

    def alembic(*arguments):
        etl_process(*arguments, python=("-m", "alembic")).ok()

    alembic("revision", "--rev-id", "0002", "-m", "what it does")
    (file,) = Path("migrations/versions").glob("0002_what_it_does.py")
    file.write_text(blocks("docs/architecture.md", "python")[example])
    alembic("upgrade", "head")
    assert db.rows(f"select {query}") and db.dump() == before
    alembic("downgrade", "0001")
    assert db.dump() == before


def test_the_example_source():
    next(sample.replay(Path("replies")))
    shutil.make_archive("replies", "zip", "replies")
    exec(blocks("docs/architecture.md", "python")[2], names := {})
    assert (names["standings"].season, len(names["standings"].teams)) == (20252026, 32)
