"""Brings back the history that a clock which was ahead has dated in the future."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from etl.core.days import start_of_next_day
from etl.db.models import RosterChange, RosterLoad, Team
from etl.load.history import rewrite_history
from etl.load.rows import update_where
from etl.rules.clock import mended_times

# Where a run's time is stored as history. The moves follow from the first of these.
_TIME_COLUMNS: Sequence[tuple[type[RosterChange | RosterLoad | Team], Any]] = (
    (RosterChange, RosterChange.observed_at),
    (RosterLoad, RosterLoad.loaded_at),
    (Team, Team.refreshed_at),
    (Team, Team.retired_at),
)


def mend_future_times(connection: sa.Connection, now: datetime) -> list[datetime]:
    """Date before `now` all that is dated after its day. Returns the times that were wrong."""
    tomorrow = start_of_next_day(now)
    future_times: set[datetime] = set()
    seasons: set[int] = set()
    for model, column in _TIME_COLUMNS:
        query = sa.select(model.season, column).where(column >= tomorrow).distinct()
        for season, time in connection.execute(query):
            seasons.add(season)
            future_times.add(time)
    if not future_times:
        return []

    last_sound_time = _last_time_before(connection, tomorrow)
    for old, new in mended_times(future_times, last_sound_time, now).items():
        for model, column in _TIME_COLUMNS:
            update_where(connection, model, column == old, **{column.key: new})
    for season in sorted(seasons):
        rewrite_history(connection, season)
    return sorted(future_times)


def _last_time_before(connection: sa.Connection, limit: datetime) -> datetime | None:
    latest = [
        connection.scalar(sa.select(sa.func.max(column)).where(column < limit))
        for _, column in _TIME_COLUMNS
    ]
    return max(filter(None, latest), default=None)
