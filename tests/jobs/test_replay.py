"""`replay`."""

import json
import shutil
import signal
from pathlib import Path

import pytest

from etl import api
from tests.support import days
from tests.support.database import DATA, HISTORY, WITH_WORDS, Database
from tests.support.program import etl, signalled

VIEWS = [*(view for view in DATA if view not in WITH_WORDS), *HISTORY]


def test_a_snapshot_that_failed_is_replayed_once(nhl, sqlite):
    days.run(0, archive="kept", database_url="live.db")
    nhl.fail("/", 404)
    days.run(1, archive="kept", database_url="live.db")
    assert "2 snapshots loaded" in etl("replay", "kept").out
    assert "0 snapshots loaded" in etl("replay", "kept").ok().out
    assert sqlite.statuses() == ["ok", "failed"]


def test_a_replay_takes_each_snapshots_time_and_can_be_resumed(three_snapshots, db):
    assert api.replay(Path("days/2026-04-11.zip")).skipped == 0
    result = api.replay(["days"])
    assert (result.status, result.skipped, len(result.runs)) == ("ok", 1, 2)
    dump = db.dump(["roster_moves", "seasons", "etl_runs"], times=True)
    assert [f"{row[0]:%d %H:%M}" for row in dump["roster_moves"][:2]] == ["12 09:30", "13 10:00"]
    assert dump["seasons"][0][-1] == dump["etl_runs"][-1][3] == dump["etl_runs"][-1][4]
    assert f"{dump['etl_runs'][0][3]:%d %H:%M}" == "11 00:00"


@pytest.mark.slow
def test_a_kill_during_a_replay_loses_nothing(nhl, league, db, new_database):
    league.add_season(20242025)
    etl("backfill", "--archive", "kept", *(live := new_database()).flags).ok()
    assert signalled(signal.SIGKILL, "into base_seasons", 2, "replay", "kept").exit_code == -9
    db.wait_until_unlocked()
    etl("replay", "kept").ok()
    assert db.dump(VIEWS) == live.dump(VIEWS)


@pytest.mark.slow
def test_the_recorded_days(shared, postgres_server, tmp_path):
    databases = [Database(tmp_path / "days.db"), Database(postgres_server.create_database())]
    for database in databases:
        result = api.replay(shared / "nhl-daily", database_url=database.url)
        assert (result.status, len(result.runs)) == ("ok", 65)
        kinds = [move for move, *_ in database.moves()]
        assert list(map(kinds.count, ("joined", "left", "moved", "renamed"))) == [378, 325, 76, 6]
        etl("check", *database.flags).ok()
    is_same = databases[0].dump(times=True) == databases[1].dump(times=True)
    assert is_same

    for day, players, points, first, toronto in (
        ("2025-10-22", 772, 17916, ("NYI", 616), (23, 539)),
        ("2026-03-08", 793, 18330, ("BUF", 678), (30, 513)),
        ("2026-03-31", 825, 18967, ("CGY", 690), (23, 573)),
    ):
        rows = json.loads(etl("rankings", "--as-of", day, "--format", "json", *database.flags).out)
        assert [sum(r[key] for r in rows) for key in ("player_count", "total_score")] == [
            players,
            points,
        ]
        assert (rows[0]["team"], rows[0]["total_score"]) == first
        assert [(r["league_rank"], r["total_score"]) for r in rows if r["team"] == "TOR"] == [
            toronto
        ]


def test_a_replay_that_comes_too_late_fails(archived_days):
    late = ["--database-url", Path("late.db").absolute()]
    etl("run", *late).ok()
    result = etl("replay", "archive", *late)
    assert result.exit_code == 3 and "empty database" in result.err
    with pytest.raises(api.EtlError, match="empty database"):
        api.replay("archive", database_url="late.db").raise_for_status()
    assert etl("replay", "archive").ok().err == ""  # This database made them.


def test_a_late_replay_counts_the_days_that_an_empty_database_would_lack(archived_days, nhl):
    for day in (2, 3, 4):
        days.run(day, database_url="late.db")
    nhl.fail("/v1/standings/now", 404, times=1)  # So this day's snapshot has no rosters.
    days.run(4.1, database_url="late.db", archive="archive")
    said = etl("replay", "archive", "--database-url", "late.db").err
    assert "lack 2 of the 3 loaded days" in said


def test_a_snapshot_from_the_future_is_skipped_and_named(archived_days):
    shutil.copy(min(Path("archive").iterdir()), "archive/2062-03-31.zip")
    result = etl("replay", "archive", *(replayed := Database("replayed.db")).flags)
    assert result.exit_code == 3 and "2062-03-31.zip" in result.err
    assert replayed.statuses() == ["ok"] * 3
