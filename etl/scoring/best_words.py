"""The words in a player's name."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from etl.scoring.bag import play_from_bag
from etl.scoring.denied import is_denied
from etl.scoring.rack import RackIndex
from etl.scoring.tiles import Tiles


class WordsInName(NamedTuple):
    first_is_word: bool
    last_is_word: bool
    best_word: str | None
    best_word_score: int | None
    is_anagram: bool
    blanks_needed: int
    bag_score: int | None


class WordFinder:
    """Finds the best word in a name's letters, and whether the names are words themselves.

    `words` are the legal words, spelled with `tiles` and sorted, and `scores` their totals.
    """

    def __init__(self, words: Sequence[str], scores: Sequence[int], tiles: Tiles) -> None:
        self._words = words
        self._tiles = tiles
        self._index = RackIndex(_best_first(words, scores))

    def words_in(self, first_name: str, last_name: str) -> WordsInName:
        first = self._tiles.spell_like_words(first_name)
        last = self._tiles.spell_like_words(last_name)
        playable = self._index.lazily_playable(first + last)
        best = next((word for word in playable if not is_denied(word)), None)
        bag = play_from_bag(first_name + last_name)
        return WordsInName(
            first_is_word=self._is_word(first),
            last_is_word=self._is_word(last),
            best_word=best,
            best_word_score=None if best is None else self._tiles.total(best),
            is_anagram=best is not None and len(best) == len(first + last),
            blanks_needed=bag.blanks_needed,
            bag_score=bag.bag_score,
        )

    def _is_word(self, spelled: str) -> bool:
        place = bisect_left(self._words, spelled)
        return place < len(self._words) and self._words[place] == spelled


def _best_first(words: Sequence[str], scores: Sequence[int]) -> list[str]:
    """The words by falling score, with ties in the order given. Grouping is quicker than a sort."""
    falling_scores = sorted(set(scores), reverse=True)
    by_score: dict[int, list[str]] = {score: [] for score in falling_scores}
    for word, score in zip(words, scores, strict=True):
        by_score[score].append(word)
    return [word for group in by_score.values() for word in group]
