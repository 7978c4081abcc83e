"""What is decided about players: where each was born."""

from collections.abc import Iterable, Iterator, Mapping

from etl.core.records import Row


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
