"""Where in the year the league is, and whether the standings that say so can be believed."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from etl.core.errors import SourceError
from etl.core.records import Basis, Calendar, Standings
from etl.core.seasons import label
from etl.rules.gaps import CONFIRMATION_DELAY_IN_WORDS, WHOLE_SEASON, Gap, is_confirmed, next_gap
from etl.rules.stored import StoredLeague

# Time zones and a slow clock account for this much.
CLOCK_SLACK = timedelta(days=2)
# The last standings come in mid-April, listed rosters are reshuffled from late June, and the next
# season begins in the autumn. So summer begins this long after them, and no season begins sooner.
SUMMER_BEGINS = timedelta(days=60)


def with_source_date(current: Standings, calendar: Calendar, now: datetime) -> Standings:
    """Set `requested_on` to the source's date, and cap the date of the standings by it."""
    latest_possible = now.date() + CLOCK_SLACK
    claimed_days = (current.requested_on, calendar.current_date)
    possible_days = [day for day in claimed_days if day and day <= latest_possible]
    today = max(possible_days, default=None)
    # The calendar's date stays in April until it has heard of opening night, so it is no cap alone.
    if today and current.requested_on in possible_days:
        return replace(current, date=min(current.date, today), requested_on=today)
    return replace(current, requested_on=today)


def current_basis(
    current: Standings, calendar: Calendar, league: StoredLeague, force: bool, now: datetime
) -> Basis:
    """The current season's rosters are those listed until its summer, and then those who played."""
    today = current.requested_on
    last_day = calendar.standings_ends.get(current.season)
    if today and last_day and today - max(last_day, current.date) > SUMMER_BEGINS:
        return "played"
    if not force and _is_still_summer(current, league, now):
        return "played"
    return "listed"


def _is_still_summer(current: Standings, league: StoredLeague, now: datetime) -> bool:
    """A summer that has begun outlasts a reply with no date, as long as our own clock agrees."""
    stored_season = league.season(current.season)
    return (
        league.latest_followed_season == current.season
        and stored_season.is_in_summer
        and current.date == stored_season.standings_date
        and now.date() - current.date > SUMMER_BEGINS
    )


class Doubt(NamedTuple):
    """Why the current standings are not believed."""

    reason: str
    is_impossible: bool = False


def doubt_about_standings(
    current: Standings, basis: Basis, league: StoredLeague, is_wanted: bool, now: datetime
) -> Doubt | None:
    """Whether the standings are impossible, or surprising and not yet confirmed.

    Old standings are no surprise if their season is not wanted: history may come from an old copy.
    """
    subject = f"The source's standings ({label(current.season)}, {current.date})"
    years_of_season = divmod(current.season, 10000)
    if current.date.year not in years_of_season:
        return Doubt(f"{subject} are dated outside their season", is_impossible=True)

    last_season = league.latest_followed_season
    stored_season = league.season(last_season)
    last_day = stored_season.standings_date or date.min
    is_older = (current.season, current.date) < (last_season, last_day)
    was_summer = current.season == last_season and stored_season.is_in_summer
    if is_wanted and is_older:
        surprise = "are older than those stored"
    elif is_wanted and was_summer and basis == "listed":
        surprise = "take the season out of its summer"
    elif current.season > last_season and current.date - last_day < SUMMER_BEGINS:
        surprise = f"begin a new season under {SUMMER_BEGINS.days} days after those stored"
    else:
        return None

    if is_confirmed(stored_season.gaps.get(WHOLE_SEASON), str(current.season), now):
        return None
    return Doubt(f"{subject} {surprise} ({label(last_season)}, {last_day})")


def gap_for_doubt(doubt: Doubt, current: Standings, league: StoredLeague, now: datetime) -> Gap:
    """The gap that holds surprising standings until they are confirmed. Impossible ones raise."""
    message = f"{doubt.reason}, so nothing was changed. If they are right, --force accepts them"
    if doubt.is_impossible:
        raise SourceError(f"{message}.")
    message += f", as does a run {CONFIRMATION_DELAY_IN_WORDS} later."
    earlier_gap = league.season(league.latest_followed_season).gaps.get(WHOLE_SEASON)
    gap = Gap("held", message, str(current.season), now)
    return next_gap(earlier_gap, gap, may_be_permanent=False)
