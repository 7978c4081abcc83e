"""Keeps those of a word list's entries that are legal words, and counts the rest."""

from itertools import filterfalse, groupby, pairwise

from etl.parse.words.account import Reading
from etl.parse.words.shapes import MARKS
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import WORD_LENGTHS, Tiles

_BATCH = 20_000
_SHORTEST = min(WORD_LENGTHS)
_LONGEST = max(WORD_LENGTHS)

# A list may have the odd `yahoo!`, about once in this many entries, and still use no marks.
_ENTRIES_TO_A_STRAY_MARK = 1000
_MARKS_BEYOND_DOUBT = 20  # However long the list is.


def keep_the_legal(entries: list[str], tiles: Tiles, reading: Reading) -> None:
    """Fill in a reading's words. This uses the entries up, so that they are not in memory twice."""
    if _uses_marks(entries):
        entries[:] = [entry.rstrip(MARKS) for entry in entries]
        reading.layout += ", with marks after some words"

    if names := _names(entries, tiles):
        reading.skip("capitalised in a lower-case list", names)
        unwanted = set(names)
        entries[:] = [entry for entry in entries if entry not in unwanted]

    words: list[str] = []
    while batch := entries[:_BATCH]:
        del entries[:_BATCH]
        words += _legal_words(batch, tiles, reading)
    words.sort()

    repeated = [word for previous, word in pairwise(words) if word == previous]
    reading.skip("repeated", repeated)
    reading.words = [word for word, _ in groupby(words)] if repeated else words


def _uses_marks(entries: list[str]) -> bool:
    """Whether more words have a mark after them than the odd `yahoo!` would explain.

    >>> _uses_marks(["QI#", "PUCK", "ZA#"]), _uses_marks(["c++", "puck", "yahoo!"])
    (True, False)
    """
    unmarked = (entry.rstrip(MARKS) for entry in filterfalse(str.isalpha, entries))
    marked = sum(len(word) >= _SHORTEST and word.isalpha() for word in unmarked)
    if marked >= _MARKS_BEYOND_DOUBT:
        return True
    return marked > 1 and marked >= len(entries) / _ENTRIES_TO_A_STRAY_MARK


def _names(entries: list[str], tiles: Tiles) -> list[str]:
    """The names and abbreviations, which capitals mark in a list that is mostly lower case.

    >>> english = Tiles(TILE_SETS["english"])
    >>> _names(["NHL", "puck", "rink"], english), _names(["NHL", "PUCK", "rink"], english)
    (['NHL'], [])
    """
    others = list(filterfalse(str.islower, entries))
    if tiles.points == TILE_SETS["german"]:  # Its nouns have capitals too.
        others = [entry for entry in others if not entry.istitle()]
    is_mostly_lower_case = len(others) < len(entries) / 2
    if not is_mostly_lower_case:
        return []
    # What has no case at all is skipped later, for what it is.
    return [entry for entry in others if entry.lower() != entry.upper()]


def _legal_words(entries: list[str], tiles: Tiles, reading: Reading) -> list[str]:
    words = []
    for entry, word in zip(entries, tiles.spell_words(entries), strict=True):
        if not word.isalpha():
            reading.skip("not all letters", [entry])
        elif len(word) < _SHORTEST:
            reading.skip("too short", [entry])
        elif len(word) > _LONGEST:
            reading.skip("too long", [entry])
        else:
            words.append(word)
    return words
