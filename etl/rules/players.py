"""Which season's word is taken for each part of a player's bio."""

from collections.abc import Iterable, Sequence

from etl.core.records import Bio, Row

# For each field of a bio, the column that says which season gave it.
SEASON_COLUMNS = {field: f"{field}_season" for field in Bio._fields}
SEASON_COLUMNS["birth_country"] = "country_season"
_NOTHING_KNOWN = dict.fromkeys([*SEASON_COLUMNS, *SEASON_COLUMNS.values()])


def player_rows(
    player_ids: Iterable[int], bios: Sequence[tuple[int, Bio]], season: int, stored: Iterable[Row]
) -> list[Row]:
    """Each player's row, after a season's replies have given these bios.

    Seasons can disagree. For each field, the newest that gives a value is believed, and of a
    player's teams in that season, the first in `bios`.
    """
    rows = {row["player_id"]: dict(row) for row in stored}
    for player_id in sorted(set(player_ids) - rows.keys()):
        rows[player_id] = {"player_id": player_id, **_NOTHING_KNOWN}
    for player_id, bio in reversed(bios):
        row = rows[player_id]
        for (field, season_column), value in zip(SEASON_COLUMNS.items(), bio, strict=True):
            if value is not None and season >= (row[season_column] or 0):
                row[field], row[season_column] = value, season
    return list(rows.values())
