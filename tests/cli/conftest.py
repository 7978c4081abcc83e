"""Leagues that are small enough to check by eye."""

import pytest

from tests.support import days
from tests.support.league import TEAMS, line_up, player
from tests.support.program import etl


@pytest.fixture
def week(league, sqlite):
    """On 11 April, 1 and 2 join. On the 12th, 3 leaves and 4 moves. On the 13th, 5 joins."""
    league.sign("VAN", player(3, "Az Az"))  # Worth 22.
    league.sign("MIN", player(4, "Ax Ax"))  # 18.
    days.run(0)
    league.sign("BOS", player(1, "Az Az"))
    league.sign("TOR", player(2, "A A"))
    days.run(1)
    league.release("VAN", 3)
    league.trade(4, "MIN", "TOR")
    days.run(2)
    league.sign("MIN", player(5, "Zzz Zzz"))
    days.run(3)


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
