"""What is decided about players: who is in a line-up, and where each was born."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from etl.core.records import Row

# How many of each role dress for a game. A line-up is the best names that could.
DRESSED = {"F": 12, "D": 6, "G": 2}

Member = TypeVar("Member")


def player_rows(
    ids: Iterable[int], countries: Mapping[int, str], season: int, stored: Iterable[Row]
) -> Iterator[Row]:
    """Seasons can disagree about a player's country. The newest that gives one is believed."""
    known = {row["player_id"]: row for row in stored}
    for id in sorted(ids):
        row = known.get(id) or {"player_id": id, "birth_country": None, "country_season": None}
        is_news = countries.get(id) and season >= (row["country_season"] or 0)
        yield row | {"birth_country": countries[id], "country_season": season} if is_news else row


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
