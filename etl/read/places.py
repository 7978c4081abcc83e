"""Ranks, and who shares them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from operator import itemgetter

from etl.core.ranking import rank_among
from etl.core.records import Row


@dataclass(frozen=True)
class Place:
    """A rank, and how many hold it."""

    rank: int | None  # A team whose roster is missing has none.
    holder_count: int = 1

    @property
    def is_tied(self) -> bool:
        return self.holder_count > 1


def places(rows: Sequence[Row], rank_column: str, within: str | None = None) -> list[Place]:
    """Each row's place among the rows, or among those that agree with it in the column `within`.

    >>> rows = [{"player_id": player_id, "rank": 1} for player_id in (7, 7, 8)]
    >>> places(rows[:2], "rank")[0].is_tied, places(rows, "rank")[0].is_tied
    (False, True)
    """
    ranks = [(row[rank_column], row[within] if within else None) for row in rows]
    holders: dict[tuple[int | None, str | None], set[Hashable]] = defaultdict(set)
    for (rank, group), entrant in zip(ranks, _entrants(rows), strict=True):
        if rank is not None:
            holders[rank, group].add(entrant)
    return [Place(rank, len(holders[rank, group])) for rank, group in ranks]


def places_by_score(rows: Sequence[Row], score_column: str) -> list[tuple[Row, Place]]:
    """The rows, best first, each with its place among them. Tied rows keep their order."""
    best_first = sorted(rows, key=itemgetter(score_column), reverse=True)
    found = places(with_ranks(best_first, score_column, "rank"), "rank")
    return list(zip(best_first, found, strict=True))


def with_ranks(rows: Sequence[Row], score_column: str, rank_column: str) -> list[Row]:
    """The rows with a column of ranks by their scores, for a measure that no view ranks by."""
    scores = [row[score_column] for row in rows]
    counted_once = dict(zip(_entrants(rows), scores, strict=True))
    sorted_scores = sorted(score for score in counted_once.values() if score is not None)
    ranks = [None if score is None else rank_among(score, sorted_scores) for score in scores]
    return [row | {rank_column: rank} for row, rank in zip(rows, ranks, strict=True)]


def _entrants(rows: Sequence[Row]) -> list[Hashable]:
    """Whom each row stands for. A player has a row for each of his teams, and any other has one."""
    return [row.get("player_id", number) for number, row in enumerate(rows)]
