"""The stored word list and scoring systems, for callers that have only the settings."""

import json

import sqlalchemy as sa

from etl.core.errors import NoDataError
from etl.core.records import WordListOrigin
from etl.core.settings import DatabaseSettings
from etl.db import queries
from etl.db.location import location_of
from etl.db.models import LegalWord, WordList
from etl.read.database import open_reader
from etl.scoring.tiles import Tiles


def stored_origin(settings: DatabaseSettings) -> WordListOrigin | None:
    with open_reader(location_of(settings)) as reader:
        stored = queries.stored_list(reader.connection)
    return stored.origin if stored else None


def stored_words(settings: DatabaseSettings) -> tuple[list[str], dict[str, int]]:
    """The legal words and their tiles' values, which every revision keeps alike."""
    location = location_of(settings)
    with open_reader(location, any_revision=True, filled_by="run words") as reader:
        connection = reader.connection
        points = connection.scalar(sa.select(WordList.tile_points))
        # As one text, because a row for each word takes longer than the rest of `rack`.
        text = connection.scalar(sa.select(sa.func.aggregate_strings(LegalWord.word, " ")))
    if points is None:
        raise NoDataError(
            f"The database {location} has no word list. `nhl-scrabble-etl run words` loads one."
        )
    return (text or "").split(), json.loads(points)


def stored_systems(settings: DatabaseSettings) -> dict[str, Tiles]:
    with open_reader(location_of(settings), any_revision=True) as reader:
        return queries.stored_systems(reader.connection)


def stored_source(settings: DatabaseSettings) -> str:
    """Where the stored list came from. Unlike `stored_origin`, this is quick at every revision."""
    with open_reader(location_of(settings), any_revision=True) as reader:
        return reader.connection.scalar(sa.select(WordList.source)) or ""
