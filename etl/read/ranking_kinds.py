"""Each kind of ranking: the view that it reads, and what it can be ordered by."""

from typing import NamedTuple


class Measure(NamedTuple):
    """Something to order a ranking by, which `--by` names."""

    score: str  # The column that is compared.
    rank: str | None = None  # The view's rank by it, if it has one.


class RankingKind(NamedTuple):
    view: str
    measures: dict[str, Measure]  # The first is the default.
    is_of_players: bool = False


_GROUP_MEASURES = {
    "total": Measure("total_score", "league_rank"),
    "average": Measure("average_score", "average_rank"),
}
_TEAM_MEASURES = {**_GROUP_MEASURES, "lineup": Measure("lineup_score", "lineup_rank")}
_NAME_MEASURES = {
    "score": Measure("score", "league_rank"),
    "first": Measure("first_score"),
    "last": Measure("last_score"),
}
_WORD_MEASURES = {
    "word": Measure("best_word_score"),
    "bag": Measure("bag_score"),
    "last": Measure("last_score"),
}

KINDS = {
    "teams": RankingKind(
        "season_team_rankings", {**_TEAM_MEASURES, "change": Measure("score_change")}
    ),
    "divisions": RankingKind("season_division_rankings", _TEAM_MEASURES),
    "conferences": RankingKind("season_conference_rankings", _TEAM_MEASURES),
    "players": RankingKind("season_player_rankings", _NAME_MEASURES, is_of_players=True),
    "playoffs": RankingKind("season_playoff_seeds", {"total": Measure("total_score")}),
    "countries": RankingKind("season_country_rankings", _GROUP_MEASURES),
    "positions": RankingKind("season_position_rankings", _GROUP_MEASURES),
    "all-time": RankingKind("all_time_rankings", _NAME_MEASURES, is_of_players=True),
    "words": RankingKind("season_player_rankings", _WORD_MEASURES, is_of_players=True),
}
