"""A name played from one standard English bag."""

from collections import Counter
from typing import NamedTuple

from etl.scoring.tile_sets import SYSTEMS

BLANKS = 2
_BY_COUNT = {12: "E", 9: "AI", 8: "O", 6: "NRT", 4: "DLSU", 3: "G", 2: "BCFHMPVWY", 1: "JKQXZ"}
BAG = {letter: count for count, letters in _BY_COUNT.items() for letter in letters}

_TILES = SYSTEMS["scrabble-folded"]


class BagPlay(NamedTuple):
    blanks_needed: int
    bag_score: int | None  # None if the bag has too few blanks.


def play_from_bag(name: str) -> BagPlay:
    """What the name scores when blanks, worth 0, stand in for the letters that the bag lacks.

    >>> play_from_bag("Zaza"), play_from_bag("Kökkök")
    (BagPlay(blanks_needed=1, bag_score=12), BagPlay(blanks_needed=3, bag_score=None))
    """
    blanks = score = 0
    for letter, needed in Counter(_TILES.spell(name)).items():
        drawn = min(needed, BAG.get(letter, 0))
        blanks += needed - drawn
        score += drawn * _TILES.points.get(letter, 0)
    return BagPlay(blanks, score if blanks <= BLANKS else None)
