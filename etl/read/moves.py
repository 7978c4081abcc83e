"""Who joined, left, moved or was renamed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from operator import itemgetter
from typing import Any, NamedTuple

import sqlalchemy as sa

from etl.core.ranking import best
from etl.core.records import Row
from etl.db import catalog
from etl.db.models import TeamMove
from etl.db.reader import Rows
from etl.read.missed_days import MissedDays
from etl.read.scope import Scope

MOVE_KINDS = ("moved", "joined", "left", "renamed")

MoveKey = tuple[datetime, int, str]  # A move's time, player and kind.


@dataclass(frozen=True)
class SeenMove:
    """The base of `Move` and `TeamSide`, for what both are asked."""

    row: Row
    previous_load: date | None  # Only if days were missed before the load that saw it.
    previous_name: str | None  # Only if that load also gave the player a new name.

    @property
    def day(self) -> date:
        observed_at: datetime = self.row["observed_at"]
        return observed_at.date()

    @property
    def kind(self) -> str:
        return str(self.row["move"])

    @property
    def player(self) -> str:
        return str(self.row["full_name"])


@dataclass(frozen=True)
class Move(SeenMove):
    """A move as the whole league sees it. Its row is of `roster_moves`."""

    from_team: str | None
    to_team: str | None
    worth: int  # What it did to his team's total: to the new team's, if he moved.

    @property
    def key(self) -> MoveKey:
        return self.row["observed_at"], self.row["player_id"], self.kind

    def trades_first(self) -> tuple[date, int, list[str], str]:
        """Sorts a day's moves: those between each two teams together, and then the rest."""
        teams = sorted(filter(None, (self.from_team, self.to_team)))
        return self.day, MOVE_KINDS.index(self.kind), teams, self.from_team or ""


@dataclass(frozen=True)
class TeamSide(SeenMove):
    """One team's side of a move. Its row is of `team_moves`."""

    other_team: str | None
    is_arrival: bool  # He came from `other_team`.
    moved_at: datetime  # The time of the whole move, which may be that of the other side.
    worth: int  # What it did to this team's total.

    @property
    def move_key(self) -> MoveKey:
        return self.moved_at, self.row["player_id"], self.kind

    @property
    def description(self) -> str:
        """Such as "joined", or "from TOR"."""
        if self.kind != "moved":
            return self.kind
        return f"from {self.other_team}" if self.is_arrival else f"to {self.other_team}"

    def trades_first(self) -> tuple[date, int, str]:
        """Sorts a day's moves: those with each other team together, and then the rest."""
        return self.day, MOVE_KINDS.index(self.kind), self.other_team or ""


@dataclass(frozen=True)
class MoveFilter:
    """Which moves are wanted. By default, all of the scope's season."""

    since: datetime | None = None
    until: datetime | None = None
    kinds: Sequence[str] = MOVE_KINDS
    top: int | None = None
    any_season: bool = False

    @property
    def omits_kinds(self) -> bool:
        return set(self.kinds) != set(MOVE_KINDS)

    def admits(self, move: Row) -> bool:
        is_too_early = self.since is not None and move["observed_at"] < self.since
        is_too_late = self.until is not None and move["observed_at"] > self.until
        return move["move"] in self.kinds and not is_too_early and not is_too_late


ALL_MOVES = MoveFilter()


def moves(scope: Scope, teams: Sequence[str] = (), wanted: MoveFilter = ALL_MOVES) -> list[Move]:
    """The moves of `teams`, or of all. The oldest is first, or with `top` the largest."""
    rows = list(filter(wanted.admits, scope.select("roster_moves", wanted.any_season).rows))
    if teams:
        rows = [row for row in rows if row["from_team"] in teams or row["to_team"] in teams]
    found = as_moves(scope, rows)
    if wanted.top:
        return sorted(best(found, wanted.top, _size), key=_size, reverse=True)
    return found


