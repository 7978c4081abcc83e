"""Keeps all that follows from a season's ledger: its listed totals, stints and moves."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from etl.core.records import Row
from etl.load.ledger import read_ledger
from etl.load.listed_totals import add_listed_totals, compare_listed_totals
from etl.load.moves import compare_moves
from etl.load.rows import Differences
from etl.load.stints import compare_stints
from etl.rules.ledger import Change


class HistoryDifferences(NamedTuple):
    listed_totals: Differences
    stints: Differences
    moves: Differences
    team_moves: Differences


def add_to_history(
    connection: sa.Connection, season: int, earlier: Sequence[Change], new: Sequence[Change]
) -> list[Row]:
    """Store what follows from one load's changes, and return the moves that they make."""
    if not new:
        return []
    ledger = [*earlier, *new]
    players = {change.player_id for change in new}
    add_listed_totals(connection, season, ledger, new)
    compare_stints(connection, season, ledger, players).write(connection)
    moves, team_moves = compare_moves(connection, season, ledger, players)
    moves.write(connection)
    team_moves.write(connection)
    return moves.missing


def compare_history(connection: sa.Connection, season: int) -> HistoryDifferences:
    ledger = read_ledger(connection, season)
    return HistoryDifferences(
        compare_listed_totals(connection, season, ledger),
        compare_stints(connection, season, ledger),
        *compare_moves(connection, season, ledger),
    )


def rewrite_history(connection: sa.Connection, season: int) -> HistoryDifferences:
    """Work it all out afresh, after anything but a load has outdated it. Returns what differed."""
    found = compare_history(connection, season)
    for differences in found:
        differences.write(connection)
    return found
