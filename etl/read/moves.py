"""Who joined, left, moved or was renamed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from etl.core.records import Row
from etl.db.models import RosterMove
from etl.db.reader import Rows
from etl.read.scope import Scope

_KINDS = ("moved", "joined", "left", "renamed")


def moves(
    scope: Scope, since: datetime | None = None, teams: Sequence[str] = (), any_season: bool = False
) -> Rows:
    """Oldest first."""
    found = scope.select("roster_moves", any_season)
    rows = _since(found.rows, since)
    if teams:
        rows = [row for row in rows if row["from_team"] in teams or row["to_team"] in teams]
    return replace(found, rows=rows)


def team_moves(
    scope: Scope, teams: Sequence[str], since: datetime | None = None, any_season: bool = False
) -> dict[str, list[Row]]:
    """Each team's side of its moves, with `day` and `is_arrival`, ordered by `trades_first`."""
    sides: dict[str, list[Row]] = {team: [] for team in teams}
    rows = scope.select("team_moves", any_season, team=set(teams)).rows
    ends = (RosterMove.observed_at, RosterMove.player_id, RosterMove.from_team, RosterMove.to_team)
    moved = set(
        map(tuple, scope.reader.connection.execute(sa.select(*ends).filter_by(move="moved")))
    )
    for row in trades_first(_since(rows, since)):
        is_arrival = (row["observed_at"], row["player_id"], row["other_team"], row["team"]) in moved
        sides[row["team"]].append(
            row | {"day": row["observed_at"].date(), "is_arrival": is_arrival}
        )
    return sides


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
    return sum(side["score_change"] for side in sides)


def _since(rows: list[Row], since: datetime | None) -> list[Row]:
    return [row for row in rows if since is None or row["observed_at"] >= since]
