"""Finds players by their id, or by part of a name."""

import difflib
from dataclasses import dataclass

import sqlalchemy as sa

from etl.core.errors import NoDataError
from etl.core.records import Row
from etl.core.seasons import label
from etl.db.models import RosterChange, RosterEntry
from etl.db.reader import Rows
from etl.read.names import search_terms, searchable
from etl.read.scope import Scope

_WORD_COLUMNS = ["best_word", "best_word_score", "is_anagram", "blanks_needed", "bag_score"]


@dataclass(frozen=True)
class Career:
    """`rows` are his rows of `season_player_rankings`, oldest first, each with his best word.

    A player who has left the only roster he was on has one row, with no team and no ranks.
    """

    rows: list[Row]
    moves: list[Row]
    other_names: list[str]


def find_players(scope: Scope, text: str, in_season_only: bool) -> tuple[Rows, list[Career]]:
    """The player with that id, or everyone with a present or former name that holds each word."""
    names = _every_name(scope)
    ids = _matches(names, text, scope.backfill_hint())
    moves = scope.select("roster_moves", not in_season_only, player_id=ids).rows
    found = _rows(scope, ids, moves, in_season_only)
    if not found.rows:
        raise NoDataError(f"No player matches {text!r} in {label(scope.season)}. Try no --season.")

    careers: dict[int, Career] = {}
    for row in found.rows:
        careers.setdefault(row["player_id"], Career([], [], [])).rows.append(row)
    for move in moves:
        if career := careers.get(move["player_id"]):
            career.moves.append(move)
    for id, first, last in sorted(names):
        if (career := careers.get(id)) and f"{first} {last}" != career.rows[-1]["full_name"]:
            career.other_names.append(f"{first} {last}")
    return found, sorted(careers.values(), key=lambda career: -career.rows[-1]["season"])


def _every_name(scope: Scope) -> list[tuple[int, str, str]]:
    on_rosters, in_history = (
        sa.select(model.player_id, model.first_name, model.last_name)
        for model in (RosterEntry, RosterChange)
    )
    rows = scope.reader.connection.execute(sa.union(on_rosters, in_history))
    return [(id, first, last) for id, first, last in rows]


def _matches(names: list[tuple[int, str, str]], text: str, hint: str) -> set[int]:
    if by_id := {id for id, _, _ in names if str(id) == text.strip()}:
        return by_id
    terms = search_terms(text)
    keys = [(id, f"{searchable(first)} {searchable(last)}") for id, first, last in names]
    if ids := {id for id, key in keys if terms and all(term in key for term in terms)}:
        return ids
    raise NoDataError(f"No player matches {text!r}.{_suggestions(terms, names)} {hint}".strip())


def _rows(scope: Scope, ids: set[int], moves: list[Row], in_season_only: bool) -> Rows:
    reader = scope.reader
    theirs = sa.select(RosterEntry.season).where(RosterEntry.player_id.in_(ids)).distinct()
    seasons = [] if in_season_only else sorted(reader.connection.scalars(theirs))
    # A season at a time: a filter on players alone would have every season ranked.
    parts = [
        reader.where("season_player_rankings", season=season, scoring=scope.scoring, player_id=ids)
        for season in seasons or [scope.season]
    ]
    columns = parts[0].columns
    rows = [row for part in parts for row in part.rows]

    ranked = {row["player_id"] for row in rows}
    departures = {move["player_id"]: move for move in moves if move["move"] == "left"}
    rows += [
        {column: move.get(column) for column in columns}
        for id, move in departures.items()
        if id not in ranked
    ]
    words = {row["player_id"]: row for row in reader.where("player_words", player_id=ids).rows}
    for row in rows:
        row |= {column: words.get(row["player_id"], {}).get(column) for column in _WORD_COLUMNS}
    return Rows(columns + _WORD_COLUMNS, rows)


def _suggestions(terms: list[str], names: list[tuple[int, str, str]]) -> str:
    by_key: dict[str, list[str]] = {}
    for _, first, last in names:
        for key in (searchable(first + last), searchable(last)):
            by_key.setdefault(key, []).append(f"{first} {last}")
    close = difflib.get_close_matches("".join(terms), by_key, n=3, cutoff=0.75)
    near = list(dict.fromkeys(name for key in close for name in by_key[key]))[:5]
    return f" Did you mean {', '.join(near)}?" if near else ""