def as_moves(scope: Scope, rows: list[Row]) -> list[Move]:
    """Rows of `roster_moves`, with what is worked out about each."""
    missed_days = MissedDays(scope, rows)
    return [
        Move(
            row=row,
            previous_load=missed_days.previous_load(row, row["from_team"], row["to_team"]),
            previous_name=row["previous_name"],
            from_team=row["from_team"],
            to_team=row["to_team"],
            worth=_worth(row),
        )
        for row in rows
    ]


def moves_to_export(found: list[Move], wanted: MoveFilter) -> Rows:
    """The view's rows. The largest moves also have the `worth` that they were chosen by."""
    columns = catalog.PUBLIC["roster_moves"].columns.split()
    if wanted.top:
        return Rows([*columns, "worth"], [move.row | {"worth": move.worth} for move in found])
    return Rows(columns, [move.row for move in found])


def _worth(move: Row) -> int:
    score: int = move["score"] - (move["previous_score"] or 0)
    return -score if move["move"] == "left" else score


def _size(move: Move) -> int:
    return abs(move.worth)


def team_sides(
    scope: Scope, teams: Sequence[str], wanted: MoveFilter = ALL_MOVES
) -> dict[str, list[TeamSide]]:
    """Each team's side of its moves, day by day, with a day's trades first."""
    found = scope.select("team_moves", wanted.any_season, team=set(teams))
    rows = list(filter(wanted.admits, found.rows))
    trades = _sides_of_trades(scope, teams)
    renames = scope.select("roster_moves", wanted.any_season, move="renamed").rows
    naming = itemgetter("observed_at", "player_id", "full_name")
    previous_names = {naming(rename): rename["previous_name"] for rename in renames}
    missed_days = MissedDays(scope, rows)

    sides = []
    for row in rows:
        trade = trades.get((row["observed_at"], row["player_id"], row["team"], row["move"]))
        side = TeamSide(
            row=row,
            previous_load=missed_days.previous_load(row, row["team"]),
            previous_name=previous_names.get(naming(row)),
            other_team=row["other_team"],
            is_arrival=trade is not None and trade.is_arrival,
            moved_at=trade.moved_at if trade else row["observed_at"],
            worth=row["score_change"],
        )
        sides.append(side)
    if wanted.top:
        sides = _of_the_largest_moves(scope, sides, wanted.top, wanted.any_season)
    sides.sort(key=TeamSide.trades_first)
    return {team: [side for side in sides if side.row["team"] == team] for team in teams}


class _Trade(NamedTuple):
    """What `team_moves` does not say of one side of a move between teams."""

    is_arrival: bool
    moved_at: datetime


def _sides_of_trades(scope: Scope, teams: Sequence[str]) -> dict[tuple[Any, ...], _Trade]:
    """By the side's time, player, team and kind."""
    key = (TeamMove.observed_at, TeamMove.player_id, TeamMove.team, TeamMove.move)
    query = sa.select(TeamMove.gained_last_name.is_not(None), TeamMove.__table__.c.moved_at, *key)
    rows = scope.reader.connection.execute(
        query.where(TeamMove.move == "moved", TeamMove.team.in_(teams))
    )
    return {tuple(side): _Trade(is_arrival, moved_at) for is_arrival, moved_at, *side in rows}


def _of_the_largest_moves(
    scope: Scope, sides: list[TeamSide], count: int, any_season: bool
) -> list[TeamSide]:
    """The sides whose whole moves are largest. A trade between two of the teams counts once."""
    keys = {side.move_key for side in sides}
    their_moves = [
        move for move in moves(scope, wanted=MoveFilter(any_season=any_season)) if move.key in keys
    ]
    largest = {move.key for move in best(their_moves, count, _size)}
    return [side for side in sides if side.move_key in largest]


def net(sides: Sequence[TeamSide]) -> int:
    """What a team's moves did to its total."""
    return sum(side.worth for side in sides)
