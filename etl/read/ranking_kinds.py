"""Each kind of ranking: the view that it reads, what it can be ordered by, and its table."""

from typing import NamedTuple


class Measure(NamedTuple):
    """Something to order a ranking by, which `--by` names."""

    score: str  # The column that is compared.
    rank: str | None = None  # The view's rank by it, if it has one.
    title: str = ""  # What it adds to the table's title.


class RankingKind(NamedTuple):
    title: str
    view: str
    measures: dict[str, Measure]  # The first is the default.
    headings: dict[str, str]  # Of the table on screen, by column.
    why_empty: str = "No rows."


_GROUP_MEASURES = {
    "total": Measure("total_score", "league_rank"),
    "average": Measure("average_score", "average_rank", " by average"),
}
_TEAM_MEASURES = {
    **_GROUP_MEASURES,
    "lineup": Measure("lineup_score", "lineup_rank", " by line-up"),
}
_NAME_MEASURES = {
    "score": Measure("score", "league_rank"),
    "first": Measure("first_score", title=" by first name"),
    "last": Measure("last_score", title=" by last name"),
}

_GROUP_HEADINGS = {
    "player_count": "Players",
    "total_score": "Total",
    "average_score": "Avg",
    "other_rank": "Avg #",
    "lineup_score": "Line-up",
}
_NAME_HEADINGS = {"first_score": "First", "last_score": "Last", "score": "Score"}

KINDS = {
    "teams": RankingKind(
        title="Teams",
        view="season_team_rankings",
        measures={**_TEAM_MEASURES, "change": Measure("score_change", title=" by change")},
        headings={
            "code_and_name": "Team",
            **_GROUP_HEADINGS,
            "nhl_points": "NHL pts",
            "rank_change": "Climb",
            "score_change": "Change",
        },
    ),
    "divisions": RankingKind(
        title="Divisions",
        view="season_division_rankings",
        measures=_TEAM_MEASURES,
        headings={
            "division": "Division",
            "conference": "Conference",
            "team_count": "Teams",
            **_GROUP_HEADINGS,
        },
        why_empty="This season had no divisions.",
    ),
    "conferences": RankingKind(
        title="Conferences",
        view="season_conference_rankings",
        measures=_TEAM_MEASURES,
        headings={"conference": "Conference", "team_count": "Teams", **_GROUP_HEADINGS},
        why_empty="This season had no conferences.",
    ),
    "players": RankingKind(
        title="Players",
        view="season_player_rankings",
        measures=_NAME_MEASURES,
        headings={
            "full_name": "Player",
            "team": "Team",
            "position_code": "Pos",
            "birth_country": "Born",
            **_NAME_HEADINGS,
        },
    ),
    "playoffs": RankingKind(
        title="Playoffs if names decided",
        view="season_playoff_seeds",
        measures={"total": Measure("total_score")},
        headings={
            "conference": "Conference",
            "division": "Division",
            "seed": "Seed",
            "team": "Team",
            "total_score": "Total",
            "away_team": "Opponent",
            "away_seed": "Its seed",
            "away_total_score": "Its total",
        },
        why_empty="Only seasons with two conferences of two divisions have playoff seeds.",
    ),
    "countries": RankingKind(
        title="Countries of birth",
        view="season_country_rankings",
        measures=_GROUP_MEASURES,
        headings={"birth_country": "Country", **_GROUP_HEADINGS},
        why_empty="No birth country is known in this season.",
    ),
    "positions": RankingKind(
        title="Positions",
        view="season_position_rankings",
        measures=_GROUP_MEASURES,
        headings={"position_code": "Position", **_GROUP_HEADINGS},
    ),
    "all-time": RankingKind(
        title="Players",
        view="all_time_rankings",
        measures=_NAME_MEASURES,
        headings={"full_name": "Player", "seasons": "Seasons", **_NAME_HEADINGS},
    ),
    "words": RankingKind(
        title="Words",
        view="season_player_rankings",
        measures={
            "word": Measure("best_word_score"),
            "bag": Measure("bag_score", title=" from one bag"),
            "last": Measure("last_score"),
        },
        headings={
            "full_name": "Player",
            "team": "Team",
            "word": "Best word",
            "best_word_score": "Word",
            "bag_score": "Bag",
            "blanks_needed": "Blanks",
        },
    ),
}
# `words --by last` keeps only the last names that are legal words, and shows no best word.
LEGAL_SURNAME_HEADINGS = {"full_name": "Player", "team": "Team", "last_score": "Last"}
