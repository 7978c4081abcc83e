"""Everything that the report shows of a season."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter

from etl.core.days import end_of_day
from etl.core.ranking import best
from etl.core.records import Row
from etl.read.history import dated_ranking
from etl.read.moves import moves, trades_first
from etl.read.ranking_kinds import KINDS
from etl.read.rankings import (
    FEWEST_FOR_A_COUNTRY,
    AskedDay,
    players_with_words,
    with_ranks,
)
from etl.read.scope import Scope
from etl.read.team_pages import TeamPage, team_pages

# The best names and surnames of all time are those down to this rank.
_LAST_ALL_TIME_RANK = 10


@dataclass(frozen=True)
class LastWeek:
    """How the listed table changed in the last seven days of its history."""

    start: AskedDay
    end: date
    teams: list[Row]


@dataclass(frozen=True)
class SeasonSummary:
    """A stored season in brief, to set beside the others."""

    season: int
    average_score: float
    top_teams: list[Row]  # More than one if they are tied.


@dataclass(frozen=True)
class Report:
    """The rows that the report is made from. Each ranking is in its view's order."""

    scope: Scope
    teams: list[Row]
    divisions: list[Row]
    conferences: list[Row]
    playoff_seeds: list[Row]
    positions: list[Row]
    large_countries: list[Row]  # Ranked by average among themselves.
    small_countries: list[Row]
    players: list[Row]  # One row for each player, with his `teams` and `has_namesake`.
    best_names_of_all_time: list[Row]
    best_surnames_of_all_time: list[Row]  # Best first, each with its `last_rank`.
    team_pages: list[TeamPage]  # In the order of `teams`.
    moves: list[Row]  # The newest day first.
    score_history: list[Row]
    rank_history: list[Row]
    last_week: LastWeek | None  # None unless the history spans two days.
    seasons: list[SeasonSummary]  # Oldest first.


def read_report(scope: Scope) -> Report:
    """Run every query that the report needs, so that laying it out needs no database."""
    teams = scope.select(KINDS["teams"].view).rows
    roster_entries = players_with_words(scope).rows
    countries = scope.select(KINDS["countries"].view).rows
    large_countries = [row for row in countries if row["player_count"] >= FEWEST_FOR_A_COUNTRY]
    small_countries = [row for row in countries if row["player_count"] < FEWEST_FOR_A_COUNTRY]
    rank_history = scope.select("team_rank_history").rows
    all_time = scope.select("all_time_rankings", any_season=True).rows
    return Report(
        scope=scope,
        teams=teams,
        divisions=scope.select(KINDS["divisions"].view).rows,
        conferences=scope.select(KINDS["conferences"].view).rows,
        playoff_seeds=scope.select(KINDS["playoffs"].view).rows,
        positions=scope.select(KINDS["positions"].view).rows,
        large_countries=with_ranks(large_countries, "average_score", "average_rank"),
        small_countries=small_countries,
        players=_mark_namesakes(_one_row_each(roster_entries)),
        best_names_of_all_time=best(all_time, _LAST_ALL_TIME_RANK, itemgetter("score")),
        best_surnames_of_all_time=_best_surnames(all_time),
        team_pages=team_pages(scope, [row["team"] for row in teams], roster_entries),
        moves=_newest_moves_first(scope),
        score_history=scope.select("team_score_history").rows,
        rank_history=rank_history,
        last_week=_last_week(scope, rank_history),
        seasons=_season_summaries(scope),
    )


def _one_row_each(roster_entries: list[Row]) -> list[Row]:
    """One row for each player, with a list of the `teams` that he was on."""
    players: dict[int, Row] = {}
    for entry in roster_entries:
        player = players.setdefault(entry["player_id"], entry | {"teams": []})
        player["teams"].append(entry["team"])
    return list(players.values())


def _mark_namesakes(players: list[Row]) -> list[Row]:
    """Add `has_namesake`: whether another player has the same name, team and position."""
    description = itemgetter("full_name", "team", "position_code")
    counts = Counter(description(player) for player in players)
    return [player | {"has_namesake": counts[description(player)] > 1} for player in players]


def _best_surnames(players: list[Row]) -> list[Row]:
    leaders = best(players, _LAST_ALL_TIME_RANK, itemgetter("last_score"))
    ranked = with_ranks(leaders, "last_score", "last_rank")
    return sorted(ranked, key=itemgetter("last_rank", "last_name", "first_name"))


def _newest_moves_first(scope: Scope) -> list[Row]:
    """The days run backwards, but within each the trades still come first."""
    oldest_first = trades_first(moves(scope).rows)
    return sorted(oldest_first, key=lambda move: move["observed_at"].date(), reverse=True)


def _last_week(scope: Scope, rank_history: list[Row]) -> LastWeek | None:
    if not rank_history:
        return None
    first_day = rank_history[0]["as_of"]
    last_day = rank_history[-1]["as_of"]
    if first_day == last_day:
        return None
    start = end_of_day(last_day - timedelta(weeks=1))
    week = dated_ranking(scope, by=None, as_of=last_day, since=start)
    assert week.since, "A ranking since a day says which load it is compared with."
    return LastWeek(week.since, last_day, week.rows)


def _season_summaries(scope: Scope) -> list[SeasonSummary]:
    standings = scope.select(KINDS["teams"].view, any_season=True).rows
    ranked = [team for team in standings if team["league_rank"]]
    summaries = []
    for season, rows in groupby(ranked, itemgetter("season")):
        teams = list(rows)
        total_score = sum(team["total_score"] for team in teams)
        player_count = sum(team["player_count"] for team in teams)
        top_teams = [team for team in teams if team["league_rank"] == 1]
        summaries.append(SeasonSummary(season, total_score / player_count, top_teams))
    return summaries
