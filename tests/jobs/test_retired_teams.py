"""A team that leaves the standings is retired."""

import json

from tests.support import days
from tests.support.days import (
    CLUBS,
    assert_recovers,
    extra_team,
    run,
    run_on,
    squad,
)
from tests.support.league import SEASON
from tests.support.program import etl


def test_a_new_code_takes_over_a_day_later(full, db):
    run(0)
    for by_team in (full.now.teams, full.now.rosters):
        by_team["UTM"] = by_team.pop("UTA")
    assert run(1).exit_code == 3
    assert db.gaps() == [(SEASON, "UTA", "missing"), (SEASON, "UTM", "held")]
    result = run(2)
    assert (result.exit_code, result.runs[0].counts["teams_retired"]) == (0, 1)
    teams = sorted(full.now.teams)
    assert sorted(db.column("select team from team_rankings")) == teams
    assert db.value("select team_count from seasons") == 6 and db.moves() == []
    assert db.value("select count(*) from player_rankings") == 6 * 23
    assert [t["team"] for t in json.loads(etl("status", "--format", "json").out)["teams"]] == teams
    assert "UTA" in db.column("select team from team_score_history")
    by_day = "select count(*) from team_rank_history group by as_of"
    assert db.column(by_day) == [6, 6, 6]

    for by_team in (full.now.teams, full.now.rosters):
        by_team["UTA"] = by_team.pop("UTM")
    run(3, force=True).raise_for_status()
    assert "UTA" in db.column("select team from team_rankings") and db.moves() == []


def test_a_team_with_no_roster_is_retired_from_a_past_season_too(nhl, full, sqlite):
    extra_team(nhl)
    run(0)
    nhl.heal()
    days.start_full_season(full, 20262027)
    run(400).raise_for_status()
    assert sqlite.column("select team_count from seasons") == [6, 6]


def test_three_teams_that_do_not_exist(nhl, full, sqlite):
    for number, team in enumerate(("AAA", "BBB", "CCC"), 50):
        full.now.teams[team], full.now.rosters[team] = CLUBS["TOR"], squad(number)
    run_on(full, 0).raise_for_status()
    days.start_full_season(full)
    assert_recovers(nhl, sqlite, 0, "listed")
