"""The reading commands, on a database that is missing, empty or read-only."""

import pytest

from tests.support.program import etl
from tests.support.unprivileged import etl_unprivileged

READERS = [["rankings"], ["player", "a"], ["moves"], ["report"], ["status"], ["rack", "stone"]]


@pytest.mark.starts_empty
def test_a_missing_or_empty_database(db):
    for command in READERS:
        etl(*command).refused(1, db.location, "run")
    assert not db.location.path.exists() if db.is_sqlite else db.tables() == []
    etl("migrate").ok()
    for command in READERS:
        if command != ["status"]:
            etl(*command).refused(1, "run")
    assert "none; `run` loads one" in etl("status").ok().out


@pytest.mark.slow
@pytest.mark.parametrize("command", READERS, ids=str)
def test_a_read_only_database(nhl, tmp_path, monkeypatch, command):
    (folder := tmp_path / "data").mkdir()
    monkeypatch.setenv("ETL_DATABASE_URL", str(folder / "test.db"))
    etl("run").ok()
    files = {file: file.read_bytes() for file in folder.iterdir()}
    for path in (*files, folder):
        path.chmod(0o555)
    assert etl_unprivileged(*command).ok().out
    assert {file: file.read_bytes() for file in folder.iterdir()} == files
