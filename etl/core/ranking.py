"""Ranking as the views do it, for rows that no view ranks: the highest first, and ties share."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def rank_among(score: float, sorted_scores: Sequence[float]) -> int:
    """The score's rank among `sorted_scores`, which go from the lowest to the highest.

    >>> [rank_among(score, [5, 7, 7, 9]) for score in (9, 7, 5)]
    [1, 2, 4]
    """
    higher_scores = len(sorted_scores) - bisect_right(sorted_scores, score)
    return higher_scores + 1


def best(items: Sequence[Item], count: int, score: Callable[[Item], float]) -> list[Item]:
    """The `count` items that score highest, and any tied with the last, in the order given.

    >>> best(["a", "ccc", "bb", "dd"], 2, len)
    ['ccc', 'bb', 'dd']
    """
    scores = sorted(map(score, items))
    return [item for item in items if rank_among(score(item), scores) <= count]
