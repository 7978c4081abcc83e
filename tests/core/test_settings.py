"""Settings as a file that was saved on Windows, or Docker's --env-file, gives them."""

from pathlib import Path

import pytest

from tests.support.database import Database
from tests.support.program import etl

pytestmark = pytest.mark.starts_empty


@pytest.mark.parametrize("stray", ["\r", " "])
def test_a_setting_is_trimmed(nhl, sqlite, monkeypatch, stray):
    monkeypatch.setenv("ETL_DATABASE_URL", sqlite.url + stray)
    monkeypatch.setenv("ETL_ARCHIVE", "archive" + stray)
    monkeypatch.setenv("ETL_WORD_TILES", "french" + stray)
    etl("run").ok()
    etl("rankings").ok()
    etl("copy", "--to", "copy.db" + stray).ok()
    assert sqlite.statuses() == Database("copy.db").statuses() == ["ok", "ok"]
    assert [path for path in Path().iterdir() if stray in path.name] == []


def test_a_pattern_is_taken_as_it_is(nhl, sqlite):
    nhl.words = b'"ale" lost\n"wall" marsh\n'
    etl("run", "words", "--words-pattern", r'"(\w+)"').ok()
    assert sqlite.column("select word from legal_words") == ["ALE", "WALL"]
    etl("run", "words", "--words-pattern", r" (\w+)").ok()
    assert sqlite.column("select word from legal_words") == ["LOST", "MARSH"]


@pytest.mark.parametrize(
    ("command", "variable", "value"),
    [
        ("run", "ETL_DATABASE_URL", '"nhl.db"\r'),
        ("status", "ETL_DATABASE_URL", "'postgres://me:hunter2@127.0.0.1/db'"),
        ("run", "ETL_ARCHIVE", '"archive"'),
        ("schedule", "ETL_ROSTERS_CRON", '"0 10 * * *"'),
    ],
)
def test_a_setting_in_quotes_is_refused(nhl, monkeypatch, command, variable, value):
    monkeypatch.setenv(variable, value)
    assert "hunter2" not in etl(command).refused(2, variable, "quotes").err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("command", ["run", "rankings"])
def test_a_database_under_the_untrimmed_name_must_be_renamed(nhl, monkeypatch, command):
    etl("migrate", "--database-url", "nhl.db").ok()
    Path("nhl.db").rename("nhl.db\r")
    monkeypatch.setenv("ETL_DATABASE_URL", "nhl.db\r")
    etl(command).refused(2, r"'nhl.db\r'", "Rename")
    assert not Path("nhl.db").exists()


def test_so_must_a_schema(pg):
    etl("migrate", "--schema", "nhl").ok()
    pg.execute('alter schema nhl rename to "nhl "')
    etl("migrate", "--schema", "nhl ").refused(2, "'nhl '", "Rename")


@pytest.mark.parametrize("setting", ["nhl.db", "sqlite:///nhl.db"])
def test_creating_a_database_at_a_relative_path_warns_once(tmp_path, setting):
    flags = ["migrate", "--quiet", "--database-url"]
    assert f"warning: Creating {tmp_path}/nhl.db" in etl(*flags, setting).ok().err
    assert etl(*flags, setting).ok().err == etl(*flags, tmp_path / "other.db").ok().err == ""


WITH_A_PATH = [
    "run --database-url {}/a.db",
    "run --database-url sqlite:///{}/a.db",
    "run --nhl-source {}/replies",
    "run words --words-source {}/words.txt",
    "run words --word-tiles {}/values.txt",
    "rack ale --words-source {}/words.txt",
    "replay {}/2026-01-01 --database-url replayed.db",
    "copy --to {}/copy.db",
    "rankings --output={}/teams.csv",
    "report --output={}/report.html",
    "score --file {}/names.txt",
    "scoring add mine {}/values.txt",
    "demo --database-url {}/demo.db",
]


@pytest.fixture
def home(nhl, sqlite, tmp_path, monkeypatch):
    (folder := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(folder))
    for name in ("replies", "2026-01-01"):
        nhl.league.write(folder / name)
    for name, text in {"words": "ale\nwall", "values": "A 1\nL 2", "names": "Al Stone"}.items():
        (folder / f"{name}.txt").write_text(text)
    etl("run").ok()
    return folder


@pytest.mark.parametrize("command", WITH_A_PATH)
def test_a_path_may_begin_with_a_tilde_but_not_with_a_variable(home, command):
    for start in ("$HOME", "${HOME}"):
        etl(*command.format(start).split()).refused(2, start, "not expanded")
    etl(*command.format("~nosuchuser").split()).refused(2, "~nosuchuser", "no such user")
    etl(*command.format("~").split()).ok()
    assert list(Path().glob("[$~]*")) == []


def test_a_file_whose_name_begins_with_a_dollar_can_be_reached(home):
    etl("rankings", "-o", "./$teams.csv").ok()
    assert Path("$teams.csv").exists()


@pytest.mark.parametrize("command", ["run", "backfill"])
@pytest.mark.parametrize("variable", ["ETL_ARCHIVE", "ETL_WORDS_SOURCE"])
def test_a_variable_in_these_paths_does_not_stop_the_rosters(
    nhl, sqlite, monkeypatch, command, variable
):
    monkeypatch.setenv(variable, "$HOME/files")
    etl("run", "--dry-run").refused(3, "$HOME", "not expanded")
    etl(command).refused(3, "$HOME", "not expanded")
    assert sqlite.value("select count(*) from team_rankings") == 4
    assert not Path("$HOME").exists()
