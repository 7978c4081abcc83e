"""Keeps the stored moves equal to what the ledger means."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from etl.core.records import Name, Row
from etl.db import models
from etl.db.models import RosterMove
from etl.load.rows import Differences, compare_rows, select_rows
from etl.rules.ledger import Change
from etl.rules.moves import Move, TeamMove, moves_by_player


def compare_moves(
    connection: sa.Connection,
    season: int,
    ledger: Sequence[Change],
    players: set[int] | None = None,
) -> tuple[Differences, Differences]:
    """For these players or all: the moves, and each team's side of them."""

    def stored(model: type[RosterMove] | type[models.TeamMove]) -> list[Row]:
        theirs = sa.true() if players is None else model.player_id.in_(players)
        return select_rows(connection, model, model.season == season, theirs)

    moves, sides = [], []
    for player_id, story in moves_by_player(ledger, players).items():
        his = {"season": season, "player_id": player_id}
        moves += [his | _move_row(move) for move in story.moves]
        sides += [his | _team_move_row(step, side) for step, side in enumerate(story.sides())]
    return _compare(stored(RosterMove), moves), compare_rows(
        models.TeamMove, stored(models.TeamMove), sides
    )


def _compare(stored: list[Row], wanted: list[Row]) -> Differences:
    """Ids order only what one load saw of one player, so those moves stand or go together."""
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


def _team_move_row(step: int, side: TeamMove) -> Row:
    return {
        "step": step,
        "observed_at": side.observed_at,
        "team": side.team,
        "move": side.kind,
        "other_team": side.other_team,
        **_name_columns("lost_", side.lost),
        **_name_columns("gained_", side.gained),
    }


def _name_columns(prefix: str, name: Name | None) -> Row:
    first, last = name or (None, None)
    return {f"{prefix}first_name": first, f"{prefix}last_name": last}
