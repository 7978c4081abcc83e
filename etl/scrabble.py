"""Words and racks, on the configured word list. `python -m etl.scrabble < text` scores a text.

The list is read once, at first use: from `ETL_WORDS_SOURCE` if that is a local file, else from the
database. Nothing is downloaded. For another list, or several, make a `Lexicon`:

>>> Lexicon(["quiz", "quit"]).word_score("QUIZ")
22
"""

import io
import sys
from collections.abc import Iterable, Iterator
from functools import cache, partial

from etl.errors import EtlError
from etl.extract.text import encoding_by_bom
from etl.lexicons import find_words
from etl.masking import safe
from etl.scoring.lexicon import Lexicon, words_by_chunk
from etl.scoring.tiles import WORD_LENGTHS
from etl.settings import read_settings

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
    return Lexicon(*find_words(read_settings()))


def _main() -> None:
    try:
        lexicon = _configured()
    except EtlError as error:
        print(f"error: {safe(str(error))}", file=sys.stderr)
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
