"""The days on which a team was not loaded. A move that is seen after them may be older."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import pairwise

from etl.core.records import Row
from etl.load.ledger import load_times
from etl.read.scope import Scope


class MissedDays:
    """Knows, for the seasons of some moves, which loads came after days with none."""

    def __init__(self, scope: Scope, moves: Iterable[Row]) -> None:
        self._previous_loads: dict[tuple[int, str, date], date] = {}
        for season in {move["season"] for move in moves}:
            for team, times in load_times(scope.reader.connection, season).items():
                for before, day in pairwise(sorted({time.date() for time in times})):
                    if day - before > timedelta(days=1):
                        self._previous_loads[season, team, day] = before

    def previous_load(self, move: Row, *teams: str | None) -> date | None:
        """The day of the load before the one that saw the move, if days were missed in between.

        Of two teams, the earlier load counts.
        """
        season, day = move["season"], move["observed_at"].date()
        days = [self._previous_loads.get((season, team, day)) for team in teams if team]
        return min(filter(None, days), default=None)
