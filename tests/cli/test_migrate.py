"""`migrate`: an upgrade cannot be undone, so it keeps a copy."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import revisions
from tests.support.database import Database, beside
from tests.support.program import etl


@pytest.mark.starts_empty
def test_an_upgrade_keeps_a_copy_with_the_same_mode(sqlite):
    revisions.fill(sqlite, "0002")
    sqlite.location.path.chmod(0o600)
    before, copy = sqlite.dump(sqlite.tables(), times=True), beside(sqlite, "before-upgrade")
    etl("rankings").ok()
    etl("forget", "--season", "2025").ok()
    assert not copy.exists()

    assert str(copy) in etl("migrate", "--quiet").ok().err
    assert Database(copy).dump(before, times=True) == before
    assert copy.stat().st_mode & 0o777 == 0o600


def as_another_client(path):
    """A connection with a function and a collation that the job's own lack."""
    client = sqlite3.connect(path, isolation_level=None)
    client.create_function("regexp", 2, lambda pattern, text: True, deterministic=True)
    client.create_collation("uint", lambda one, other: (one > other) - (one < other))
    return closing(client)


@pytest.mark.starts_empty
@pytest.mark.parametrize(
    "column", ["team text check (team regexp '^[A-Z]+$')", "team text unique collate uint"]
)
def test_a_users_own_constraint_stops_no_copy(nhl, sqlite, column):
    revisions.fill(sqlite, "0004")
    with as_another_client(sqlite.location.path) as client:
        client.executescript(f"create table picks ({column}); insert into picks values ('TOR')")

    etl("rankings").ok()  # These two read a copy in memory.
    etl("run", "words", "--dry-run").ok()
    etl("run", "words").ok()
    etl("forget", "--season", "2025", "--yes").ok()

    for suffix in ("before-upgrade", "before-forget"):
        with as_another_client(beside(sqlite, suffix)) as copy:
            assert copy.execute("select team from picks").fetchall() == [("TOR",)]
            assert copy.execute("pragma journal_mode").fetchall() == [("delete",)]
    assert list(Path().glob(".*")) == list(Path().glob("*.before-*-*")) == []


@pytest.mark.starts_empty
def test_a_new_database_needs_no_copy(sqlite):
    etl("migrate").ok()
    assert not beside(sqlite, "before-upgrade").exists()


@pytest.mark.starts_empty
def test_with_no_copy_there_is_no_upgrade(sqlite):
    revisions.fill(sqlite, "0002")
    beside(sqlite, "before-upgrade").mkdir()
    etl("migrate").refused(1, "before-upgrade", "Nothing was changed")
    assert sqlite.value("select * from etl_schema_version") == "0002"
    assert list(Path().glob(".*")) == []
