"""Who joined, left, moved or was renamed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from etl.core.records import Row
from etl.db.models import RosterMove
from etl.db.reader import Rows
from etl.read.loads import with_missed_days
from etl.read.scope import Scope

_KINDS = ("moved", "joined", "left", "renamed")


def moves(
    scope: Scope, since: datetime | None = None, teams: Sequence[str] = (), any_season: bool = False
) -> Rows:
    """The moves since that time, to or from any of `teams` if they are given, oldest first."""
    found = scope.select("roster_moves", any_season)
    rows = _since(found.rows, since)
    if teams:
        rows = [row for row in rows if row["from_team"] in teams or row["to_team"] in teams]
    return replace(found, rows=with_missed_days(scope, rows))


def team_moves(
    scope: Scope, teams: Sequence[str], since: datetime | None = None, any_season: bool = False
) -> dict[str, list[Row]]:
    """Each team's side of its moves, with `day` and `is_arrival`, ordered by `trades_first`."""
    sides: dict[str, list[Row]] = {team: [] for team in teams}
    rows = scope.select("team_moves", any_season, team=set(teams)).rows
    transfers = _transfers(scope)
    for row in trades_first(with_missed_days(scope, _since(rows, since))):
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
            _KINDS.index(row["move"]),
            pair,
            row.get("from_team") or "",
        )

    return sorted(rows, key=order)


def net(sides: list[Row]) -> int:
    """What a team's moves did to its total."""
    return sum(side["score_change"] for side in sides)


def _since(rows: list[Row], since: datetime | None) -> list[Row]:
    return [row for row in rows if since is None or row["observed_at"] >= since]
