"""What the reading commands say of a league that is small enough to check by eye."""

import pytest

from tests.support import days
from tests.support.league import TEAMS, line_up, player
from tests.support.program import etl, rows


def words(*command):
    return " ".join(etl(*command).ok().out.split())


@pytest.fixture
def with_atlanta(league, sqlite):
    """Atlanta in 2010-11, and its franchise in Winnipeg now."""
    past = league.add_season(20102011, {"ATL": TEAMS["BOS"], "TOR": TEAMS["TOR"]})
    past.team_names["ATL"] = "Atlanta Thrashers"
    past.rosters["ATL"] = [*line_up(7), player(1, "Zak Quay")]
    league.now.teams["WPG"] = TEAMS["MIN"]
    league.now.rosters["WPG"] = line_up(8)
    league.sign("TOR", player(1, "Zak Quay"))
    etl("backfill").ok()


def test_all_time_takes_a_team_for_its_franchise(with_atlanta):
    text = words("rankings", "all-time", "--teams", "wpg")
    assert "Zak Quay 2010-11 16" in text and "whole franchise here: ATL, WPG." in text
    assert len(rows("rankings", "all-time", "--teams", "wpg")) == 9


def test_a_former_team_is_found_by_its_whole_name(with_atlanta):
    assert "2010-11 is the last stored season" in words("team", "Atlanta", "Thrashers")
    etl("team", "van", "--season", "2010").refused(2, "2010-11")


def test_an_unknown_country_or_system_is_named(with_atlanta):
    assert "born in JPN" in etl("rankings", "players", "--countries", "Japan").ok().err
    etl("rankings", "--scoring", "mine").refused(2, "Unknown scoring system 'mine'")
    etl("rankings", "--scoring", "swedish").refused(2, "scoring add swedish")


def test_teams_that_are_behind_the_rest_are_named_in_order(nhl, sqlite):
    days.run(0)
    for team in ("VAN", "BOS"):
        nhl.fail(f"/v1/roster/{team}", 404)
    days.run(2)
    assert "before the rest: BOS (2026-04-10), VAN (2026-04-10)." in words("rankings")
