"""A line-up: the best names of a roster that could dress for a game."""

from collections.abc import Callable, Iterable
from typing import TypeVar

DRESSED = {"F": 12, "D": 6, "G": 2}  # How many of each role dress for a game.
LINEUP_SIZE = sum(DRESSED.values())
LINEUP_IN_WORDS = "{F} forwards, {D} defencemen and {G} goalies".format(**DRESSED)

Member = TypeVar("Member")


def role_of(position_code: str | None) -> str:
    """D, G, or F for any other position or none."""
    return position_code if position_code in ("D", "G") else "F"


def lineup(
    best_first: Iterable[Member], position_of: Callable[[Member], str | None]
) -> list[Member]:
    """Those of a roster who make its line-up."""
    places = dict(DRESSED)
    dressed = []
    for member in best_first:
        role = role_of(position_of(member))
        if places[role]:
            places[role] -= 1
            dressed.append(member)
    return dressed
