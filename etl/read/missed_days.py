"""The days on which rosters were loaded. They limit what the history can say about a date."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from etl.core.records import Row
from etl.load.ledger import load_times
from etl.read.scope import Scope

# A row of `team_moves` has the first two, and one of `roster_moves` the others.
_TEAM_COLUMNS = ("team", "other_team", "from_team", "to_team")


def with_missed_days(scope: Scope, moves: Sequence[Row]) -> list[Row]:
    """Add `loaded_before` to each move: the day of the load before the one that saw it.

    It is None unless days were missed in between. Of two teams, the earlier load counts.
    """
    seasons = {move["season"] for move in moves}
    earlier_by_season = {season: _loads_before_missed_days(scope, season) for season in seasons}
    rows = []
    for move in moves:
        season, seen = move["season"], move["observed_at"].date()
        teams = [move[column] for column in _TEAM_COLUMNS if move.get(column)]
        earlier = [earlier_by_season[season].get((team, seen)) for team in teams]
        rows.append(move | {"loaded_before": min(filter(None, earlier), default=None)})
    return rows


def _loads_before_missed_days(scope: Scope, season: int) -> dict[tuple[str, date], date]:
    """For each team and day of a load that follows missed days, the day of the load before."""
    found = {}
    for team, times in load_times(scope.reader.connection, season).items():
        for before, day in pairwise(sorted({time.date() for time in times})):
            if day - before > timedelta(days=1):
                found[team, day] = before
    return found
