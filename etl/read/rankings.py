"""A ranking's rows, in the order of one measure."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

import sqlalchemy as sa

from etl.core.errors import NoDataError, SettingError
from etl.core.records import Row
from etl.db.models import NameWords
from etl.db.queries import stored_list
from etl.db.reader import Rows
from etl.read.scope import Scope

VIEWS = {
    "teams": "season_team_rankings",
    "divisions": "season_division_rankings",
    "conferences": "season_conference_rankings",
    "players": "season_player_rankings",
    "playoffs": "season_playoff_seeds",
    "countries": "season_country_rankings",
    "positions": "season_position_rankings",
}
KINDS = [*VIEWS, "all-time", "words"]
WORD_COLUMNS = [column.name for column in NameWords.__table__.c if not column.primary_key]


class Measure(NamedTuple):
    score: str
    rank: str | None = None  # The view's rank by it, if it has one.


_OF_GROUPS = {
    "total": Measure("total_score", "league_rank"),
    "average": Measure("average_score", "average_rank"),
}
_OF_TEAMS = _OF_GROUPS | {"lineup": Measure("lineup_score", "lineup_rank")}
_OF_NAMES = {
    "score": Measure("score", "league_rank"),
    "first": Measure("first_score"),
    "last": Measure("last_score"),
}
# The first of each kind's is its default.
MEASURES = {
    **dict.fromkeys(["teams", "divisions", "conferences"], _OF_TEAMS),
    **dict.fromkeys(["countries", "positions"], _OF_GROUPS),
    **dict.fromkeys(["players", "all-time"], _OF_NAMES),
    "playoffs": {"total": Measure("total_score")},
    "words": {"word": Measure("best_word_score"), "bag": Measure("bag_score")},
}


@dataclass(frozen=True)
class Ranking:
    """Besides `columns`, each row has its `place` by the measure, which no filter changes."""

    kind: str
    by: str
    columns: list[str]
    rows: list[Row]

    def top(self, count: int) -> "Ranking":
        """The best `count` rows, and any that tie with the last of them."""
        if len(self.rows) <= count:
            return self
        cutoff = sorted(map(_place, self.rows))[count - 1]
        return replace(self, rows=[row for row in self.rows if _place(row) <= cutoff])

    def bottom(self, count: int) -> "Ranking":
        """The worst `count` of the rows that have a place, and any that tie with them."""
        placed = [row for row in self.rows if row["place"]]
        cutoff = min(sorted(map(_place, placed))[-count:], default=0)
        return replace(self, rows=[row for row in placed if row["place"] >= cutoff])


def ranking(scope: Scope, kind: str, by: str | None = None) -> Ranking:
    if kind == "all-time":
        found = _all_time(scope, with_parts=by in ("first", "last"))
    elif kind == "words":
        if not stored_list(scope.reader.connection):
            raise NoDataError("No word list is loaded. `nhl-scrabble-etl run words` loads one.")
        found = players_with_words(scope)
    else:
        found = scope.select(VIEWS[kind])
    return in_order(found, kind, by)


def in_order(found: Rows, kind: str, by: str | None) -> Ranking:
    by = by or next(iter(MEASURES[kind]))
    if by not in MEASURES[kind]:
        raise SettingError(
            f"--by {by} does not apply to {kind}. Use {' or '.join(MEASURES[kind])}."
        )
    measure = MEASURES[kind][by]
    places = [row[measure.rank] for row in found.rows] if measure.rank else None
    rows = [
        row | {"place": place}
        for row, place in zip(
            found.rows, places or places_by(found.rows, measure.score), strict=True
        )
    ]
    return Ranking(
        kind, by, found.columns, rows if kind == "playoffs" else sorted(rows, key=_place)
    )


def places_by(rows: list[Row], column: str) -> list[int | None]:
    """As the views rank: ties share a place, and a player with several rows counts once."""
    scores = {row.get("player_id", n): row[column] for n, row in enumerate(rows)}
    best_first = sorted(-score for score in scores.values() if score is not None)
    return [
        None if row[column] is None else bisect_left(best_first, -row[column]) + 1 for row in rows
    ]


def players_with_words(scope: Scope) -> Rows:
    """The season's players, each with the words in his name as that season spells it."""
    players = scope.select(VIEWS["players"])
    words = {
        (row["first_name"], row["last_name"]): row
        for row in scope.reader.rows(sa.select(NameWords.__table__))
    }
    none = dict.fromkeys(WORD_COLUMNS)
    rows = [row | words.get((row["first_name"], row["last_name"]), none) for row in players.rows]
    return Rows(players.columns + WORD_COLUMNS, rows)


def _all_time(scope: Scope, with_parts: bool) -> Rows:
    found = scope.select("all_time_rankings", any_season=True)
    if not with_parts:
        return found
    score = scope.tiles.score
    rows = [
        row | {"first_score": score(row["first_name"]), "last_score": score(row["last_name"])}
        for row in found.rows
    ]
    return Rows([*found.columns, "first_score", "last_score"], rows)


def _place(row: Row) -> float:
    return float(row["place"] or inf)
