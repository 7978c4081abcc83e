"""Where in the year the league is, and whether the standings that say so can be believed."""

from dataclasses import replace
from datetime import date, datetime, timedelta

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
    dates = (current.requested_on, calendar.current_date)
    possible = [day for day in dates if day and day <= now.date() + CLOCK_SLACK]
    today = max(possible, default=None)
    # The calendar's date stays in April until it has heard of opening night, so it is no cap alone.
    if today and current.requested_on in possible:
        return replace(current, date=min(current.date, today), requested_on=today)
    return replace(current, requested_on=today)


def current_basis(
    current: Standings, calendar: Calendar, league: StoredLeague, force: bool, now: datetime
) -> Basis:
    today, end = current.requested_on, calendar.standings_ends.get(current.season)
    if today and end and today - max(end, current.date) > SUMMER_BEGINS:
        return "played"
    # A summer that has begun outlasts a reply with no date, as long as our own clock agrees.
    stored_season = league.season(current.season)
    was_summer = stored_season.is_in_summer and league.latest_followed_season == current.season
    is_still_summer = was_summer and now.date() - current.date > SUMMER_BEGINS
    has_moved = current.date != stored_season.standings_date
    return "played" if is_still_summer and not has_moved and not force else "listed"


def hold_current(
    current: Standings, basis: Basis, league: StoredLeague, is_wanted: bool, now: datetime
) -> Gap | None:
    """The gap that holds surprising standings until they are confirmed. Impossible ones raise.

    Old standings are no surprise if their season is not wanted: history may come from an old copy.
    """
    subject = f"The source's standings ({label(current.season)}, {current.date})"
    advice = "so nothing was changed. If they are right, --force accepts them"
    if current.date.year not in (current.season // 10000, current.season % 10000):
        raise SourceError(f"{subject} are dated outside their season, {advice}.")

    season = league.latest_followed_season
    stored_season = league.season(season)
    day = stored_season.standings_date or date.min
    if (current.season, current.date) < (season, day) and is_wanted:
        reason = "are older than those stored"
    elif (
        current.season == season and stored_season.is_in_summer and basis == "listed" and is_wanted
    ):
        reason = "take the season out of its summer"
    elif current.season > season and current.date - day < SUMMER_BEGINS:
        reason = f"begin a new season under {SUMMER_BEGINS.days} days after those stored"
    else:
        return None
    old, fingerprint = stored_season.gaps.get(WHOLE_SEASON), str(current.season)
    if is_confirmed(old, fingerprint, now):
        return None
    message = f"{subject} {reason} ({label(season)}, {day}), {advice}, as does a run {CONFIRMATION_DELAY_IN_WORDS} later."
    return next_gap(old, Gap("held", message, fingerprint, now), may_be_permanent=False)
