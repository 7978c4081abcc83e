"""A team's players, and which of them make its line-up."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from etl.core.lineups import LINEUP_SIZE, lineup
from etl.core.records import Row


@dataclass(frozen=True)
class RosterPlayer:
    row: Row  # Of a ranking of players, or in the report, of the ranking of words.
    is_in_lineup: bool  # False on a past day, since the history holds no line-ups.


def roster_of(team: str, players: Sequence[Row], has_lineup: bool = True) -> list[RosterPlayer]:
    """The team's players in a ranking of players, best first."""
    rows = sorted((row for row in players if row["team"] == team), key=itemgetter("team_rank"))
    dressed = lineup(rows, itemgetter("position_code")) if has_lineup else []
    dressed_ids = {row["player_id"] for row in dressed}
    return [RosterPlayer(row, row["player_id"] in dressed_ids) for row in rows]


def short_lineup_size(roster: Sequence[RosterPlayer]) -> int | None:
    """The size of a line-up, if there is one and it has places empty."""
    size = sum(player.is_in_lineup for player in roster)
    return size if 0 < size < LINEUP_SIZE else None
