"""Finds the words that a rack can spell, by arithmetic on bitmaps with one bit for each word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import accumulate, compress
from operator import and_, or_

from etl.scoring.tiles import WORD_LENGTHS

BLANK = "?"
_WIDTH = max(WORD_LENGTHS)
_GROUP = 3  # Tiles whose results are cached together.
_GROUPS_KEPT = 160  # Each cached result is one bit for every word.
_TRUTHS = bytes.maketrans(b"01", b"\0\1")


class RackIndex:
    """Searches keep the order of `words`: the first word is the highest bit."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._everything = (1 << len(words)) - 1
        self._needs = _words_by_need(words) if words else {}
        # Racks often agree in how many they hold of a few tiles, so that work is kept.
        tiles = "".join(self._needs)
        self._groups = [tiles[start : start + _GROUP] for start in range(0, len(tiles), _GROUP)]
        self._within = lru_cache(_GROUPS_KEPT)(partial(_within, self._everything, self._needs))

    def playable(self, rack: str) -> list[str]:
        found = self._playable(rack)
        bits = f"{found:0{len(self._words)}b}".encode()
        if found.bit_count() * 8 > len(bits):  # With so many, a walk over every word is quicker.
            return list(compress(self._words, bits.translate(_TRUTHS)))
        # A word's index is the number of zeros before its bit, plus the number of ones.
        zeros_before = accumulate(map(len, bits.split(b"1")[:-1]))
        return [self._words[zeros + ones] for ones, zeros in enumerate(zeros_before)]

    def lazily_playable(self, rack: str) -> Iterator[str]:
        """For many racks with no blanks, and a caller who stops after the first few words."""
        # The last tiles go first: they rule out the best words, which makes the bitmap shorter.
        within = [self._within(group, *map(rack.count, group)) for group in self._groups[::-1]]
        found = reduce(and_, within) if within else 0
        while bit := found.bit_length():
            yield self._words[-bit]
            found ^= 1 << (bit - 1)

    def _playable(self, rack: str) -> int:
        held = Counter(rack)
        # lacking[n] is the words for which the rack lacks more than n tiles.
        lacking = [0] * (min(held[BLANK], _WIDTH) + 1)
        for tile, needs in self._needs.items():
            for words in needs[held[tile] : held[tile] + len(lacking)]:
                _count(lacking, words)
        return self._everything ^ lacking[-1]


def _within(words: int, needs: dict[str, list[int]], tiles: str, *held: int) -> int:
    """Those of the words that need no more of any of these tiles than is held."""
    pairs = zip(tiles, held, strict=True)
    return words ^ reduce(or_, (needs[tile][n] for tile, n in pairs if n < len(needs[tile])), 0)


def within_reach(words: Sequence[str], rack: str) -> list[str]:
    """A quick first cut, for a single search: the words with few enough letters not on the rack.

    >>> within_reach(["AT", "TATA", "TAX", "ZAX"], "AT?")
    ['AT', 'TAX']
    """
    short = [word for word in words if len(word) <= len(rack)]
    strangers = "\n".join(short).translate(dict.fromkeys(map(ord, rack))).split("\n")
    blanks = rack.count(BLANK)
    return [word for word, rest in zip(short, strangers, strict=False) if len(rest) <= blanks]


def _words_by_need(words: Sequence[str]) -> dict[str, list[int]]:
    """For each tile, a list in which item n is the words that need more than n of it.

    The words are laid out as a grid and read a column at a time, one bit of the characters' codes
    at a time, so that no Python loop runs over them.
    """
    grid = (f"%-{_WIDTH}s" * len(words)) % tuple(words)
    tiles = _distinct(grid)
    codes = {tile: code for code, tile in enumerate(tiles, 1)}
    to_digits = [
        {ord(" "): "0"} | {ord(tile): str(code >> bit & 1) for tile, code in codes.items()}
        for bit in range(len(tiles).bit_length())
    ]
    needs: dict[str, list[int]] = {tile: [0] for tile in tiles}
    for column in (grid[index::_WIDTH] for index in range(_WIDTH)):
        planes = [int(column.translate(table), 2) for table in to_digits]
        for tile, code in codes.items():
            here = -1
            for bit, plane in enumerate(planes):
                here &= plane if code >> bit & 1 else ~plane
            _count(needs[tile], here)
            if needs[tile][-1]:
                needs[tile].append(0)
    return {tile: counts[:-1] for tile, counts in needs.items()}


def _distinct(grid: str) -> list[str]:
    if grid.isascii():  # A few scans in C beat hashing millions of characters.
        return [chr(code) for code in range(33, 128) if chr(code) in grid]
    return sorted(set(grid) - {" "})


def _count(more_than: list[int], words: int) -> None:
    """Add one for each of `words`, where `more_than[n]` is the words counted more than n times."""
    for n in range(len(more_than) - 1, 0, -1):
        more_than[n] |= more_than[n - 1] & words
    more_than[0] |= words
