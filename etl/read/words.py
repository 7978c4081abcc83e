"""The stored word list and scoring systems, for callers that have only the settings."""

import sqlalchemy as sa

from etl.core.errors import NoDataError
from etl.core.records import WordListOrigin
from etl.core.settings import Settings
from etl.db import queries
from etl.db.location import locate
from etl.db.models import LegalWord, WordList
from etl.read.database import existing_database, read_database
from etl.scoring.tiles import Tiles


def stored_origin(settings: Settings) -> WordListOrigin | None:
    with read_database(locate(settings.database_url, settings.schema)) as reader:
        stored = queries.stored_list(reader.connection)
    return stored.origin if stored else None


def stored_words(settings: Settings) -> tuple[list[str], dict[str, int]]:
    """The legal words and their tiles' values, which every revision keeps alike."""
    location = locate(settings.database_url, settings.schema)
    with existing_database(location, filled_by="run words") as connection:
        points = connection.scalar(sa.select(WordList.tile_points))
        # As one text, because a row for each word takes longer than the rest of `rack`.
        text = connection.scalar(sa.select(sa.func.aggregate_strings(LegalWord.word, " ")))
    if points is None:
        raise NoDataError(
            f"The database {location} has no word list. `nhl-scrabble-etl run words` loads one."
        )
    return (text or "").split(), queries.tile_points(points)


def stored_systems(settings: Settings) -> dict[str, Tiles]:
    with existing_database(locate(settings.database_url, settings.schema)) as connection:
        return queries.stored_systems(connection)
