"""A team's line-up: the best names that it could dress for a game."""

from collections.abc import Callable, Iterable
from typing import TypeVar

DRESSED = {"F": 12, "D": 6, "G": 2}

Member = TypeVar("Member")


def role_of(position_code: str | None) -> str:
    return position_code if position_code in ("D", "G") else "F"


def lineup(
    best_first: Iterable[Member], position_of: Callable[[Member], str | None]
) -> list[Member]:
    places, dressed = dict(DRESSED), []
    for member in best_first:
        role = role_of(position_of(member))
        if places[role]:
            places[role] -= 1
            dressed.append(member)
    return dressed
