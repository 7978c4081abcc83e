"""The words in a player's name."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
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
    """`words` are the legal words, spelled with `tiles` and sorted."""

    def __init__(self, words: Sequence[str], tiles: Tiles) -> None:
        self._words = words
        self._tiles = tiles
        by_score = defaultdict[int, list[str]](list)
        for word, score in zip(words, tiles.totals(words), strict=True):
            by_score[score].append(word)
        best_first = chain.from_iterable(map(by_score.pop, sorted(by_score, reverse=True)))
        self._index = RackIndex(list(best_first))

    def words_in(self, first_name: str, last_name: str) -> NameWords:
        first, last = self._tiles.spell(first_name), self._tiles.spell(last_name)
        playable = self._index.lazily_playable(first + last)
        best = next((word for word in playable if not is_denied(word)), None)
        score = None if best is None else self._tiles.total(best)
        return NameWords(self._is_word(first), self._is_word(last), best, score)

    def _is_word(self, tiles: str) -> bool:
        place = bisect_left(self._words, tiles)
        return tiles in self._words[place : place + 1]
