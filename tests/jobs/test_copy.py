"""`copy`."""

from pathlib import Path

import pytest

from tests.support import revisions
from tests.support.database import PUBLIC, Database
from tests.support.league import player
from tests.support.program import etl


def test_to_postgres_and_back(nhl, league, sqlite, postgres_server, tmp_path):
    etl("run").ok()
    league.trade(200, "TOR", "BOS")
    nhl.fail("/v1/roster/VAN", 404)
    league.sign("MIN", player(None, "No Id"))
    etl("run")
    etl("scoring", "add", "swedish").ok()
    sqlite.execute("create table mine (n integer)")
    nhl.heal()
    league.release("MIN", None)
    rows, file = sqlite.dump(PUBLIC, times=True), sqlite.location.path.read_bytes()
    assert all(rows[view] for view in PUBLIC if "playoff" not in view)

    there = Database(postgres_server.create_database(), "nhl")
    assert "mine" in etl("copy", "--to", there.url, "--to-schema", "nhl").ok().err
    back = Database(tmp_path / "back.db")
    etl("migrate", *back.flags).ok()
    assert etl("copy", "--to", back.url, *there.flags).ok().err == ""
    assert sqlite.location.path.read_bytes() == file

    league.trade(300, "MIN", "VAN")
    for database in (there, back):
        assert database.dump(PUBLIC, times=True) == rows
        etl("run", *database.flags).ok()
        assert database.moves() == [("moved", 200, "TOR", "BOS"), ("moved", 300, "MIN", "VAN")]
    etl("copy", "--to", back.url).refused(2, "already holds")
    etl("copy", "--to", sqlite.url).refused(2, "itself")


def test_a_copied_file_is_not_in_wal_mode_until_it_is_written_to(nhl, db):
    etl("run").ok()
    copy = Database("copy.db")
    etl("copy", "--to", copy.url).ok()
    etl("rankings", *copy.flags).ok()
    assert copy.value("pragma journal_mode") == "delete" and list(Path().glob("copy.db-*")) == []
    assert copy.dump() == db.dump()

    etl("run", *copy.flags).ok()
    etl("copy", "--to", copy.url).refused(2, "already holds")
    assert copy.value("pragma journal_mode") == "wal"


def test_a_copy_that_another_program_has_open_is_whole_and_says_its_mode(nhl, sqlite):
    etl("run").ok()
    copy = Database("copy.db")
    etl("migrate", *copy.flags).ok()
    with copy.engine.connect() as other:
        other.exec_driver_sql("select * from etl_runs").all()
        assert "still in WAL mode" in etl("copy", "--to", copy.url).ok().err
    assert copy.dump() == sqlite.dump()


def test_a_copy_has_the_mode_of_its_source(archived_days, sqlite):
    for mode in (0o600, 0o664):
        sqlite.location.path.chmod(mode)
        etl("copy", "--to", f"{mode}.db").ok()
        assert Path(f"{mode}.db").stat().st_mode & 0o777 == mode


@pytest.mark.starts_empty
@pytest.mark.parametrize("revision", revisions.REVISIONS[-2:])
def test_a_copy_fails_where_rows_are_hidden_from_it(pg, revision):
    revisions.fill(pg, revision)
    role = f"reader_of_{pg.location.url.database}"
    pg.execute(
        f"create role {role} login password 'x' in role pg_read_all_data",
        "alter table base_moves enable row level security",
    )
    url = pg.location.url.set(username=role, password="x").render_as_string(False)
    refusal = etl("copy", "--database-url", url, "--to", "copy.db").refused(1, "row-level", role)
    assert "copy.db" not in refusal.errors[0]
    pg.execute("drop table etl_schema_version")  # Its made-up caches would not pass `check`.


def test_copying_the_default_database_onto_itself():
    etl("migrate").ok()
    etl("copy", "--to", "nhl_scrabble.db").refused(2, "itself")
