"""The caches that follow from the scoring systems: name scores and team totals."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import sqlalchemy as sa

from etl.db.models import NameScore
from etl.db.queries import stored_systems
from etl.load.bulk import insert_name_scores
from etl.records import Entries, Row
from etl.rules.lineups import by_role
from etl.scoring.tile_sets import DEFAULT_SYSTEM
from etl.scoring.tiles import Tiles


class Scorer:
    """Scores names under every system, each name once."""

    def __init__(self, systems: Mapping[str, Tiles]) -> None:
        self._scorers = {system: cache(tiles.score) for system, tiles in systems.items()}

    def name_scores(self, names: Iterable[str]) -> dict[str, dict[str, int]]:
        """By system, then by name."""
        ordered = sorted(names)
        return {
            system: dict(zip(ordered, map(score, ordered), strict=True))
            for system, score in self._scorers.items()
        }

    def name_rows(self, names: Iterable[str]) -> Iterator[Row]:
        for system, scores in self.name_scores(names).items():
            yield from ({"scoring": system, "name": name, "score": scores[name]} for name in scores)

    def total_rows(self, season: int, rosters: Mapping[str, Entries]) -> Iterator[Row]:
        for team, entries in rosters.items():
            roles = by_role(entries.values(), lambda entry: entry.position_code)
            for system, score in self._scorers.items():
                total = lineup = 0
                for places, players in roles:
                    scores = [score(entry.first_name) + score(entry.last_name) for entry in players]
                    total += sum(scores)
                    lineup += sum(sorted(scores)[-places:])
                yield {
                    "season": season,
                    "scoring": system,
                    "team": team,
                    "player_count": len(entries),
                    "total_score": total,
                    "lineup_score": lineup,
                }


class ScoredNames:
    """Scores the names that are new, and remembers them from one season to the next."""

    def __init__(self, scorer: Scorer, names: set[str]) -> None:
        self.scorer = scorer
        self._names = names

    @classmethod
    def read(cls, connection: sa.Connection) -> "ScoredNames":
        return cls(Scorer(stored_systems(connection)), scored_names(connection))

    def add(self, connection: sa.Connection, names: set[str]) -> None:
        insert_name_scores(connection, self.scorer.name_scores(names - self._names))
        self._names |= names


def scored_names(connection: sa.Connection) -> set[str]:
    query = sa.select(NameScore.name).where(NameScore.scoring == DEFAULT_SYSTEM)
    return set(connection.scalars(query))
