"""The public scoring API. It never folds accents: a letter with no value is worth 0."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

from etl.models import Player, PlayerScore
from etl.scoring.tile_sets import SYSTEMS
from etl.scoring.tiles import Tiles

log = logging.getLogger(__name__)

SCRABBLE_VALUES: dict[str, int] = dict(SYSTEMS["scrabble"].points)
SCORES = SCRABBLE_VALUES


def score(word: str) -> int:
    """The sum of the letters A to Z, in any case, at their standard values.

    >>> score("O'Reilly"), score("123"), score("Stützle")
    (10, 0, 15)
    """
    return SYSTEMS["scrabble"].score(word)


_cached_score = lru_cache(maxsize=2048)(score)


class ScrabbleScorer:
    """Scores names and players, with the standard values or your own.

    >>> ScrabbleScorer.calculate_score("ALEX")
    11
    >>> ScrabbleScorer({"A": 5, "X": 1}).calculate_score_custom("Alex")
    6
    """

    LETTER_VALUES: ClassVar[dict[str, int]] = SCRABBLE_VALUES
    scrabble_values: dict[str, int] = SCRABBLE_VALUES

    def __init__(self, letter_values: Mapping[str, int] | None = None) -> None:
        points = SCRABBLE_VALUES if letter_values is None else letter_values
        self._tiles = Tiles(points, folds=False)
        self.scrabble_values = self._tiles.points

    @staticmethod
    def calculate_score(name: str) -> int:
        """The score at the standard values, cached."""
        return _cached_score(name)

    def calculate_score_custom(self, name: str) -> int:
        """The score at this scorer's values."""
        return self._tiles.score(name)

    def score_player(
        self,
        player_data: Player | Mapping[str, Any],
        team: str | None = None,
        division: str | None = None,
        conference: str | None = None,
    ) -> PlayerScore:
        """Score a `Player`, or a record from the NHL API, at this scorer's values.

        >>> record = {"firstName": {"default": "Alexander"}, "lastName": {"default": "Ovechkin"}}
        >>> scored = ScrabbleScorer().score_player(record, "WSH")
        >>> scored.first_score, scored.last_score, scored.total
        (17, 20, 37)
        """
        player = player_data if isinstance(player_data, Player) else _player(player_data)
        first, last = player.firstName, player.lastName
        is_standard = self.scrabble_values == SCRABBLE_VALUES
        calculate = self.calculate_score if is_standard else self.calculate_score_custom
        first_score, last_score = calculate(first), calculate(last)
        return PlayerScore(
            first_name=first,
            last_name=last,
            full_name=f"{first} {last}",
            first_score=first_score,
            last_score=last_score,
            full_score=first_score + last_score,
            team=team,
            division=division,
            conference=conference,
            player=player,
        )

    @staticmethod
    def get_cache_info() -> dict[str, int]:
        """`hits`, `misses`, `maxsize` and `currsize` of the cache behind `calculate_score`."""
        return _cached_score.cache_info()._asdict()

    @staticmethod
    def log_cache_stats() -> None:
        """Log the cache's hit rate, calls and fill, at INFO."""
        cache = ScrabbleScorer.get_cache_info()
        calls = cache["hits"] + cache["misses"]
        log.info(
            "Score cache: %.1f%% hit rate over %d calls, %d/%d entries (%.1f%% full)",
            100 * cache["hits"] / max(calls, 1),
            calls,
            cache["currsize"],
            cache["maxsize"],
            100 * cache["currsize"] / cache["maxsize"],
        )

    @staticmethod
    def clear_cache() -> None:
        _cached_score.cache_clear()


def _player(record: Mapping[str, Any]) -> Player:
    return Player(
        id=record.get("id", record.get("playerId")),
        firstName=record["firstName"]["default"],
        lastName=record["lastName"]["default"],
        positionCode=record.get("positionCode"),
    )
