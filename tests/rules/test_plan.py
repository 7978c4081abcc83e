"""The planner, on tables of cases. No server and no database."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from etl.core.errors import NotFoundError, SettingError, UnavailableError
from etl.core.records import Calendar, FetchedSeason, Standing, Standings
from etl.rules.gaps import Gap
from etl.rules.plan import Request, current_season_after, reason_to_stop, seasons_due
from etl.rules.stored import StoredLeague, StoredSeason, TeamState
from tests.support.cases import cases

NOW = datetime(2026, 4, 20, tzinfo=UTC)
NEW, OLD, OLDER = 20252026, 20242025, 20232024
LISTED, PLAYED, FINAL = TeamState("listed"), TeamState("played"), TeamState("played", True)
RUN, BACKFILL = Request(), Request(is_backfill=True)


def april(day):
    return date(2026, 4, 1) + timedelta(days=day - 1)


def standings(day=10):
    return Standings(NEW, april(day), {team: Standing(team, team) for team in "AB"})


def gap(days_ago, is_permanent):
    return Gap("missing", "", "", NOW - timedelta(days=days_ago), is_permanent)


def season(a, b, followed=True, **gaps):
    gaps = {name.strip("_"): value for name, value in gaps.items()}
    return StoredSeason(april(10), followed, {"A": a, "B": b}, gaps)


def due(request, old):
    calendar = Calendar(april(20), {NEW: april(10), OLD: date(2025, 4, 9), OLDER: date(2024, 4, 9)})
    league = StoredLeague(NEW, {OLD: old, OLDER: season(FINAL, FINAL)})
    return seasons_due(standings(), "listed", calendar, league, request, NOW)


@cases(
    ("request_", "old", "teams"),
    {
        "run, not stored": (RUN, StoredSeason(), None),
        "run, listed": (RUN, season(LISTED, LISTED), "AB"),
        "run, one final": (RUN, season(FINAL, PLAYED), "B"),
        "run, not followed": (RUN, season(FINAL, PLAYED, followed=False), None),
        "run, all final": (RUN, season(FINAL, FINAL), None),
        "run, retired": (RUN, season(FINAL, TeamState(retired_at=NOW)), None),
        "run, a gap of 6 days": (RUN, season(FINAL, LISTED, B=gap(6, True)), "B"),
        "run, a gap of 7 days": (RUN, season(FINAL, LISTED, B=gap(7, True)), None),
        "run, a gap that is not known": (RUN, season(FINAL, LISTED, B=gap(30, False)), "B"),
        "run, no standings": (RUN, season(LISTED, LISTED, _=gap(7, True)), None),
        "backfill, not stored": (BACKFILL, StoredSeason(), "AB"),
        "backfill, not followed": (BACKFILL, season(FINAL, PLAYED, followed=False), "B"),
        "backfill, all final": (BACKFILL, season(FINAL, FINAL), None),
        "backfill, an old gap": (BACKFILL, season(FINAL, LISTED, B=gap(99, True)), "B"),
        "backfill, final with a gap": (BACKFILL, season(FINAL, FINAL, A=gap(0, False)), "A"),
        "refresh": (
            Request(True, "2024..", refresh=True),
            season(FINAL, FINAL),
            "AB",
        ),
    },
)
def test_what_is_due_of_a_past_season(request_, old, teams):
    found = {
        plan.season: "".join(plan.teams_due(replace(standings(), season=plan.season)))
        for plan in due(request_, old)
    }
    assert found == {NEW: "AB"} | ({OLD: teams} if teams else {})


@pytest.mark.parametrize(("followed", "seasons"), [(True, [NEW, OLD]), (False, [NEW])])
def test_a_season_that_the_calendar_lacks_is_due_only_if_followed(followed, seasons):
    league = StoredLeague(NEW, {OLD: season(FINAL, PLAYED, followed)})
    plans = seasons_due(standings(), "listed", Calendar(april(20), {}), league, BACKFILL, NOW)
    assert [plan.season for plan in plans] == seasons


def test_seasons_go_newest_first_and_only_as_wanted():
    refresh = Request(True, refresh=True)
    assert [(plan.season, plan.basis) for plan in due(refresh, StoredSeason())] == [
        (NEW, "listed"),
        (OLD, "played"),
        (OLDER, "played"),
    ]
    assert [plan.season for plan in due(Request(True, "2024"), StoredSeason())] == [OLD]
    with pytest.raises(SettingError, match="2023-24 to 2025-26"):
        due(Request(True, "1999"), StoredSeason())


DOWN = UnavailableError()
HEALTHY, SILENT = FetchedSeason(standings()), FetchedSeason(DOWN)
OUTAGE = "the source is down"


@cases(
    ("is_past", "fetched", "before", "reason"),
    {
        "all is well": (False, HEALTHY, None, None),
        "the current season is silent": (False, SILENT, None, OUTAGE),
        "it is missing, not silent": (False, FetchedSeason(NotFoundError()), None, None),
        "every roster fails": (
            False,
            replace(HEALTHY, rosters={"A": DOWN, "B": DOWN}),
            None,
            OUTAGE,
        ),
        "one roster fails": (False, replace(HEALTHY, rosters={"A": DOWN}), None, None),
        "it was given up": (False, replace(HEALTHY, had_outage=True), None, OUTAGE),
        "the first past season is silent": (True, SILENT, None, None),
        "one past season is silent": (True, SILENT, HEALTHY, None),
        "the next one answers": (True, HEALTHY, SILENT, None),
        "two in a row are silent": (True, SILENT, SILENT, OUTAGE),
        "the server refuses": (True, replace(HEALTHY, refusal="it said so"), None, "it said so"),
    },
)
def test_what_ends_the_asking(is_past, fetched, before, reason):
    current, past = due(BACKFILL, StoredSeason())
    assert reason_to_stop(past if is_past else current, fetched, before) == reason


def test_old_history_does_not_turn_the_current_season_back():
    current, past = due(BACKFILL, StoredSeason())
    assert [current_season_after(past, stored) for stored in (OLD, 20262027)] == [NEW, 20262027]
    assert current_season_after(current, 20262027) == NEW
    assert (past.standings_end, past.request, current.request) == (
        date(2025, 4, 9),
        BACKFILL,
        BACKFILL,
    )
    assert current.stored_season == StoredSeason() and past.teams_due(standings()) == []
