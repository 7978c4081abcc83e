"""What is decided about players: who is in a line-up, and where each was born."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

# How many of each role dress for a game. A line-up is the best names that could.
DRESSED = {"F": 12, "D": 6, "G": 2}

Member = TypeVar("Member")


class Birthplace(NamedTuple):
    country: str | None = None
    season: int | None = None  # The season whose reply gave it.


def latest_birthplace(stored: Birthplace, country: str | None, season: int) -> Birthplace:
    """Seasons can disagree about a player's country. The newest that gives one is believed."""
    return Birthplace(country, season) if country and season >= (stored.season or 0) else stored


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
