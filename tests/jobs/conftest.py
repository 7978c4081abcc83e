"""Leagues and histories from which the tests of several jobs start."""

import pytest

from tests.support import days
from tests.support.league import SEASON, player


@pytest.fixture
def full(league):
    days.start_full_season(league)
    return league


@pytest.fixture
def ten_teams(league):
    league.start_season(
        SEASON, teams=days.TEN_CLUBS, rosters=days.full_rosters(teams=days.TEN_CLUBS)
    )
    return league


@pytest.fixture
def wrong_day(nhl, league, db):
    """On the second of four days, TOR lists a stranger, and a real signing first shows."""
    days.run(0)
    league.sign("TOR", player(1, "Wrong Man"))
    league.sign("TOR", player(2, "Right Man"))
    days.run(1)
    league.release("TOR", 1)
    days.run(2)
    days.run(3)


@pytest.fixture
def archived_days(league, sqlite):
    for day in range(3):
        league.sign("TOR", player(day + 1, "New Man"))
        days.run(day, archive="archive")
