"""Kills, signals, races and broken storage, with real processes."""

import os
import resource
import select
import signal
import time
from itertools import islice, product
from string import ascii_lowercase

import pytest
import sqlalchemy as sa

from etl.core.errors import DatabaseError
from etl.db.writer import lock_database
from tests.support import server
from tests.support.database import Database
from tests.support.league import TEAMS, player
from tests.support.postgres import PASSWORD
from tests.support.program import etl, etl_process, finish, signalled, start

pytestmark = [pytest.mark.slow, pytest.mark.over_http]


def words(count, skip=0):
    return "\n".join(
        map("".join, islice(product(ascii_lowercase, repeat=4), skip, skip + count))
    ).encode()


@pytest.fixture
def history(nhl, league):
    """Six seasons to backfill, and what that gives when nothing goes wrong."""
    for year in range(2018, 2023):
        league.add_season(year * 10001 + 1).rosters["TOR"].append(
            player(year, f"Only In{'x' * (year % 9)}")
        )
    undisturbed = Database("undisturbed.db")
    etl("backfill", "--database-url", undisturbed.url).ok()
    return undisturbed.dump()


def assert_whole_seasons(db, expected):
    stored = set(db.column("select season from seasons"))
    for view, rows in db.dump(["season_team_rankings", "season_player_rankings"]).items():
        assert rows == [row for row in expected[view] if row[0] in stored]
    return stored


def test_sigkill_during_a_backfill(db, history):
    nth = 8  # Each season has two such statements, so this is in the fourth season.
    assert signalled(signal.SIGKILL, "base_team_totals", nth, "backfill").exit_code == -9
    assert len(assert_whole_seasons(db, history)) == 3
    db.wait_until_unlocked()
    etl("backfill").ok()
    assert db.dump() == history
    assert db.statuses() == ["interrupted", "ok"]


def test_sigkill_at_the_last_statement_of_a_word_load(nhl, db):
    etl("run").ok()
    before = db.dump()
    nhl.words = words(30_000)
    assert signalled(signal.SIGKILL, "analyze", 1, "run", "words").exit_code == -9
    assert db.dump() == before
    db.wait_until_unlocked()
    etl("run", "words").ok()
    assert db.value("select count(*) from legal_words") == 30_000


@pytest.mark.starts_empty
def test_sigkill_during_a_migration(nhl, db):
    assert signalled(signal.SIGKILL, "create view", 5, "migrate").exit_code == -9
    assert db.tables() == []
    db.wait_until_unlocked()
    etl("run").ok()
    assert db.value("select count(*) from team_rankings") == len(TEAMS)


def test_a_signal_mid_transaction_rolls_back_and_is_recorded(db, history):
    number = signal.SIGINT if db.is_sqlite else signal.SIGTERM  # Either would do on both.
    signalled(number, "base_team_totals", 4, "backfill").refused(128 + number, "Interrupted")
    assert len(assert_whole_seasons(db, history)) == 1
    assert db.statuses() == ["interrupted"]


def test_a_writer_stuck_in_a_request_is_named_and_can_be_stopped(nhl, db):
    nhl.fail("/v1/roster/TOR", server.hang)
    holder = start("run", "rosters")
    assert nhl.hanging.wait(60)
    etl("run").refused(75, f"pid {holder.pid}")
    etl("scoring", "add", "swedish").refused(75)
    assert db.statuses() == ["running"]
    if not db.is_sqlite:
        # The lock's transaction is the only one open, and it holds back no vacuum.
        assert db.rows(
            "select state, backend_xid, backend_xmin from pg_stat_activity where datname ="
            " current_database() and application_name like 'nhl%'"
        ) == [("idle in transaction", None, None)]
    holder.terminate()
    finish(holder).refused(143, "Interrupted")
    assert db.statuses() == ["interrupted"]


@pytest.mark.starts_empty
def test_four_first_runs_at_once(nhl, db):
    codes = [finish(process).exit_code for process in [start("run") for _ in range(4)]]
    assert 0 in codes and set(codes) <= {0, 75}
    alone = Database("alone.db")
    etl("run", "--database-url", alone.url).ok()
    assert db.dump() == alone.dump()
    assert db.statuses() == ["ok"] * 2 * codes.count(0)


def test_a_polling_reader_sees_only_whole_states(nhl, db, history):
    nhl.words = words(20_000)
    etl("run", "words").ok()
    nhl.words, nhl.latency = words(30_000, skip=50_000), 0.03
    seasons_seen = set()
    for command in (["backfill"], ["run", "words"]):
        writer = start(*command)
        while writer.poll() is None:
            with db.snapshot() as reader:
                counts = reader.execute(
                    sa.text(
                        "select season, count(total_score) from season_team_rankings"
                        " group by season"
                    )
                ).all()
                assert {count for _, count in counts} <= {len(TEAMS)}
                assert (
                    reader.scalar(
                        sa.text("select count(*) from season_player_rankings where score is null")
                    )
                    == 0
                )
                assert reader.scalar(sa.text("select count(*) from legal_words")) in (
                    20_000,
                    30_000,
                )
            seasons_seen.add(len(counts))
        finish(writer).ok()
    assert seasons_seen & {1, 2, 3, 4, 5}


