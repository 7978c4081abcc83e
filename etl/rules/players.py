"""What is decided about players: who is in a line-up, and where each was born."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from etl.core.records import Row

# How many of each role dress for a game. A line-up is the best names that could.
DRESSED = {"F": 12, "D": 6, "G": 2}
LINEUP_SIZE = sum(DRESSED.values())

Member = TypeVar("Member")


def player_rows(
    player_ids: Iterable[int], countries: Mapping[int, str], season: int, stored_rows: Iterable[Row]
) -> Iterator[Row]:
    """Each player's row, after a season's replies have given these birth countries.

    Seasons can disagree about a player's country. The newest that gives one is believed.
    """
    stored_by_player = {row["player_id"]: row for row in stored_rows}
    for player_id in sorted(player_ids):
        row = stored_by_player.get(player_id)
        if row is None:
            row = {"player_id": player_id, "birth_country": None, "country_season": None}
        country = countries.get(player_id)
        if country and season >= (row["country_season"] or 0):
            row = row | {"birth_country": country, "country_season": season}
        yield row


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
