"""A good guest on someone else's Postgres: poolers, schemas, locks and the server's settings."""

import time

import pytest
import sqlalchemy as sa

from etl import api
from etl.db import postgres, timeouts
from etl.db.writer import lock_database
from tests.support import days, pooler, revisions, server
from tests.support.database import Database
from tests.support.league import player
from tests.support.program import ROOT, column, etl, etl_process, finish, rows, start

pytestmark = [pytest.mark.starts_empty, pytest.mark.over_http]

COMMANDS = ["status", "rankings", "team tor", "player al", "moves", "report", "rack ale", "check"]
COMMANDS += ["scoring add swedish", "scoring list", "scoring remove swedish", "migrate"]


@pytest.fixture(scope="module")
def pooler_port(postgres_server):
    if not pooler.find_pgbouncer():
        pytest.skip("No PgBouncer. Put it on PATH (apt install pgbouncer).")
    with pooler.pgbouncer(postgres_server) as port:
        yield port


@pytest.fixture
def pooled(pg, postgres_server, pooler_port):
    return Database(pg.url.replace(f":{postgres_server.port}/", f":{pooler_port}/"))


def test_every_command_works_through_a_pooler_and_leaves_nothing(nhl, league, pg, pooled):
    for year in range(2018, 2025):
        league.add_season(year * 10001 + 1)
    etl("backfill").ok()
    flags = [*pooled.flags, "--schema", "Pooled One"]
    for command in ("backfill", *COMMANDS, "run --dry-run", "forget --season 2018"):
        etl(*command.split(), *flags).ok()
    assert Database(pg.url, "Pooled One").dump() == pg.dump()

    left = "select name from pg_settings where source = 'session' and setting <> reset_val"
    left += " union all select name from pg_prepared_statements"
    left += " union all select mode from pg_locks where locktype = 'advisory'"
    with pooled.engine.connect() as one, pooled.engine.connect() as other:
        assert [connection.scalars(sa.text(left)).all() for connection in (one, other)] == [[], []]


def test_connect_through_a_pooler_keeps_its_schema_and_leaves_it_writable(nhl, pg, pooled):
    api.run(database_url=pooled.url, schema="hockey").raise_for_status()
    with api.connect(pooled.url, schema="hockey") as connection:
        for _ in range(3):  # Each transaction gets the pooler's next session.
            assert connection.scalar(sa.text("select count(*) from team_rankings")) == 4
            with pytest.raises(sa.exc.DBAPIError, match="read-only"):
                connection.execute(sa.text("delete from legal_words"))
            connection.rollback()
    api.run(database_url=pooled.url, schema="hockey").raise_for_status()


def test_one_writer_at_a_time_through_a_pooler(nhl, pg, pooled):
    nhl.fail("/v1/roster/TOR", server.hang, times=1)
    holder = start("run", "rosters", *pooled.flags)
    assert nhl.hanging.wait(60)
    for flags in (pooled.flags, pg.flags, [*pg.flags, "--schema", "public"]):
        etl("run", *flags).refused(75, f"pid {holder.pid}")
    holder.kill()
    finish(holder)
    pg.wait_until_unlocked()
    etl("run", *pooled.flags).ok()
    assert pg.statuses() == ["interrupted", "ok", "ok"]


def test_a_writer_that_has_lost_its_lock_cannot_commit(pg):
    etl("migrate").ok()
    with (
        lock_database(pg.location) as writer,
        pytest.raises(api.EtlError, match="Lost the writer's lock"),
        writer.begin() as connection,
    ):
        connection.execute(sa.text("delete from letter_values"))
        pg.execute(
            "select pg_terminate_backend(pid, 5000) from pg_locks join pg_stat_activity using (pid)"
            f" where locktype = 'advisory' and classid = {postgres._WRITER}"
            " and datname = current_database()"
        )
    assert pg.value("select count(*) from letter_values") == 4 * 26


@pytest.mark.slow
def test_two_schemas_beside_a_users_table_of_our_name(nhl, pg, monkeypatch):
    pg.execute("create table etl_runs (mine text)", "insert into etl_runs values ('mine')")
    etl("run").refused(1, "already exists", "--schema")
    one, two = Database(pg.url, "one"), Database(pg.url, "two")
    for database in (one, two):
        revisions.create(database, "0001")

    with lock_database(one.location):
        api.run(schema="two").raise_for_status()
        etl("run", "--schema", "one").refused(75)
    assert one.value("select * from etl_schema_version") == "0001"
    monkeypatch.setenv("ETL_SCHEMA", "one")
    etl_process("-c", ROOT / "alembic.ini", "upgrade", "head", python=("-m", "alembic")).ok()
    assert one.statuses() == [] and two.statuses() == ["ok", "ok"]
    monkeypatch.delenv("ETL_SCHEMA")
    etl("rankings").refused(1, "empty", "one and two", "--schema")
    assert pg.tables() == ["etl_runs"] and pg.rows("select * from etl_runs") == [("mine",)]


