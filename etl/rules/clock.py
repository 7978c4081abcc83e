"""Decides when the times that a wrong clock left in the future may be mended, and to what."""

from collections.abc import Collection
from datetime import datetime

from etl.core.days import TICK
from etl.core.records import Standings
from etl.rules.stored import StoredLeague


def is_clock_confirmed(current: Standings, league: StoredLeague, now: datetime) -> bool:
    """Whether the source gives the same date as our clock, and is itself no old copy."""
    last_season = league.latest_followed_season
    last_day = league.season(last_season).standings_date
    is_old_copy = last_day is not None and (current.season, current.date) < (last_season, last_day)
    return current.requested_on == now.date() and not is_old_copy


def mended_times(
    future_times: Collection[datetime], last_sound_time: datetime | None, now: datetime
) -> dict[datetime, datetime]:
    """A new time for each, in the same order: just before now, but after every sound time."""
    first = now - len(future_times) * TICK
    if last_sound_time:
        first = max(first, last_sound_time + TICK)
    return {old: first + place * TICK for place, old in enumerate(sorted(future_times))}
