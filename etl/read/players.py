"""Finds players by their id, or by part of a name."""

import difflib
from enum import IntEnum
from typing import NamedTuple

import sqlalchemy as sa

from etl.core.errors import NoDataError
from etl.db.models import RosterChange, RosterEntry
from etl.read.names import search_terms, searchable
from etl.read.scope import Scope

# For "Did you mean": how alike a spelling must be, how many are taken, and how many names shown.
_LEAST_LIKENESS = 0.75
_CLOSE_SPELLINGS = 3
_NAMES_SUGGESTED = 5

_BACKFILL_HINT = " He may be in an older season, which `backfill` loads."


class _Name(NamedTuple):
    player_id: int
    first: str
    last: str

    @property
    def full(self) -> str:
        return f"{self.first} {self.last}"


class Closeness(IntEnum):
    """How well what was typed matches a name. The closest sorts first."""

    WHOLE_NAME = 1  # Or his whole surname, or his id.
    START_OF_NAME = 2
    PART_OF_NAME = 3


class FoundPlayer(NamedTuple):
    closeness: Closeness
    names: list[str]  # Every name that he has had.


def find_players(scope: Scope, text: str) -> dict[int, FoundPlayer]:
    """The player with that id, or everyone with a present or former name that holds each word."""
    names = _every_name(scope)
    matches = _matches(names, text)
    if not matches:
        hint = _BACKFILL_HINT if scope.lacks_older_seasons else ""
        suggestions = _suggestions(search_terms(text), names)
        raise NoDataError(f"No player matches {text!r}.{suggestions}{hint}")
    found = {player_id: FoundPlayer(closeness, []) for player_id, closeness in matches.items()}
    for name in sorted(names):
        if name.player_id in found:
            found[name.player_id].names.append(name.full)
    return found


def _every_name(scope: Scope) -> list[_Name]:
    on_rosters = sa.select(RosterEntry.player_id, RosterEntry.first_name, RosterEntry.last_name)
    in_history = sa.select(RosterChange.player_id, RosterChange.first_name, RosterChange.last_name)
    rows = scope.reader.connection.execute(sa.union(on_rosters, in_history))
    return [_Name(*row) for row in rows]


def _matches(names: list[_Name], text: str) -> dict[int, Closeness]:
    """The ids of the players whom the text finds, each with the closeness of his closest name."""
    if ids := {name.player_id for name in names if str(name.player_id) == text.strip()}:
        return dict.fromkeys(ids, Closeness.WHOLE_NAME)
    terms = search_terms(text)
    matches: dict[int, Closeness] = {}
    for name in names:
        if closeness := _closeness(name, terms):
            matches[name.player_id] = min(closeness, matches.get(name.player_id, closeness))
    return matches


def _closeness(name: _Name, terms: list[str]) -> Closeness | None:
    first, last = searchable(name.first), searchable(name.last)
    if not terms or not all(term in f"{first} {last}" for term in terms):
        return None
    typed = "".join(terms)
    spellings = (last, first + last, last + first)
    if typed in spellings:
        return Closeness.WHOLE_NAME
    if any(spelling.startswith(typed) for spelling in spellings):
        return Closeness.START_OF_NAME
    return Closeness.PART_OF_NAME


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