def test_a_role_that_may_only_use_its_schema(nhl, pg):
    pg.execute("create role guest login password 'x'", "create schema given authorization guest")
    url = sa.make_url(pg.url).set(username="guest", password="x").render_as_string(False)
    etl("run", "--database-url", url, "--schema", "given").ok()
    etl("run", "--database-url", url, "--schema", "new").refused(1, "permission denied")


def test_a_schema_on_sqlite_is_a_usage_error(sqlite):
    for command in ("run", "backfill", *COMMANDS[:6], "check", "migrate", "scoring add swedish"):
        etl(*command.split(), "--schema", "x").refused(2, "--schema is for Postgres")
    etl("copy", "--to", "b.db", "--to-schema", "x").refused(2, "--to-schema")


@pytest.mark.parametrize("lock", ["lock table base_teams", "update base_teams set division = 'X'"])
def test_a_users_lock_ends_the_run_and_is_named(nhl, pg, monkeypatch, lock):
    assert 2 * postgres.LOCK_WAIT_SECONDS < 60
    monkeypatch.setattr(postgres, "LOCK_WAIT_SECONDS", 0.2)
    etl("run").ok()
    with pg.engine.connect() as user:
        user.execute(sa.text(lock))
        pid = user.scalar(sa.text("select pg_backend_pid()"))
        etl("run").refused(1, "lock timeout", f"pid {pid} (user etl")
    etl("run").ok()


@pytest.mark.slow
def test_a_server_that_stops_answering_ends_the_run(nhl, pg, postgres_server, monkeypatch):
    assert timeouts.SILENCE_SECONDS < 100
    monkeypatch.setattr(timeouts, "SILENCE_SECONDS", 2)
    with pooler.freezable(postgres_server.port) as (port, frozen):
        nhl.fail("/v1/roster/TOR", lambda handler, body: (frozen.set(), handler.send(body)))
        url = pg.url.replace(f":{postgres_server.port}/", f":{port}/")
        etl("run", "--database-url", url).refused(1, "stopped answering")


@pytest.mark.slow
def test_the_servers_settings_do_not_matter(nhl, league, pg):
    name = pg.location.url.database
    pg.execute(
        f"alter database {name} set datestyle = 'SQL, DMY'",
        f"alter database {name} set timezone = 'Pacific/Kiritimati'",
        f"alter database {name} set idle_session_timeout = '500ms'",
        f"alter database {name} set idle_in_transaction_session_timeout = '500ms'",
        f"alter database {name} set default_transaction_isolation = 'serializable'",
    )
    days.run(0).raise_for_status()
    league.sign("TOR", player(8, "New Man"))
    nhl.fail("/v1/roster/TOR", lambda handler, body: (time.sleep(0.8), handler.send(body)))
    days.run(1).raise_for_status()  # At 10:00 UTC on 11 April, which is the 12th in Kiritimati.

    seen = "2026-04-11T10:00:00+00:00"
    assert rows("status")["last_successes"] == {"rosters": seen}
    assert column("observed_at", "moves") == [seen]
    assert column("score_change", "rankings --as-of 2026-04-11 --since 1d --teams TOR") == [11]
    loaded = "select as_of from team_rank_history where team = 'TOR'"
    assert list(map(str, pg.column(loaded))) == ["2026-04-10", "2026-04-11"]
    for command in ("run", "status", "moves", "rankings --since 0d"):
        etl(*command.split()).ok()
    pg.execute(f"alter database {name} reset all")


def test_an_encoding_that_cannot_hold_the_names(nhl, postgres_server):
    postgres_server.execute("create database latin template template0 encoding 'LATIN1'")
    database = Database(postgres_server.url("latin"))
    etl("run", *database.flags).refused(1, "LATIN1", "UTF8")
    assert database.tables() == []


def test_a_pooled_session_that_was_left_with_no_search_path(nhl, pg, pooled):
    """As pg_restore leaves one."""
    etl("run").ok()
    with pooled.engine.connect() as one, pooled.engine.connect() as other:
        for connection in (one, other):
            connection.exec_driver_sql("select set_config('search_path', '', false)")
        one.commit(), other.commit()
    assert "2025-26" in etl("status", *pooled.flags).ok().out
    etl("run", *pooled.flags).ok()
