"""Words and racks, on the configured word list. `python -m etl.scrabble < text` scores a text.

The list is read once, at first use: from `ETL_WORDS_SOURCE` if that is a local file, else from the
database. Nothing is downloaded. For another list, or several, make a `Lexicon`:

>>> Lexicon(["quiz", "quit"]).word_score("QUIZ")
22
"""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from etl.errors import EtlError, NoDataError
from etl.extract import word_source
from etl.extract.files import encoding_by_bom, read_file
from etl.extract.letter_values import read_letter_values
from etl.extract.word_list import read_word_list
from etl.masking import mask, printable
from etl.scoring.lexicon import Lexicon, words_by_chunk
from etl.scoring.tile_sets import DEFAULT_TILE_SET, TILE_SETS
from etl.scoring.tiles import WORD_LENGTHS, Tiles
from etl.settings import DEFAULT_DATABASE

__all__ = [
    "Lexicon",
    "highest_value_word",
    "legal_tile_words",
    "legal_words",
    "tokenize_words",
    "word_score",
]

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


@cache
def _configured() -> Lexicon:
    variables = ("ETL_DATABASE_URL", "ETL_WORDS_SOURCE", "ETL_WORD_TILES")
    return open_lexicon(*map(os.environ.get, variables))


def open_lexicon(database: str | None, source: str | None, tiles: str | None) -> Lexicon:
    """The lexicon that these settings name. Raises LookupError if there is no list."""
    points = read_letter_values(tiles)[1] if tiles else None
    if not source or not word_source.is_file(source):
        return _stored_lexicon(database, points)
    file = Path(word_source.remembered_as(source))
    if not file.exists():
        raise NoDataError(
            f"The word list {file} does not exist. Correct ETL_WORDS_SOURCE or --words-source, "
            "or leave it out to use the list that `run words` loads."
        )
    points = points or _stored_points(database, file) or TILE_SETS[DEFAULT_TILE_SET]
    data = read_file(file, word_source.WORD_LIST_LIMIT)
    return Lexicon(read_word_list(data, str(file), Tiles(points)).words, points)


def _stored_lexicon(database: str | None, points: dict[str, int] | None) -> Lexicon:
    from etl.db.location import locate
    from etl.db.reader import read_database
    from etl.read import words

    with read_database(locate(database), filled_by="run words") as reader:
        if stored := words.word_list(reader):
            return Lexicon(words.legal_words(reader), points or stored[1])
    raise NoDataError(
        f"The database {reader.location} has no word list. `nhl-scrabble-etl run words` loads one."
    )


def _stored_points(database: str | None, file: Path) -> dict[str, int] | None:
    """The tile values that this file was loaded with, if it is the database's list."""
    if not database and not Path(DEFAULT_DATABASE).exists():
        return None
    from etl.db.location import locate
    from etl.db.reader import read_database
    from etl.read import words

    with suppress(NoDataError), read_database(locate(database)) as reader:
        if (stored := words.word_list(reader)) and stored[0] == str(file):
            return stored[1]
    return None


def _main() -> None:
    try:
        lexicon = _configured()
    except EtlError as error:
        print(f"error: {printable(mask(str(error)))}", file=sys.stderr)
        sys.exit(error.exit_code)
    stdin = io.BufferedReader(io.FileIO(sys.stdin.fileno()))
    # Only A to Z matter, and Latin-1 reads those right in any encoding that needs no BOM.
    text = io.TextIOWrapper(stdin, encoding_by_bom(stdin.peek(4)) or "latin-1", "replace")
    count = points = 0
    for words in words_by_chunk(iter(partial(text.read, 1 << 16), ""), max(WORD_LENGTHS) + 1):
        legal, worth = lexicon.tally(words)
        count, points = count + legal, points + worth
    print(f"{count} legal Scrabble words worth {points} points")


if __name__ == "__main__":
    _main()
