"""`status`."""

import json

import pytest

from tests.support import days
from tests.support.program import etl, rows


@pytest.mark.starts_empty
def test_status_for_monitoring(nhl, league, db):
    etl("migrate").ok()
    etl("status", "--max-age", "26h").refused(1, "not loaded")
    etl("run").ok()
    assert etl("status", "-q", "--max-age", "26h").ok().out == ""
    db.execute("update base_teams set refreshed_at = '2020-01-01 00:00:00.000000'")
    nhl.fail("/v1/roster/TOR", 500)
    etl("run")
    result = etl("status", "--max-age", "26h").refused(1, "TOR: stale")
    assert "partial" in result.out and "HTTP 500" in result.out and "except TOR" in result.out
    status = json.loads(etl("status", "--max-age", "1d", "--format", "json").out)
    assert (status["is_fresh"], status["stale_teams"], status["word_list"]["word_count"]) == (
        False,
        ["TOR"],
        6,
    )
    assert status["runs"][1]["problems"][0]["subject"] == "TOR 2025-26"


@pytest.mark.parametrize("status", ["partial", "interrupted", "failed", "running"])
def test_only_a_run_that_was_ok_counts_as_a_success(nhl, sqlite, status):
    days.run(0)
    days.run(1)
    sqlite.execute(f"update etl_runs set status = '{status}' where id = 2")
    assert rows("status")["last_successes"] == {"rosters": days.START.isoformat()}


def test_a_refresh_in_the_future_is_stale(nhl, sqlite):
    days.run(365 * 36)
    etl("status", "--max-age", "26h").refused(1, "stale")
    assert "in the future" in etl("status").out and rows("status")["is_fresh"] is None
