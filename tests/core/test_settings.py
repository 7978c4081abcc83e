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
