"""The one scorer: how text becomes tiles, and what those are worth."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, groupby, repeat

from anyascii import anyascii

WORD_LENGTHS = range(2, 16)

_WORDS_IN_A_BATCH = 10_000
_WORD_END = 255  # In a row of bytes of points, the byte that stands between two words.
# Unicode's lower-case, upper-case, title-case and other letters. Modifiers such as ʼ are left out.
_LETTER_CATEGORIES = ("Ll", "Lu", "Lt", "Lo")


def tile_for(letter: str) -> str:
    """The letter in upper case, unless that makes it another letter (ß to SS, ı to I)."""
    lower = _composed(letter).lower()
    upper = lower.upper()
    is_same_letter = upper.lower() == lower
    return _composed(upper if is_same_letter else lower)


class Tiles:
    """Points for each tile. If `folds`, a letter with no tile is played as its plain form.

    >>> Tiles({"A": 1, "Ä": 3}).score("aäá"), Tiles({"A": 1}, folds=False).score("aäá")
    (5, 1)
    """

    def __init__(self, points: Mapping[str, int], folds: bool = True) -> None:
        self.points = {tile_for(letter): value for letter, value in points.items()}
        self.folds = folds
        # In Turkish, the capital of i is İ, and I is the capital of ı.
        is_turkish = {"I", "İ"} <= self.points.keys()
        self._dotted_capitals = str.maketrans("iî", "İİ") if is_turkish else {}
        self._spellings = _Translation(self._spell_letter)
        self._letter_points = cache(lambda letter: self.total(self._spell_letter(letter)))
        self._word_spellings = _Translation(self._spell_word_letter)

    def spell(self, text: str) -> str:
        """The tiles that the text's letters are played with.

        >>> Tiles({}).spell("O'Weiß")
        'OWEISS'
        """
        return _composed(text).translate(self._spellings)

    def spell_like_words(self, name: str) -> str:
        """As `spell`, for a name that is to be compared with the words of a list."""
        return self.spell(_composed(name).translate(self._dotted_capitals))

    def score(self, text: str) -> int:
        """The points of any text. Whatever is not a letter is worth 0."""
        return sum(map(self._letter_points, _composed(text)))

    def total(self, tiles: str) -> int:
        """The points of text that is already spelled."""
        return sum(map(self.points.get, tiles, repeat(0)))  # A letter with no tile is worth 0.

    def totals(self, words: Sequence[str]) -> Iterator[int]:
        """`total` for many words, a batch at a time to bound the memory."""
        starts = range(0, len(words), _WORDS_IN_A_BATCH)
        batches = (words[start : start + _WORDS_IN_A_BATCH] for start in starts)
        return chain.from_iterable(map(self._batch_totals, batches))

    def spell_words(self, entries: Sequence[str]) -> list[str]:
        """Spell one-line entries as words: whatever cannot be a tile stays, as a non-letter.

        >>> Tiles({}).spell_words(["café", "can't", "мир"])
        ['CAFE', "CAN'T", '???']
        """
        if not entries:
            return []
        text = _composed("\n".join(entries))
        return text.translate(self._word_spellings).split("\n")

    def describe(self) -> str:
        """The letters, grouped by their points.

        >>> Tiles({"K": 5, "E": 1, "A": 1}).describe()
        '1 AE, 5 K'
        """
        in_order = sorted(self.points, key=lambda tile: (self.total(tile), tile))
        by_points = groupby(in_order, self.total)
        return ", ".join(f"{points} {''.join(letters)}" for points, letters in by_points)

    def _batch_totals(self, words: Sequence[str]) -> Iterator[int]:
        """Each word's total. Plain words become bytes of points, which add up much faster."""
        text = "\n".join(words)
        points_fit_in_bytes = max(self.points.values(), default=0) < _WORD_END
        if not text.isascii() or not points_fit_in_bytes:
            return map(self.total, words)
        to_points = bytearray(self.points.get(chr(code), 0) for code in range(256))
        to_points[ord("\n")] = _WORD_END
        points_by_word = text.encode().translate(to_points).split(bytes([_WORD_END]))
        return map(sum, points_by_word)

    def _spell_letter(self, character: str) -> str:
        """The tiles for one character of a name: none, one, or several, as SS for ß."""
        if unicodedata.category(character) not in _LETTER_CATEGORIES:
            return ""
        tile = tile_for(character)
        if tile in self.points or not self.folds:
            return tile
        unaccented = unicodedata.normalize("NFD", character)[0].upper()
        if unaccented in self.points:
            return unaccented
        return "".join(filter(str.isalpha, anyascii(character))).upper()

    def _spell_word_letter(self, character: str) -> str:
        """The tiles for one character of a listed word, or a non-letter if it has none."""
        if not character.isalpha():
            return character
        tiles = self._spell_letter(character.translate(self._dotted_capitals))
        # Folding would turn a word of another script into a Latin one that does not exist.
        is_foreign = tiles.isascii() and "LATIN" not in unicodedata.name(character, "")
        return "?" if is_foreign or not tiles else tiles


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


class _Translation(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __init__(self, translate: Callable[[str], str]) -> None:
        self._translate = translate

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._translate(chr(code)))
