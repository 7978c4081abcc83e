"""Finds players by part of a name."""

import difflib
import re
import unicodedata
from dataclasses import dataclass

from anyascii import anyascii

from etl.db.reader import Row, Rows
from etl.errors import NoDataError
from etl.read.scope import Scope
from etl.seasons import label

_WORD_COLUMNS = ["best_word", "best_word_score"]
_NAMES = """
    select distinct player_id, first_name, last_name from base_entry_scores
    where scoring = :scoring
    union
    select player_id, first_name, last_name from base_roster_changes
"""


@dataclass(frozen=True)
class Career:
    """`rows` are his rows of `season_player_rankings`, oldest first, each with his best word.

    A player who has left the only roster he was on has one row, with no team and no ranks.
    """

    rows: list[Row]
    other_names: list[str]


def searchable(name: str) -> str:
    """Lower case, with accents folded and a name's own punctuation and spaces left out."""
    letters = (anyascii(c) if c.isalpha() else c for c in unicodedata.normalize("NFC", name))
    return re.sub(r"[-'’.\s\u0300-\u036f]", "", "".join(letters)).lower()


def find_players(scope: Scope, text: str, in_season_only: bool) -> tuple[Rows, list[Career]]:
    """Everyone with a present or former name that holds each word of the text."""
    names = scope.reader.rows(_NAMES, scoring=scope.scoring)
    keys = [f"{searchable(row['first_name'])} {searchable(row['last_name'])}" for row in names]
    terms = list(filter(None, map(searchable, text.replace(",", " ").split())))
    ids = {
        row["player_id"]
        for row, key in zip(names, keys, strict=True)
        if terms and all(term in key for term in terms)
    }
    if not ids:
        raise NoDataError(f"No player matches {text!r}.{_suggestions(terms, names, keys)}")
    found = _rows(scope, ids, in_season_only)
    if not found.rows:
        raise NoDataError(f"No player matches {text!r} in {label(scope.season)}. Try no --season.")
    careers: dict[int, list[Row]] = {}
    for row in found.rows:
        careers.setdefault(row["player_id"], []).append(row)
    known_as: dict[int, set[str]] = {}
    for row in names:
        known_as.setdefault(row["player_id"], set()).add(f"{row['first_name']} {row['last_name']}")
    newest_first = sorted(careers.items(), key=lambda item: -item[1][-1]["season"])
    return found, [
        Career(rows, sorted(known_as[id] - {rows[-1]["full_name"]})) for id, rows in newest_first
    ]


def _rows(scope: Scope, ids: set[int], in_season_only: bool) -> Rows:
    reader = scope.reader
    theirs = f"player_id in ({', '.join(f'{id:d}' for id in ids)})"
    seasons = reader.column(f"select distinct season from base_entry_scores where {theirs}")
    # A season at a time: a filter on players alone would have every season ranked.
    parts = [
        reader.select(
            "select * from season_player_rankings"
            f" where season = :season and scoring = :scoring and {theirs}",
            season=season,
            scoring=scope.scoring,
        )
        for season in ([scope.season] if in_season_only or not seasons else sorted(seasons))
    ]
    columns = parts[0].columns
    rows = [row for part in parts for row in part.rows]
    ranked = {row["player_id"] for row in rows}
    departures = reader.rows(
        f"select * from roster_moves where scoring = :scoring and move = 'left' and {theirs}",
        scoring=scope.scoring,
    )
    rows += {
        id: {column: move.get(column) for column in columns}
        for move in departures
        if (id := move["player_id"]) not in ranked
        and (move["season"] == scope.season or not in_season_only)
    }.values()

    words = {
        row["player_id"]: row for row in reader.rows(f"select * from player_words where {theirs}")
    }
    for row in rows:
        row |= {column: words.get(row["player_id"], {}).get(column) for column in _WORD_COLUMNS}
    return Rows(columns + _WORD_COLUMNS, rows)


def _suggestions(terms: list[str], names: list[Row], keys: list[str]) -> str:
    by_key: dict[str, list[str]] = {}
    for row, key in zip(names, keys, strict=True):
        for part in (key.replace(" ", ""), key.partition(" ")[2]):
            by_key.setdefault(part, []).append(f"{row['first_name']} {row['last_name']}")
    close = difflib.get_close_matches("".join(terms), by_key, n=3, cutoff=0.75)
    near = list(dict.fromkeys(name for key in close for name in by_key[key]))[:5]
    return f" Did you mean {', '.join(near)}?" if near else ""
