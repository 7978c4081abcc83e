"""Words and racks, on the configured word list. `python -m etl.scrabble < text` scores a text.

The list is read once, at first use: from `ETL_WORDS_SOURCE` if that is a local file, else from the
database. Nothing is downloaded. For another list, or several, make a `Lexicon`:

>>> Lexicon(["quiz", "quit"]).word_score("QUIZ")
22
"""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from etl.core.errors import EtlError, NoDataError
from etl.core.masking import safe
from etl.core.records import ReadingOptions, WordListOrigin
from etl.core.settings import (
    DEFAULT_DATABASE,
    DatabaseSettings,
    WordsSettings,
    read_database_settings,
    read_words_settings,
    user_path,
)
from etl.extract.files import read_file
from etl.extract.word_lists import is_file, words_request
from etl.parse.words.limits import WORD_LIST_LIMIT
from etl.parse.words.reading import read_word_list
from etl.rules.words import reading_options
from etl.scoring.lexicon import Lexicon, words_by_chunk
from etl.scoring.tile_sets import DEFAULT_TILE_SET, TILE_SETS
from etl.scoring.tiles import WORD_LENGTHS, Tiles

__all__ = [
    "Lexicon",
    "highest_value_word",
    "legal_tile_words",
    "legal_words",
    "tokenize_words",
    "word_score",
]

_CHUNK_CHARACTERS = 65_536  # How much of stdin is held at a time.
_ENCODING_BYTES = 4  # Enough to tell UTF-8, UTF-16 and UTF-32 apart.

tokenize_words = Lexicon.tokenize_words


def legal_words(words: Iterable[str]) -> Iterator[str]:
    """Lazily yield the legal words. Lower case is not legal."""
    return _configured().legal_words(words)


def word_score(word: str) -> int:
    """The word's tile total, or 0 if it is not legal."""
    return _configured().word_score(word)


def highest_value_word(words: Iterable[str]) -> str:
    """The first of the highest-scoring words. Raises ValueError if there are no words."""
    return _configured().highest_value_word(words)


def legal_tile_words(tiles: Iterable[str]) -> list[str]:
    """The words that the tiles can spell, sorted. `?` is a blank."""
    return _configured().legal_tile_words(tiles)


def find_words(
    settings: WordsSettings, database: DatabaseSettings
) -> tuple[list[str], dict[str, int]]:
    """The legal words and the tiles' values. Raises LookupError if there is no list."""
    request = words_request(settings)
    chosen_points = None
    if request.tiles:
        _tiles_name, chosen_points = request.tiles
    if not request.source or not is_file(request.source):
        from etl.read.words import stored_words  # `etl.scrabble` imports no database library.

        words, stored_points = stored_words(database)
        return words, chosen_points or stored_points
    file = user_path(request.source).absolute()
    if not file.exists():
        raise NoDataError(
            f"The word list {file} does not exist. Correct ETL_WORDS_SOURCE or --words-source, "
            "or leave it out to use the list that `run words` loads."
        )
    if loaded := _as_loaded(database, file):
        usual_points, usual_options = loaded.tile_points, loaded.options
    else:
        usual_points, usual_options = TILE_SETS[DEFAULT_TILE_SET], ReadingOptions()
    points = chosen_points or usual_points
    options = reading_options(request.options, usual_options)
    data = read_file(file, WORD_LIST_LIMIT)
    return read_word_list(data, str(file), Tiles(points), options).words, points


def _as_loaded(database: DatabaseSettings, file: Path) -> WordListOrigin | None:
    """How this file was read, if it is the database's list."""
    if database.url or Path(DEFAULT_DATABASE).exists():
        from etl.read.words import stored_origin

        with suppress(NoDataError):
            origin = stored_origin(database)
            if origin and origin.source == str(file):
                return origin
    return None


@cache
def _configured() -> Lexicon:
    return Lexicon(*find_words(read_words_settings({}), read_database_settings({})))


def _main() -> None:
    try:
        lexicon = _configured()
    except EtlError as error:
        print(f"error: {safe(str(error))}", file=sys.stderr)
        sys.exit(error.exit_code)
    total_count = total_points = 0
    # A run of letters that is cut to this length is still too long to be a word.
    too_long = max(WORD_LENGTHS) + 1
    for words in words_by_chunk(_chunks_of_stdin(), too_long):
        count, points = lexicon.tally(words)
        total_count += count
        total_points += points
    print(f"{total_count} legal Scrabble words worth {total_points} points")


def _chunks_of_stdin() -> Iterator[str]:
    stdin = io.BufferedReader(io.FileIO(sys.stdin.fileno()))
    encoding = json.detect_encoding(stdin.peek(_ENCODING_BYTES))
    # Only A to Z matter, so bytes that are not valid in this encoding can be replaced.
    text = io.TextIOWrapper(stdin, encoding, errors="replace")
    while chunk := text.read(_CHUNK_CHARACTERS):
        yield chunk


if __name__ == "__main__":
    _main()
