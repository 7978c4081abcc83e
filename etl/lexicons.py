"""Finds the word list that the settings name: a local file, or else the stored one."""

from contextlib import suppress
from pathlib import Path

from etl.errors import NoDataError
from etl.extract.files import read_file
from etl.extract.words.reading import read_word_list
from etl.extract.words.request import words_request
from etl.extract.words.source import WORD_LIST_LIMIT, is_file
from etl.records import ReadingOptions, WordListOrigin
from etl.rules.words import reading_options
from etl.scoring.tile_sets import DEFAULT_TILE_SET, TILE_SETS
from etl.scoring.tiles import Tiles
from etl.settings import DEFAULT_DATABASE, Settings


def find_words(settings: Settings) -> tuple[list[str], dict[str, int]]:
    """The legal words and the tiles' values. Raises LookupError if there is no list."""
    request = words_request(settings)
    points = request.tiles[1] if request.tiles else None
    if not request.remembered_as or not is_file(request.remembered_as):
        from etl.read.words import stored_words  # `etl.scrabble` imports no database library.

        words, stored_points = stored_words(settings)
        return words, points or stored_points
    file = Path(request.remembered_as)
    if not file.exists():
        raise NoDataError(
            f"The word list {file} does not exist. Correct ETL_WORDS_SOURCE or --words-source, "
            "or leave it out to use the list that `run words` loads."
        )
    loaded = _as_loaded(settings, file)
    points = points or (loaded.tile_points if loaded else TILE_SETS[DEFAULT_TILE_SET])
    options = reading_options(request.options, loaded.options if loaded else ReadingOptions())
    data = read_file(file, WORD_LIST_LIMIT)
    return read_word_list(data, str(file), Tiles(points), options).words, points


def _as_loaded(settings: Settings, file: Path) -> WordListOrigin | None:
    """How this file was read, if it is the database's list."""
    if settings.database_url or Path(DEFAULT_DATABASE).exists():
        from etl.read.words import stored_origin

        with suppress(NoDataError):
            origin = stored_origin(settings)
            return origin if origin and origin.source == str(file) else None
    return None
