"""Finds the words that a rack can spell, by arithmetic on bitmaps with one bit for each word.

A bitmap is an int that stands for a set of words. So `a | b` is a union, `a & b` an intersection,
and `a ^ b` takes b out of an a that holds it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import accumulate, compress
from operator import and_, or_

from etl.scoring.tiles import WORD_LENGTHS

Bitmap = int
# For each tile, a list in which item n is the words that need more than n of it.
Needs = dict[str, list[Bitmap]]

BLANK = "?"

_LONGEST_WORD = max(WORD_LENGTHS)
_TILES_IN_A_GROUP = 3  # Tiles whose results are cached together.
_RESULTS_CACHED = 160  # Each cached result is one bit for every word.
_DENSE_ONE_IN = 8  # If more than one word in so many is found, a walk over them all is quicker.
_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_EVERY_BIT = -1
_ASCII_AFTER_SPACE = range(33, 128)


class RackIndex:
    """An index of words by the tiles that they need.

    Searches keep the order of `words`: the first word is the highest bit.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._all_words: Bitmap = (1 << len(words)) - 1
        self._needs = _words_by_need(words) if words else {}
        # Racks often agree in how many they hold of a few tiles, so that work is kept.
        tiles = "".join(self._needs)
        starts = range(0, len(tiles), _TILES_IN_A_GROUP)
        # The last tiles go first: they rule out the best words, which makes the bitmap shorter.
        self._groups = [tiles[start : start + _TILES_IN_A_GROUP] for start in reversed(starts)]
        words_within = partial(_words_within, self._all_words, self._needs)
        self._cached_words_within = lru_cache(_RESULTS_CACHED)(words_within)

    def playable(self, rack: str) -> list[str]:
        """Every word that the rack can spell, with its blanks."""
        found = self._playable_bitmap(rack)
        digits = f"{found:0{len(self._words)}b}".encode()  # A 0 or a 1 for each word, in order.
        if found.bit_count() * _DENSE_ONE_IN > len(digits):
            return list(compress(self._words, digits.translate(_DIGITS_TO_FLAGS)))
        # A word's index is the number of zeros before its digit, plus the number of ones.
        zeros_before_each_one = digits.split(b"1")[:-1]
        zeros_so_far = accumulate(map(len, zeros_before_each_one))
        return [self._words[zeros + ones] for ones, zeros in enumerate(zeros_so_far)]

    def lazily_playable(self, rack: str) -> Iterator[str]:
        """Yield the words that a rack with no blanks can spell.

        It suits a caller who has many racks, and stops after the first few words of each.
        """
        if not self._groups:
            return
        allowed_by_group = [
            self._cached_words_within(group, *map(rack.count, group)) for group in self._groups
        ]
        found = reduce(and_, allowed_by_group)
        while found:
            highest_bit = found.bit_length()  # Counted from 1, which is the last word.
            yield self._words[-highest_bit]
            found ^= 1 << (highest_bit - 1)

    def _playable_bitmap(self, rack: str) -> Bitmap:
        held = Counter(rack)
        blanks = min(held[BLANK], _LONGEST_WORD)
        # lacking[n] is the words for which the rack lacks more than n tiles.
        lacking = [0] * (blanks + 1)
        for tile, needs in self._needs.items():
            # A word is counted once for each of this tile that it needs beyond those held.
            for words in needs[held[tile] : held[tile] + len(lacking)]:
                _count_once_more(lacking, words)
        return self._all_words ^ lacking[blanks]


def within_reach(words: Sequence[str], rack: str) -> list[str]:
    """A quick first cut, for a single search: the words with few enough letters not on the rack.

    >>> within_reach(["AT", "TATA", "TAX", "ZAX"], "AT?")
    ['AT', 'TAX']
    """
    short = [word for word in words if len(word) <= len(rack)]
    delete_held = dict.fromkeys(map(ord, rack))
    # One call for all the words is much quicker than one for each.
    not_held = "\n".join(short).translate(delete_held).split("\n")
    blanks = rack.count(BLANK)
    return [word for word, letters in zip(short, not_held, strict=False) if len(letters) <= blanks]


def _words_within(words: Bitmap, needs: Needs, tiles: str, *held: int) -> Bitmap:
    """Those of the words that need no more of any of these tiles than is held."""
    needing_more = (
        needs[tile][count]
        for tile, count in zip(tiles, held, strict=True)
        if count < len(needs[tile])
    )
    return words ^ reduce(or_, needing_more, 0)


def _words_by_need(words: Sequence[str]) -> Needs:
    """Which words need how many of each tile, found with no Python loop over the words.

    The words are laid out as a grid, one to a row, and read a column at a time. Each tile has a
    number, and a column becomes one bitmap for each bit of those numbers: a bit plane.
    """
    padded_word = f"%-{_LONGEST_WORD}s"
    grid = (padded_word * len(words)) % tuple(words)
    tiles = _tiles_in(grid)
    numbers = {tile: number for number, tile in enumerate(tiles, 1)}  # The padding is 0.
    digit_tables = [_digit_table(numbers, bit) for bit in range(len(tiles).bit_length())]
    needs: Needs = {tile: [0] for tile in tiles}  # Each list ends in an empty bitmap, to grow into.
    for position in range(_LONGEST_WORD):
        column = grid[position::_LONGEST_WORD]
        planes = [int(column.translate(table), 2) for table in digit_tables]
        for tile, number in numbers.items():
            _count_once_more(needs[tile], _words_with_number(number, planes))
            if needs[tile][-1]:
                needs[tile].append(0)
    return {tile: bitmaps[:-1] for tile, bitmaps in needs.items()}


def _tiles_in(grid: str) -> list[str]:
    if grid.isascii():  # A few scans in C beat hashing millions of characters.
        return [chr(code) for code in _ASCII_AFTER_SPACE if chr(code) in grid]
    return sorted(set(grid) - {" "})


def _digit_table(numbers: dict[str, int], bit: int) -> dict[int, str]:
    """A table for `str.translate` that turns each tile into that bit of its number, as a digit."""
    digits = {ord(tile): str((number >> bit) & 1) for tile, number in numbers.items()}
    return {ord(" "): "0"} | digits


def _words_with_number(number: int, planes: list[Bitmap]) -> Bitmap:
    """The words that have this tile in a column, from that column's bit planes."""
    words = _EVERY_BIT
    for bit, plane in enumerate(planes):
        is_set = (number >> bit) & 1
        words &= plane if is_set else ~plane
    return words


def _count_once_more(more_than: list[Bitmap], words: Bitmap) -> None:
    """Add one for each of `words`, where `more_than[n]` is the words counted more than n times."""
    for n in range(len(more_than) - 1, 0, -1):
        more_than[n] |= more_than[n - 1] & words
    more_than[0] |= words
