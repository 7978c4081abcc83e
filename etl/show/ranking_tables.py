"""The title and the headings of each kind of ranking."""

from typing import NamedTuple


class RankingTable(NamedTuple):
    title: str
    headings: dict[str, str]  # By column.
    why_empty: str = "No rows."


# What a measure adds to the title. A kind's default measure adds nothing.
MEASURE_TITLES = {
    "average": " by average",
    "lineup": " by line-up",
    "change": " by change",
    "first": " by first name",
    "last": " by last name",
    "bag": " from one bag",
}

_GROUP_HEADINGS = {
    "player_count": "Players",
    "total_score": "Total",
    "average_score": "Avg",
    "other_rank": "Avg #",
    "lineup_score": "Line-up",
}
_NAME_HEADINGS = {"first_score": "First", "last_score": "Last", "score": "Score"}

TABLES = {
    "teams": RankingTable(
        title="Teams",
        headings={
            "code_and_name": "Team",
            **_GROUP_HEADINGS,
            "nhl_points": "NHL pts",
            "rank_change": "Climb",
            "score_change": "Change",
        },
    ),
    "divisions": RankingTable(
        title="Divisions",
        headings={
            "division": "Division",
            "conference": "Conference",
            "team_count": "Teams",
            **_GROUP_HEADINGS,
        },
        why_empty="This season had no divisions.",
    ),
    "conferences": RankingTable(
        title="Conferences",
        headings={"conference": "Conference", "team_count": "Teams", **_GROUP_HEADINGS},
        why_empty="This season had no conferences.",
    ),
    "players": RankingTable(
        title="Players",
        headings={
            "full_name": "Player",
            "team": "Team",
            "position_code": "Pos",
            "birth_country": "Born",
            **_NAME_HEADINGS,
        },
    ),
    "playoffs": RankingTable(
        title="Playoffs if names decided",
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
    "countries": RankingTable(
        title="Countries of birth",
        headings={"birth_country": "Country", **_GROUP_HEADINGS},
        why_empty="No birth country is known in this season.",
    ),
    "positions": RankingTable(
        title="Positions",
        headings={"position_code": "Position", **_GROUP_HEADINGS},
    ),
    "all-time": RankingTable(
        title="Players",
        headings={"full_name": "Player", "seasons": "Seasons", **_NAME_HEADINGS},
    ),
    "words": RankingTable(
        title="Words",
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
