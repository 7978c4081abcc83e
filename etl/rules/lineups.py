"""A team's line-up: the best names that it could dress for a game."""

from collections.abc import Callable, Iterable
from typing import TypeVar

DRESSED = {"F": 12, "D": 6, "G": 2}

Member = TypeVar("Member")


def role_of(position_code: str | None) -> str:
    return position_code if position_code in ("D", "G") else "F"


def by_role(
    members: Iterable[Member], position_of: Callable[[Member], str | None]
) -> list[tuple[int, list[Member]]]:
    """For each role, how many dress, and the members who could, in their order."""
    roles: dict[str, list[Member]] = {role: [] for role in DRESSED}
    for member in members:
        roles[role_of(position_of(member))].append(member)
    return [(DRESSED[role], roles[role]) for role in DRESSED]
