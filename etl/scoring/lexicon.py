"""A word list with its tile values: what is legal, what it scores and what a rack can spell."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from operator import itemgetter
from string import ascii_letters

from etl.scoring.rack import BLANK, RackIndex
from etl.scoring.tile_sets import DEFAULT_TILE_SET, TILE_SETS
from etl.scoring.tiles import WORD_LENGTHS, Tiles

RACK_LIMIT = 100

# A rack in a game, and a tile on the board. Most words are longer, and need no look.
_SHORT_RACK = 8
_CHUNK_CHARACTERS = 65_536  # How much of a long line is held at a time.
# A table for `bytes.translate`: each English letter to upper case, and any other byte to a space.
_LETTERS_ONLY = bytes(
    code if chr(code) in ascii_letters else ord(" ") for code in range(256)
).upper()


class Lexicon:
    """The legal words among `words`: those of 2 to 15 tiles, in upper case.

    >>> lexicon = Lexicon(["at", "cat", "café", "zap"])
    >>> lexicon.legal_tile_words("TAC?")
    ['AT', 'CAT']
    >>> lexicon.highest_value_word(["CAT", "CAFE", "QQ"])
    'CAFE'
    """

    def __init__(
        self, words: Iterable[str], letter_values: Mapping[str, int] | None = None
    ) -> None:
        if letter_values is None:
            letter_values = TILE_SETS[DEFAULT_TILE_SET]
        self._tiles = Tiles(letter_values)
        one_line_entries = [word.strip().replace("\n", " ") for word in words]
        spelled = self._tiles.spell_words(one_line_entries)
        legal = sorted(word for word in spelled if word.isalpha() and len(word) in WORD_LENGTHS)
        self._scores = dict(zip(legal, self._tiles.totals(legal), strict=True))

    @staticmethod
    def tokenize_words(file: Iterable[str]) -> Iterator[str]:
        """Lazily yield each run of English letters in a text file or in lines, upper-cased.

        >>> list(Lexicon.tokenize_words(["It's 9 o'clock", "now"]))
        ['IT', 'S', 'O', 'CLOCK', 'NOW']
        """
        if readline := getattr(file, "readline", None):
            chunks = iter(partial(readline, _CHUNK_CHARACTERS), "")  # Until the file ends.
            for words in words_by_chunk(chunks):
                yield from words
        else:
            lines = [file] if isinstance(file, str) else file
            for line in lines:
                yield from _letters_only(line).split()

    def legal_words(self, words: Iterable[str]) -> Iterator[str]:
        """Lazily yield the legal words. Lower case is not legal."""
        return filter(self._scores.__contains__, words)

    def word_score(self, word: str) -> int:
        """The word's tile total, or 0 if it is not legal."""
        return self._scores.get(word, 0)

    def highest_value_word(self, words: Iterable[str]) -> str:
        """The first of the highest-scoring words. Raises ValueError if there are no words."""
        best = max(words, key=self.word_score, default=None)
        if best is None:
            raise ValueError("there are no words to choose from")
        return best

    def legal_tile_words(self, tiles: Iterable[str]) -> list[str]:
        """The words that the tiles can spell, sorted. `?` is a blank."""
        return self._playable(spell_rack(tiles, self._tiles))

    def plays(self, tiles: Iterable[str]) -> list[tuple[str, int]]:
        """The words that the tiles can spell with their scores, best first. A blank is worth 0.

        >>> Lexicon(["at", "zap"]).plays("ATP?")
        [('ZAP', 4), ('AT', 2)]
        """
        rack = spell_rack(tiles, self._tiles)
        held = Counter(rack)
        scores = {word: self._score_without_blanks(word, held) for word in self._playable(rack)}
        return sorted(scores.items(), key=itemgetter(1), reverse=True)

    def tally(self, words: Iterable[str]) -> tuple[int, int]:
        """How many of the words are legal, and their total score."""
        scores = list(map(self._scores.get, words))
        illegal_count = scores.count(None)
        return len(scores) - illegal_count, sum(filter(None, scores))

    def _score_without_blanks(self, word: str, held: Counter[str]) -> int:
        from_rack = Counter(word) & held
        return self._tiles.total("".join(from_rack.elements()))

    def _playable(self, rack: str) -> list[str]:
        short_words, all_words = self._indexes
        index = short_words if len(rack) <= _SHORT_RACK else all_words
        return index.playable(rack)

    @cached_property
    def _indexes(self) -> tuple[RackIndex, RackIndex]:
        """An index of the short words, and one of all the words.

        Both are made at once, so that only the first search is slow, whatever racks follow.
        """
        short_words = [word for word in self._scores if len(word) <= _SHORT_RACK]
        return RackIndex(short_words), RackIndex(list(self._scores))


def spell_rack(rack: Iterable[str], tiles: Tiles) -> str:
    """The rack's tiles and blanks. Raises ValueError if it is too long or holds anything else."""
    without_commas = "".join(rack).replace(",", "")
    typed = "".join(without_commas.split())
    if len(typed) > RACK_LIMIT:
        raise ValueError(f"a rack holds at most {RACK_LIMIT} tiles, not {len(typed)}")
    (letters,) = tiles.spell_words([typed.replace(BLANK, "")])
    if letters and not letters.isalpha():
        raise ValueError(f"a rack holds letters, and {BLANK} for a blank, not {typed!r}")
    return letters + BLANK * typed.count(BLANK)


def words_by_chunk(chunks: Iterable[str], longest: int | None = None) -> Iterator[list[str]]:
    """The upper-cased runs of English letters in each chunk of a text, joined across the cuts.

    A run longer than `longest` may be shortened, to no less than that, which bounds the memory.
    """
    unfinished = ""  # The letters at the end of a chunk, which the next may continue.
    for chunk in chunks:
        text = unfinished[:longest] + _letters_only(chunk)
        finished, _, unfinished = text.rpartition(" ")
        yield finished.split()
    yield unfinished.split()


def _letters_only(text: str) -> str:
    """The text in upper case, with a space for each character that is not an English letter."""
    return text.encode("ascii", "replace").translate(_LETTERS_ONLY).decode()