def test_an_open_read_transaction_does_not_stop_the_job(nhl, league, db):
    etl("run").ok()
    league.sign("TOR", player(8, "New Man"))
    nhl.words = words(100)
    query = "select (select count(*) from player_rankings), (select count(*) from legal_words)"
    with db.snapshot() as reader:
        assert reader.execute(sa.text(query)).all() == [(16, 6)]
        etl_process("run").ok()
        assert reader.execute(sa.text(query)).all() == [(16, 6)]
    assert db.rows(query) == [(17, 100)]


def test_postgres_dropping_the_connection(nhl, league, postgres_server):
    db = Database(postgres_server.create_database())
    etl("run", "--database-url", db.url).ok()
    before = db.dump()
    league.sign("TOR", player(8, "New Man"))

    def drop_the_writer(handler, body):
        db.execute(
            "select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname ="
            " current_database() and application_name like 'nhl%'"
        )
        handler.send(body)

    nhl.fail("/v1/roster/TOR", drop_the_writer, times=1)
    result = etl_process("run", "--database-url", db.url).refused(1, "connection")
    assert result.err.count("\n") == 1
    assert db.dump() == before
    etl("run", "--database-url", db.url).ok()
    assert db.statuses() == ["ok", "ok", "interrupted", "ok", "ok"]


def test_postgres_failing_during_a_copy(nhl, postgres_server):
    db = Database(postgres_server.create_database())
    etl("migrate", "--database-url", db.url).ok()
    db.execute(
        "create function die() returns trigger language plpgsql as"
        " 'begin perform pg_terminate_backend(pg_backend_pid()); return new; end'",
        "create trigger die before insert on legal_words for each row execute function die()",
    )
    etl("run", "words", "--database-url", db.url).refused(1, "connection")
    assert db.rows("select * from legal_words") == []


def test_a_full_disk_under_sqlite(nhl, sqlite):
    etl("run").ok()
    before = sqlite.dump()
    nhl.words = words(200_000)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    result = etl_process("run", "words", preexec_fn=limit_file_size).refused(1, "disk space")
    assert result.err.count("\n") == 1
    assert sqlite.dump() == before and sqlite.value("pragma integrity_check") == "ok"
    etl("run", "words").ok()


def test_a_writer_whose_lock_file_is_gone_cannot_commit(sqlite):
    etl("migrate").ok()
    with (
        lock_database(sqlite.location) as writer,
        pytest.raises(DatabaseError, match="Lost"),
        writer.begin() as connection,
    ):
        connection.execute(sa.text("delete from letter_values"))
        sqlite.location.path.with_suffix(".db.lock").unlink()
    assert sqlite.value("select count(*) from letter_values") == 4 * 26


@pytest.mark.starts_empty
def test_a_symlink_shares_the_lock(sqlite, tmp_path):
    (tmp_path / "link.db").symlink_to(sqlite.location.path)
    with lock_database(sqlite.location):
        etl_process("migrate", "--database-url", "link.db").refused(75, f"pid {os.getpid()}")


@pytest.mark.parametrize("fault", [None, 404, server.drop, server.redirect_loop, b"<html>"])
def test_no_secret_is_shown_or_stored(nhl, db, monkeypatch, fault):
    base = nhl.url.replace("//", "//me:hunter2@")
    monkeypatch.setenv("ETL_NHL_SOURCE", f"{base}?key=hunter3")
    monkeypatch.setenv(
        "ETL_WORDS_SOURCE",
        f"{nhl.url.replace('//', '//hunter4@')}{server.WORDS}?hunter5&token=hunter6",
    )
    if fault:
        nhl.fail("/", fault)
    results = [
        etl("run", "--verbose"),
        etl("status", "-v"),
        etl("status", "--format", "json"),
        etl("run", "x", base),
    ]
    assert results[0].exit_code == (1 if fault else 0)
    everything = str(results) + str(db.dump(db.tables()))
    assert "127.0.0.1" in everything
    assert not [secret for secret in ("hunter", PASSWORD, "s3cr") if secret in everything]


def test_backfill_shows_a_progress_bar_on_a_terminal(nhl, sqlite, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    nhl.fail("/v1/roster/VAN", lambda handler, body: (time.sleep(0.3), handler.send(body)))
    finish(start("backfill", stderr=terminal)).ok()
    shown = ""
    while select.select([screen], [], [], 0)[0]:
        shown += os.read(screen, 1 << 16).decode(errors="replace")
    assert "%" in shown and "left" in shown
    assert "%" not in etl_process("backfill").ok().err
