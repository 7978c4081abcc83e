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


class Fit(IntEnum):
    """How closely a search fits a name, closest first. The report's `matching.js` does the same."""

    WHOLE_NAME = 1  # Or his whole surname, or his id.
    WHOLE_WORD = 2  # Such as his first name, or the Ek of Eriksson Ek.
    START_OF_NAME = 3
    PART_OF_NAME = 4


class FoundPlayer(NamedTuple):
    fit: Fit
    names: list[str]  # Every name that he has had.


def find_players(scope: Scope, text: str) -> dict[int, FoundPlayer]:
    """The player with that id, or everyone with a present or former name that holds each word."""
    names = _every_name(scope)
    matches = _matches(names, text)
    if not matches:
        hint = _BACKFILL_HINT if scope.lacks_older_seasons else ""
        suggestions = _suggestions(search_terms(text), names)
        raise NoDataError(f"No player matches {text!r}.{suggestions}{hint}")
    found = {player_id: FoundPlayer(fit, []) for player_id, fit in matches.items()}
    for name in sorted(names):
        if name.player_id in found:
            found[name.player_id].names.append(name.full)
    return found


def _every_name(scope: Scope) -> list[_Name]:
    on_rosters = sa.select(RosterEntry.player_id, RosterEntry.first_name, RosterEntry.last_name)
    in_history = sa.select(RosterChange.player_id, RosterChange.first_name, RosterChange.last_name)
    rows = scope.reader.connection.execute(sa.union(on_rosters, in_history))
    return [_Name(*row) for row in rows]


def _matches(names: list[_Name], text: str) -> dict[int, Fit]:
    """The ids of the players whom the text finds, each with the fit of his closest name."""
    if ids := {name.player_id for name in names if str(name.player_id) == text.strip()}:
        return dict.fromkeys(ids, Fit.WHOLE_NAME)
    terms = search_terms(text)
    matches: dict[int, Fit] = {}
    for name in names:
        if fit := _fit(name, terms):
            matches[name.player_id] = min(fit, matches.get(name.player_id, fit))
    return matches


def _fit(name: _Name, terms: list[str]) -> Fit | None:
    first, last = searchable(name.first), searchable(name.last)
    if not terms or not all(term in f"{first} {last}" for term in terms):
        return None
    typed = "".join(terms)
    whole_names = [last, first + last, last + first]
    words = search_terms(name.full.replace("-", " "))
    if typed in whole_names:
        return Fit.WHOLE_NAME
    if typed in words:
        return Fit.WHOLE_WORD
    if any(spelling.startswith(typed) for spelling in whole_names + words):
        return Fit.START_OF_NAME
    return Fit.PART_OF_NAME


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
