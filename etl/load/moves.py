"""Keeps the stored moves equal to those that the ledger gives."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from etl.core.records import Name, Row
from etl.db import models
from etl.db.models import RosterMove
from etl.load.rows import Differences, compare_rows, select_rows
from etl.rules.ledger import Change
from etl.rules.moves import Move, TeamEffect, moves_by_player


def compare_moves(
    connection: sa.Connection,
    season: int,
    ledger: Sequence[Change],
    players: set[int] | None = None,
) -> tuple[Differences, Differences]:
    """Compare the stored moves, and the team moves, of these players or of all."""

    def stored(model: type[RosterMove] | type[models.TeamMove]) -> list[Row]:
        where = sa.true() if players is None else model.player_id.in_(players)
        return select_rows(connection, model, model.season == season, where)

    moves, team_moves = [], []
    for player_id, player in moves_by_player(ledger, players).items():
        key = {"season": season, "player_id": player_id}
        moves += [key | _move_row(move) for move in player.moves]
        team_moves += [
            key | _team_move_row(step, effect) for step, effect in enumerate(player.by_team())
        ]
    return _compare(stored(RosterMove), moves), compare_rows(
        models.TeamMove, stored(models.TeamMove), team_moves
    )


def _compare(stored: list[Row], wanted: list[Row]) -> Differences:
    """Ids only order the moves that one load made for one player, so those are compared as one."""
    old: dict[tuple[datetime, int], list[Row]] = defaultdict(list)
    new: dict[tuple[datetime, int], list[Row]] = defaultdict(list)
    for groups, rows in ((old, stored), (new, wanted)):
        for row in rows:
            groups[row["observed_at"], row["player_id"]].append(row)
    differences = Differences(RosterMove)
    for key in sorted(old.keys() | new.keys()):
        without_ids = [{name: row[name] for name in row if name != "id"} for row in old[key]]
        if without_ids != new[key]:
            differences.extra.extend(old[key])
            differences.missing.extend(new[key])
    return differences


def _move_row(move: Move) -> Row:
    return {
        "observed_at": move.observed_at,
        "move": move.kind,
        "from_team": move.from_team,
        "to_team": move.to_team,
        **_name_columns("", move.name),
        **_name_columns("previous_", move.previous_name),
    }


def _team_move_row(step: int, effect: TeamEffect) -> Row:
    return {
        "step": step,
        "observed_at": effect.observed_at,
        "team": effect.team,
        "move": effect.kind,
        "other_team": effect.other_team,
        **_name_columns("lost_", effect.lost),
        **_name_columns("gained_", effect.gained),
    }


def _name_columns(prefix: str, name: Name | None) -> Row:
    first, last = name or (None, None)
    return {f"{prefix}first_name": first, f"{prefix}last_name": last}
