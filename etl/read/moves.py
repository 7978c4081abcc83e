"""Who joined, left, moved or was renamed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from etl.core.ranking import best
from etl.core.records import Row
from etl.db.models import RosterMove
from etl.db.reader import Rows
from etl.read.missed_days import with_missed_days
from etl.read.scope import Scope

KINDS = ("moved", "joined", "left", "renamed")


@dataclass(frozen=True)
class MoveFilter:
    """Which moves are wanted. By default, all of the scope's season."""

    since: datetime | None = None
    until: datetime | None = None
    kinds: Sequence[str] = KINDS
    top: int | None = None
    any_season: bool = False

    @property
    def omits_kinds(self) -> bool:
        return set(self.kinds) != set(KINDS)

    def admits(self, move: Row) -> bool:
        is_too_early = self.since is not None and move["observed_at"] < self.since
        is_too_late = self.until is not None and move["observed_at"] > self.until
        return move["move"] in self.kinds and not is_too_early and not is_too_late


ALL_MOVES = MoveFilter()


def moves(scope: Scope, teams: Sequence[str] = (), wanted: MoveFilter = ALL_MOVES) -> Rows:
    """The moves of `teams`, or of all. The oldest is first, or with `top` the largest."""
    found = scope.select("roster_moves", wanted.any_season)
    rows = list(filter(wanted.admits, found.rows))
    if teams:
        rows = [row for row in rows if row["from_team"] in teams or row["to_team"] in teams]
    if wanted.top:
        largest = sorted(best(rows, wanted.top, _size), key=_size, reverse=True)
        rows = [row | {"worth": worth(row)} for row in largest]
        found = replace(found, columns=[*found.columns, "worth"])
    return replace(found, rows=with_missed_days(scope, rows))


def worth(move: Row) -> int:
    """What the move did to his team's total: to the new team's, if he moved."""
    score: int = move["score"] - (move["previous_score"] or 0)
    return -score if move["move"] == "left" else score


def _size(move: Row) -> int:
    return abs(worth(move))


def team_moves(
    scope: Scope, teams: Sequence[str], wanted: MoveFilter = ALL_MOVES
) -> dict[str, list[Row]]:
    """Each team's side of its moves, with `day` and `is_arrival`, ordered by `trades_first`."""
    found = scope.select("team_moves", wanted.any_season, team=set(teams))
    rows = list(filter(wanted.admits, found.rows))
    if wanted.top:
        identify = itemgetter("observed_at", "player_id", "move")
        largest = set(map(identify, moves(scope, teams, wanted).rows))
        rows = [row for row in rows if identify(row) in largest]
    sides: dict[str, list[Row]] = {team: [] for team in teams}
    transfers = _transfers(scope)
    for row in trades_first(with_missed_days(scope, rows)):
        to_this_team = (row["observed_at"], row["player_id"], row["other_team"], row["team"])
        side = row | {"day": row["observed_at"].date(), "is_arrival": to_this_team in transfers}
        sides[row["team"]].append(side)
    return sides


def _transfers(scope: Scope) -> set[tuple[Any, ...]]:
    """Every move between two teams, as its time, player, old team and new team."""
    query = sa.select(
        RosterMove.observed_at, RosterMove.player_id, RosterMove.from_team, RosterMove.to_team
    ).where(RosterMove.move == "moved")
    return {tuple(row) for row in scope.reader.connection.execute(query)}


def trades_first(rows: list[Row]) -> list[Row]:
    """Day by day: the moves between each two teams together, and then the rest."""

    def order(row: Row) -> tuple[Any, ...]:
        ends = (row.get(column) for column in ("from_team", "to_team", "team", "other_team"))
        pair = sorted(filter(None, ends))
        return (
            row["observed_at"].date(),
            KINDS.index(row["move"]),
            pair,
            row.get("from_team") or "",
        )

    return sorted(rows, key=order)


def net(sides: list[Row]) -> int:
    """What a team's moves did to its total."""
    return sum(side["score_change"] for side in sides)
