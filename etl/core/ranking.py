"""Ranking as the views do it, for rows that no view ranks: the highest first, and ties share."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def rank_by_score(scores: Iterable[float]) -> dict[float | None, int]:
    """
    >>> rank_by_score([5, 7, 7, 9])
    {9: 1, 7: 2, 5: 4}
    """
    ranks: dict[float | None, int] = {}
    for place, score in enumerate(sorted(scores, reverse=True), 1):
        ranks.setdefault(score, place)
    return ranks


def best(items: Sequence[Item], count: int, score: Callable[[Item], float]) -> list[Item]:
    """The `count` items that score highest, and any tied with the last, in the order given.

    >>> best(["a", "ccc", "bb", "dd"], 2, len)
    ['ccc', 'bb', 'dd']
    """
    ranks = rank_by_score(map(score, items))
    return [item for item in items if ranks[score(item)] <= count]
