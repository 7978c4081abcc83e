"""Keeps the stored moves equal to those that the ledger gives."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from etl.core.records import Name, Row
from etl.db.models import RosterMove, TeamMove
from etl.load.rows import Differences, compare_rows, select_rows_of_players
from etl.rules.ledger import Change
from etl.rules.moves import Move, TeamEffect, moves_by_player


def compare_moves(
    connection: sa.Connection,
    season: int,
    ledger: Sequence[Change],
    players: set[int] | None = None,
) -> tuple[Differences, Differences]:
    """Compare the stored moves, and the team moves, of these players or of all."""
    moves: list[Row] = []
    team_moves: list[Row] = []
    for player_id, player in moves_by_player(ledger, players).items():
        key = {"season": season, "player_id": player_id}
        for move in player.moves:
            moves.append(key | _move_row(move))
        for step, effect in enumerate(player.by_team()):
            team_moves.append(key | _team_move_row(step, effect))

    stored_moves = select_rows_of_players(connection, RosterMove, season, players)
    stored_team_moves = select_rows_of_players(connection, TeamMove, season, players)
    return (
        _compare_without_ids(stored_moves, moves),
        compare_rows(TeamMove, stored_team_moves, team_moves),
    )


def _compare_without_ids(stored: list[Row], wanted: list[Row]) -> Differences:
    """Ids only order the moves that one load made for one player, so those are compared as one."""
    old, new = _by_load_and_player(stored), _by_load_and_player(wanted)
    differences = Differences(RosterMove)
    for key in sorted(old.keys() | new.keys()):
        if [_without_id(row) for row in old[key]] != new[key]:
            differences.extra.extend(old[key])
            differences.missing.extend(new[key])
    return differences


def _by_load_and_player(moves: list[Row]) -> defaultdict[tuple[datetime, int], list[Row]]:
    groups = defaultdict(list)
    for move in moves:
        groups[move["observed_at"], move["player_id"]].append(move)
    return groups


def _without_id(row: Row) -> Row:
    return {column: value for column, value in row.items() if column != "id"}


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
        "moved_at": effect.moved_at,
        "team": effect.team,
        "move": effect.kind,
        "other_team": effect.other_team,
        **_name_columns("lost_", effect.lost),
        **_name_columns("gained_", effect.gained),
    }


def _name_columns(prefix: str, name: Name | None) -> Row:
    first, last = name or (None, None)
    return {f"{prefix}first_name": first, f"{prefix}last_name": last}
