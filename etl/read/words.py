"""The stored word list and scoring systems."""

import json

from etl.db.reader import Reader
from etl.scoring.tiles import Tiles


def word_list(reader: Reader) -> tuple[str, dict[str, int]] | None:
    """The active list's source and tile values, if a list is loaded."""
    rows = reader.rows("select source, tile_points from base_word_lists")
    return (rows[0]["source"], json.loads(rows[0]["tile_points"])) if rows else None


def legal_words(reader: Reader) -> list[str]:
    return reader.column("select word from legal_words")


def scoring_systems(reader: Reader) -> dict[str, Tiles]:
    values = reader.rows("select scoring, letter, points from letter_values")
    return {
        system["scoring"]: Tiles(
            {row["letter"]: row["points"] for row in values if row["scoring"] == system["scoring"]},
            system["is_folded"],
        )
        for system in reader.rows("select scoring, is_folded from base_scoring_systems")
    }
