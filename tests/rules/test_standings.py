"""The source's date, the basis of the current season, and which standings are held."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from etl.core.errors import SourceError
from etl.core.records import Calendar, Standings
from etl.rules.standings import (
    current_basis,
    doubt_about_standings,
    gap_for_doubt,
    with_source_date,
)
from etl.rules.stored import StoredLeague, StoredSeason, TeamState
from tests.support.cases import cases

OLD, NEW, NEXT = 20242025, 20252026, 20262027
LISTED, PLAYED, FINAL = TeamState("listed"), TeamState("played"), TeamState("played", True)


def april(day):
    return day and date(2026, 4, 1) + timedelta(days=day - 1)


def at(day, hours=0):
    return datetime(2026, 4, 1, tzinfo=UTC) + timedelta(days=day - 1, hours=hours)


def season(*states):
    return StoredSeason(april(10), True, dict(zip("ABC", states, strict=False)))


@cases(
    ("dated", "requested", "calendar", "expected"),
    {
        "an ordinary morning": (10, 11, 10, (10, 11)),
        "capped by the request": (99, 11, 10, (11, 11)),
        "capped by the later of the two": (99, 11, 12, (12, 12)),
        "never capped by the calendar alone": (99, None, 10, (99, 10)),
        "a request two days past the clock": (99, 13, 10, (13, 13)),
        "a request three days past the clock": (99, 14, 10, (99, 10)),
        "a calendar three days past the clock": (10, 11, 14, (10, 11)),
        "no date at all": (10, None, None, (10, None)),
    },
)
def test_the_sources_date(dated, requested, calendar, expected):
    given = Standings(NEW, april(dated), {}, april(requested))
    found = with_source_date(given, Calendar(april(calendar), {}), at(11))
    assert (found.date, found.requested_on) == tuple(map(april, expected))


@cases(
    ("today", "end", "day", "stored", "clock", "expected"),
    {
        "60 days": (70, 10, 10, StoredSeason(), 99, "listed"),
        "61 days": (71, 10, 10, StoredSeason(), 99, "played"),
        "the calendar lags": (71, 10, 11, StoredSeason(), 99, "listed"),
        "the standings lag": (71, 11, 10, StoredSeason(), 99, "listed"),
        "no date": (None, 10, 10, season(LISTED, LISTED), 99, "listed"),
        "no end": (200, None, 10, StoredSeason(), 200, "listed"),
        "summer with no date": (None, 10, 10, season(PLAYED, LISTED), 71, "played"),
        "summer for a few teams": (None, 10, 10, season(PLAYED, LISTED, LISTED), 99, "listed"),
        "our clock says it is too soon": (20, 10, 10, season(PLAYED, PLAYED), 70, "listed"),
        "the standings have moved": (20, 11, 11, season(PLAYED, PLAYED), 99, "listed"),
        "a newer season was withdrawn": (20, 10, 10, season(FINAL, FINAL), 99, "listed"),
    },
)
def test_the_basis_of_the_current_season(today, end, day, stored, clock, expected):
    current = Standings(NEW, april(day), {}, april(today))
    calendar = Calendar(None, {NEW: april(end)} if end else {})
    stored = StoredLeague(NEW, {NEW: stored})
    assert current_basis(current, calendar, stored, False, at(clock)) == expected
    is_summer_by_date = expected == "played" and today is not None
    assert (
        current_basis(current, calendar, stored, True, at(clock)) == "played"
    ) == is_summer_by_date


def hold(claimed, day, basis="listed", stored=None, is_wanted=True, now=None):
    league = StoredLeague(NEW, {NEW: stored or season(LISTED)})
    current, now = Standings(claimed, april(day), {}), now or at(99)
    doubt = doubt_about_standings(current, basis, league, is_wanted, now)
    return doubt and gap_for_doubt(doubt, current, league, now)


@cases(
    ("claimed", "day", "basis", "state", "says"),
    {
        "the same day": (NEW, 10, "listed", LISTED, None),
        "a day older": (NEW, 9, "listed", LISTED, "older"),
        "months older, as if summer had come": (NEW, -70, "played", LISTED, "older"),
        "a season older": (OLD, -355, "played", LISTED, "older"),
        "summer begins": (NEW, 10, "played", LISTED, None),
        "summer goes on": (NEW, 10, "played", PLAYED, None),
        "games in July": (NEW, 99, "listed", PLAYED, "out of its summer"),
        "a summer of 59 days": (NEXT, 69, "listed", LISTED, "under 60 days"),
        "a summer of 60 days": (NEXT, 70, "listed", PLAYED, None),
    },
)
def test_surprising_standings(claimed, day, basis, state, says):
    gap = hold(claimed, day, basis, season(state))
    assert gap is None if says is None else says in gap.message and not gap.is_permanent


def test_old_standings_do_for_a_backfill_of_older_seasons():
    assert hold(OLD, -355, is_wanted=False) is None and hold(NEXT, 20, is_wanted=False)


@pytest.mark.parametrize("day", [-500, 400], ids=["2024", "2027"])
def test_standings_outside_their_season_are_impossible(day):
    with pytest.raises(SourceError, match="outside their season"):
        hold(NEW, day)


@cases(
    ("claimed", "hours", "is_held"),
    {"too soon": (NEW, 19, True), "a day later": (NEW, 20, False), "another": (NEXT, 99, True)},
)
def test_a_later_run_that_hears_the_same_accepts_it(claimed, hours, is_held):
    first = hold(NEW, 9, now=at(99))
    again = hold(NEW, 9, stored=replace(season(LISTED), gaps={"": first}), now=at(99, 1))
    stored = replace(season(LISTED), gaps={"": again})
    assert again == first and bool(hold(claimed, 9, stored=stored, now=at(99, hours))) == is_held


def test_a_season_with_no_roster_is_not_what_standings_are_compared_with():
    seasons = {OLD: season(FINAL), NEW: season(LISTED), 20232024: StoredSeason(april(1))}
    assert StoredLeague(NEXT, seasons).latest_followed_season == NEW
    assert StoredLeague(OLD, seasons).latest_followed_season == OLD
    assert StoredLeague(20232024, seasons).latest_followed_season == 0
