"""Finds players by their id, or by part of a name."""

import difflib
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from etl.core.errors import NoDataError
from etl.core.records import Row
from etl.core.seasons import label
from etl.db.models import RosterChange, RosterEntry
from etl.db.reader import Rows
from etl.read.missed_days import with_missed_days
from etl.read.names import search_terms, searchable
from etl.read.scope import Scope
from etl.read.sightings import sightings

_RANKINGS = "season_player_rankings_by_scoring"
_WORD_COLUMNS = ["best_word", "best_word_score", "is_anagram", "blanks_needed", "bag_score"]
# For "Did you mean": how alike a spelling must be, how many are taken, and how many names shown.
_LEAST_LIKENESS = 0.75
_CLOSE_SPELLINGS = 3
_NAMES_SUGGESTED = 5


class _Name(NamedTuple):
    player_id: int
    first: str
    last: str

    @property
    def full(self) -> str:
        return f"{self.first} {self.last}"


@dataclass(frozen=True)
class Career:
    """What is stored about one player.

    `rows` are his rows of `season_player_rankings`, oldest first, each with his best word and
    `name_for_words`, the latest name, in which that was found. Those of his latest season also have
    `is_tied_in_league` and `is_tied_on_team`.

    A player who is on no stored roster has one row, with no team and no ranks. `sightings` has
    every season and team that has listed him.
    """

    rows: list[Row]
    sightings: list[Row]
    moves: list[Row]
    other_names: list[str]


def find_players(scope: Scope, text: str, in_season_only: bool) -> tuple[Rows, list[Career]]:
    """The player with that id, or everyone with a present or former name that holds each word."""
    names = _every_name(scope)
    ids = _matches(names, text, scope.backfill_hint())
    moves = scope.select("roster_moves", not in_season_only, player_id=ids).rows
    seen = sightings(scope.reader, "player_id", ids)
    if in_season_only:
        seen = [row for row in seen if row["season"] == scope.season]
    if not seen:
        raise NoDataError(f"No player matches {text!r} in {label(scope.season)}. Try no --season.")

    found = _rows(scope, seen)
    careers: dict[int, Career] = {}
    for row in found.rows:
        careers.setdefault(row["player_id"], Career([], [], [], [])).rows.append(row)
    for row in seen:
        careers[row["player_id"]].sightings.append(row)
    for move in with_missed_days(scope, moves):
        if career := careers.get(move["player_id"]):
            career.moves.append(move)
    for name in sorted(names):
        career = careers.get(name.player_id)
        if career and name.full != career.rows[-1]["full_name"]:
            career.other_names.append(name.full)
    _mark_ties(scope, list(careers.values()))
    latest_first = sorted(careers.values(), key=lambda career: -career.rows[-1]["season"])
    return found, latest_first


def _mark_ties(scope: Scope, careers: list[Career]) -> None:
    """Add to the rows of each player's latest season whether anyone else has his score."""
    rows_by_season: dict[int, list[Row]] = defaultdict(list)
    for career in careers:
        season = career.rows[-1]["season"]
        rows_by_season[season] += [row for row in career.rows if row["season"] == season]
    for season, rows in rows_by_season.items():
        scores = {row["score"] for row in rows}
        equals = scope.reader.where(
            _RANKINGS, season=season, scoring=scope.scoring, score=scores
        ).rows
        for row in rows:
            teams_of_equals = {
                other["team"]
                for other in equals
                if other["score"] == row["score"] and other["player_id"] != row["player_id"]
            }
            row["is_tied_in_league"] = bool(teams_of_equals)
            row["is_tied_on_team"] = row["team"] in teams_of_equals


def _every_name(scope: Scope) -> list[_Name]:
    on_rosters = sa.select(RosterEntry.player_id, RosterEntry.first_name, RosterEntry.last_name)
    in_history = sa.select(RosterChange.player_id, RosterChange.first_name, RosterChange.last_name)
    rows = scope.reader.connection.execute(sa.union(on_rosters, in_history))
    return [_Name(*row) for row in rows]


def _matches(names: list[_Name], text: str, hint: str) -> set[int]:
    """The ids of the players whom the text finds. If it finds none, the error ends in `hint`."""
    if by_id := {name.player_id for name in names if str(name.player_id) == text.strip()}:
        return by_id
    terms = search_terms(text)
    by_name = {name.player_id for name in names if _holds_every_term(name, terms)}
    if terms and by_name:
        return by_name
    raise NoDataError(f"No player matches {text!r}.{_suggestions(terms, names)} {hint}".strip())


def _holds_every_term(name: _Name, terms: list[str]) -> bool:
    searched = f"{searchable(name.first)} {searchable(name.last)}"
    return all(term in searched for term in terms)


def _rows(scope: Scope, seen: list[Row]) -> Rows:
    reader = scope.reader
    last_seasons = {row["player_id"]: row["season"] for row in seen}
    ids = set(last_seasons)
    # A season at a time: a filter on players alone would have every season ranked.
    parts = [
        reader.where(_RANKINGS, season=season, scoring=scope.scoring, player_id=ids)
        for season in sorted({row["season"] for row in seen})
    ]
    columns = parts[0].columns
    rows = [row for part in parts for row in part.rows]

    if unranked := ids - {row["player_id"] for row in rows}:
        for player in scope.select("all_time_rankings", any_season=True, player_id=unranked).rows:
            row = {column: player.get(column) for column in columns}
            rows.append(row | {"season": last_seasons[player["player_id"]], "league_rank": None})
    words = {row["player_id"]: row for row in reader.where("player_words", player_id=ids).rows}
    for row in rows:
        his_words = words.get(row["player_id"], {})
        row |= {column: his_words.get(column) for column in _WORD_COLUMNS}
        row["name_for_words"] = his_words.get("full_name")
    return Rows(columns + _WORD_COLUMNS, rows)


def _suggestions(terms: list[str], names: list[_Name]) -> str:
    """A sentence with the names that are spelled nearly as typed, if there are any."""
    by_spelling: dict[str, list[str]] = {}
    for name in names:
        for spelling in (searchable(name.first + name.last), searchable(name.last)):
            by_spelling.setdefault(spelling, []).append(name.full)
    close = difflib.get_close_matches(
        "".join(terms), by_spelling, n=_CLOSE_SPELLINGS, cutoff=_LEAST_LIKENESS
    )
    distinct = dict.fromkeys(full for spelling in close for full in by_spelling[spelling])
    near = list(distinct)[:_NAMES_SUGGESTED]
    return f" Did you mean {', '.join(near)}?" if near else ""
