"""The words in a player's name."""

from collections.abc import Mapping
from typing import NamedTuple

from etl.scoring.denied import is_denied
from etl.scoring.rack import RackIndex
from etl.scoring.tiles import Tiles


class NameWords(NamedTuple):
    first_is_word: bool
    last_is_word: bool
    best_word: str | None
    best_word_score: int | None


class WordFinder:
    """`scores` holds the legal words, spelled with `tiles`, in alphabetical order."""

    def __init__(self, scores: Mapping[str, int], tiles: Tiles) -> None:
        self._scores = scores
        self._tiles = tiles
        self._index = RackIndex(sorted(scores, key=scores.__getitem__, reverse=True))

    def words_in(self, first_name: str, last_name: str) -> NameWords:
        first, last = self._tiles.spell(first_name), self._tiles.spell(last_name)
        playable = self._index.lazily_playable(first + last)
        best = next((word for word in playable if not is_denied(word)), None)
        score = None if best is None else self._scores[best]
        return NameWords(first in self._scores, last in self._scores, best, score)
