"""Finds players by their id, or by part of a name."""

import difflib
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


class _Name(NamedTuple):
    player_id: int
    first: str
    last: str

    @property
    def full(self) -> str:
        return f"{self.first} {self.last}"


def find_players(scope: Scope, text: str) -> dict[int, list[str]]:
    """The player with that id, or everyone with a present or former name that holds each word.

    Returns every name that each has had, by his id.
    """
    names = _every_name(scope)
    found: dict[int, list[str]] = {
        player_id: [] for player_id in _matches(names, text, scope.backfill_hint())
    }
    for name in sorted(names):
        if name.player_id in found:
            found[name.player_id].append(name.full)
    return found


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
