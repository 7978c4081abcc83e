"""Each wrong database gets one plain message, with nothing lost and no password shown."""

import os
import sys

import pytest

from tests.support.program import etl, etl_process
from tests.support.server import closed_port
from tests.support.unprivileged import etl_unprivileged

pytestmark = pytest.mark.starts_empty


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hunter2@127.0.0.1/db",
        "postgres://me:hunter2@127.0.0.1:port/db",
        "postgres:/me:hunter2@127.0.0.1/db",
        "postgres://me:pass@hunter2@127.0.0.1/db",
        "postgres://me:pass@hunter2?x@127.0.0.1/db",
        "postgres://me:pass@x=hunter2@127.0.0.1/db",
        "postgres://me:pass@x?hunter2=y@127.0.0.1/db",
        "me:hunter2@127.0.0.1/db",
        "host=127.0.0.1 password=hunter2",
        "://hunter2",
        "sqlite://",
        "sqlite://hunter2.db",
        "sqlite:///file:a.db?mode=ro&uri=true",
        ":memory:",
        ".",
    ],
)
def test_a_wrong_url(url, tmp_path):
    result = etl("migrate", "--verbose", "--database-url", url)
    assert (result.exit_code, len(result.errors)) == (2, 1)
    assert "hunter2" not in result.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("form", ["me:hunter2@127.0.0.1:{}/db", "127.0.0.1:{}/db?password=hunter2"])
def test_a_server_that_is_down(form):
    url = "postgresql://" + form.format(closed_port())
    etl("run", "--database-url", url).refused(1, "refused", "127.0.0.1", "server is up")
    assert "hunter2" not in etl("run", "--verbose", "--database-url", url).err


def test_a_wrong_password(postgres_server):
    url = postgres_server.url("postgres").replace("s3cr", "hunter2")
    result = etl("status", "--database-url", url).refused(1, "authentication failed")
    assert "hunter2" not in result.err


def test_a_missing_postgres_driver(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    etl("run", "--database-url", "postgres://127.0.0.1/db").refused(2, "psycopg", "postgres extra")


def test_a_folder_that_is_missing_or_unwritable(tmp_path):
    etl("migrate", "--database-url", "no/such.db").refused(1, tmp_path / "no", "does not exist")
    tmp_path.chmod(0o555)
    etl_unprivileged("migrate", "--database-url", "new.db").refused(1, "Permission denied")


@pytest.mark.parametrize("command", ["migrate", "run", "rankings", "status"])
def test_a_file_that_is_not_a_database(command, tmp_path):
    (tmp_path / "notes.txt").write_text("My notes\n" * 50)
    etl(command, "--database-url", "notes.txt").refused(1, "notes.txt", "not a database")
    assert (tmp_path / "notes.txt").read_text() == "My notes\n" * 50


def test_a_schema_newer_than_the_program(db):
    etl("migrate").ok()
    db.execute("update etl_schema_version set version_num = '9999'")
    for command in ("migrate", "run", "rankings"):
        etl(command).refused(1, "newer", "Upgrade")
    assert db.statuses() == []


@pytest.mark.parametrize("setting", ["a b?#%41.db", "sqlite:///a.db", "sqlite+pysqlite:///a.db"])
def test_the_forms_of_a_sqlite_path(setting, tmp_path):
    etl("migrate", "--database-url", setting).ok()
    assert (tmp_path / setting.rpartition("/")[2]).stat().st_size > 0
    assert "Seasons" in etl("status", "--database-url", setting).ok().out


def test_creating_the_default_database_warns_once_with_its_full_path(tmp_path):
    environment = os.environ | {"ETL_DATABASE_URL": ""}
    assert (
        f"warning: Creating {tmp_path}/nhl_scrabble.db"
        in etl_process("migrate", "-q", env=environment).ok().err
    )
    assert etl("migrate", "-q").ok().err == ""


def test_a_flag_beats_its_variable(sqlite, tmp_path):
    etl("migrate", "--database-url", "flag.db").ok()
    assert (tmp_path / "flag.db").exists() and not sqlite.location.path.exists()
