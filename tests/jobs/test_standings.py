"""The rosters job follows the standings into summer and a new season, even if they are wrong."""

import json

import pytest

from tests.support import days
from tests.support.cases import cases
from tests.support.database import DATA, HISTORY, WITH_WORDS
from tests.support.days import (
    CLUBS,
    assert_recovers,
    edit,
    run,
    run_on,
    squad,
)
from tests.support.league import SEASON, player
from tests.support.program import etl

NOW, CALENDAR = "/v1/standings/now", "/v1/standings-season"
PAST, NEXT = 20242025, 20262027
JULY, OCTOBER = 90, 180  # Days after the last standings.
VIEWS = [*(view for view in DATA if view not in WITH_WORDS), *HISTORY]
VIEWS.remove("team_rank_history")  # It has rows for each day of a run, even a harmless one.


def redate(nhl, **fields):
    edit(nhl, NOW, lambda reply: reply | {"standings": [r | fields for r in reply["standings"]]})


def test_summer_begins_on_the_recorded_replies_of_2024_25(shared, nhl, sqlite):
    nhl.folder = shared / "nhl-2026-05"
    rows = json.loads(nhl.body("/v1/standings/2025-03-10"))["standings"]
    standings = [row | {"date": "2025-04-17"} for row in rows]
    edit(
        nhl, NOW, lambda _: {"standingsDateTimeUtc": "2025-08-01T10:00:00Z", "standings": standings}
    )
    seasons = [{"id": PAST, "standingsEnd": "2025-04-17"}]
    edit(nhl, CALENDAR, lambda _: {"currentDate": "2025-04-17", "seasons": seasons})
    run(0).raise_for_status()
    assert sqlite.value("select roster_basis from seasons") == "played"
    assert sqlite.value("select count(*) from player_rankings") == 1139
    assert sqlite.rows("select team, total_score from team_rankings limit 1") == [("COL", 1093)]


@pytest.mark.parametrize("has_request_time", [True, False])
def test_opening_night_loads_though_the_calendar_is_still_in_april(
    nhl, full, sqlite, has_request_time
):
    run_on(full, 0)
    days.start_full_season(full, NEXT)
    full.now.day = days.date_of(OCTOBER)
    full.today = full.now.day if has_request_time else None
    edit(nhl, CALENDAR, lambda reply: reply.update(currentDate="2026-04-10"))
    run(OCTOBER).raise_for_status()
    assert sqlite.value("select season from seasons where is_current") == NEXT


@cases(
    ("day", "dated", "basis"),
    {
        "a day late in the playoffs": (20, 1, "listed"),
        "a day late in summer": (JULY, 1, "played"),
        "in July": (JULY, JULY, "played"),
    },
)
def test_standings_with_a_wrong_date(nhl, full, sqlite, day, dated, basis):
    run_on(full, 0)
    run_on(full, day - 1).raise_for_status()
    if basis == "played":  # A summer trade, which must not become a move of the old season.
        full.now.played = {team: list(roster) for team, roster in full.now.rosters.items()}
        full.trade(3010, "TOR", "BOS")
    full.today = days.date_of(day)
    redate(nhl, date=days.date_of(dated))
    run(day)
    assert_recovers(nhl, sqlite, day, basis)
    assert sqlite.moves() == []


@pytest.mark.parametrize("history", [None, "a move", "a second day"])
def test_a_season_that_is_announced_in_july_with_rosters(full, nhl, db, history):
    run_on(full, 0)
    run_on(full, JULY - 1)
    days.start_full_season(full, NEXT)
    full.now.day = days.date_of(JULY)
    run_on(full, JULY).raise_for_status()
    if history == "a second day":
        run_on(full, JULY + 0.9).raise_for_status()
    if history == "a move":
        full.trade(3010, "TOR", "BOS")
        run_on(full, JULY + 0.1).raise_for_status()
    full.current = SEASON
    assert_recovers(nhl, db, JULY, "played")
    assert "2025-26" in etl("rankings").ok().out
    # Rosters can be fetched again, but history cannot, so a season that has any is kept.
    assert db.column("select season from seasons") == [SEASON, NEXT][: 2 if history else 1]


@cases(
    ("wrong", "ran_in_summer"),
    {
        "30 strangers": (lambda roster: squad(77, 30), False),
        "30 strangers after a summer": (lambda roster: squad(77, 30), True),
        "one stranger": (lambda roster: [*roster, player(7, "Not Here")], False),
        "one player short after a summer": (lambda roster: roster[:-1], True),
    },
)
def test_wrong_club_stats_on_opening_day(nhl, full, sqlite, wrong, ran_in_summer):
    run_on(full, JULY if ran_in_summer else 0)
    last = full.now
    days.start_full_season(full, NEXT)
    full.now.day = days.date_of(OCTOBER)
    last.played["TOR"] = wrong(last.rosters["TOR"])
    run_on(full, OCTOBER)
    assert 77_000 not in sqlite.rosters(SEASON)["TOR"]
    del last.played["TOR"]
    assert_recovers(nhl, sqlite, OCTOBER, "listed")
    assert sqlite.rosters(SEASON) == full.rosters(SEASON, "played")


def test_wrong_divisions_on_opening_day(nhl, full, sqlite):
    run_on(full, JULY)
    last = full.now
    days.start_full_season(full, NEXT)
    last.teams["TOR"] = ("Eastern", "Wrong")
    run_on(full, OCTOBER)
    last.teams["TOR"] = CLUBS["TOR"]
    assert_recovers(nhl, sqlite, OCTOBER, "listed")
    assert "Wrong" not in sqlite.column("select division from season_team_rankings")


def test_force_undoes_a_summer_that_the_calendar_does_not_bear_out(full, sqlite):
    run(0)
    full.today = "2026-07-01"
    run(100)
    full.today = "2026-04-12"
    for force, basis in ((False, "played"), (True, "listed")):
        run(101, force=force).raise_for_status()
        assert sqlite.value("select roster_basis from seasons") == basis
    assert sqlite.moves() == []


def test_a_season_that_is_announced_in_summer_with_no_rosters_does_no_harm(nhl, full, sqlite):
    run(0)
    full.today = "2026-08-01"
    run(113)
    before = sqlite.dump(VIEWS)
    announced = {"seasonId": 20262027, "date": full.today}
    edit(nhl, NOW, lambda reply: {"standings": [row | announced for row in reply["standings"]]})
    assert run(114).exit_code == 3
    nhl.heal()
    run(115).raise_for_status()
    assert sqlite.dump(VIEWS) == before and sqlite.gaps() == []
