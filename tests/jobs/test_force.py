"""`--force` warns of each thing that would have been held."""

import pytest

from tests.support import days
from tests.support.cases import cases
from tests.support.league import SEASON
from tests.support.program import etl

PAST = 20242025


@pytest.fixture
def backfilled(league, sqlite):
    league.add_season(PAST, days.CLUBS, days.full_rosters())
    days.start_full_season(league)
    etl("backfill").ok()
    return league


def warnings(*command):
    return etl(*command, "--force", "--quiet").ok().err.splitlines()


def short_roster(league):
    del league.now.rosters["TOR"][11:]


def strangers(league):
    league.now.rosters["TOR"] = days.squad(77)


def absent_team(league):
    del league.now.teams["TOR"]


def older_standings(league):
    league.now.day = "2026-04-01"


def impossible_standings(league):
    league.now.day, league.today = "2024-04-01", None


@cases(
    ("spoil", "words"),
    {
        "a short roster": (short_roster, ["TOR 2025-26", "11 players"]),
        "strangers": (strangers, ["TOR 2025-26", "share only 0"]),
        "an absent team": (absent_team, ["TOR 2025-26", "no longer in the standings"]),
        "older standings": (older_standings, ["older than those stored"]),
        "impossible standings": (impossible_standings, ["outside their season"]),
    },
)
def test_what_is_accepted_is_named(backfilled, spoil, words):
    spoil(backfilled)
    (warning,) = warnings("run", "rosters")
    assert all(word in warning for word in ["warning: ", "--force", *words]), warning


def test_short_standings_of_a_past_season_are_named(backfilled):
    etl("forget", "--season", PAST, "--yes").ok()
    backfilled.seasons[PAST].teams = {"TOR": days.CLUBS["TOR"]}
    (warning,) = warnings("backfill")
    assert "2024-25" in warning and "--force" in warning and "next season has 6" in warning


def test_incomplete_club_stats_are_named(backfilled, nhl):
    def lose_a_skater(reply):
        del reply["skaters"][:2]

    days.edit(nhl, f"/v1/club-stats/TOR/{PAST}/2", lose_a_skater)
    said = etl("backfill", "--refresh", "--force").err
    assert "TOR 2024-25: --force replaced" in said


def test_with_nothing_to_accept_it_says_nothing(backfilled, sqlite):
    backfilled.trade(1005, "BOS", "TOR")
    assert warnings("run") == []
    assert 1005 in sqlite.rosters(SEASON)["TOR"]
