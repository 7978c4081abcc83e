"""Everything that the report shows of a season."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter

from etl.core.days import end_of_day
from etl.core.records import Row
from etl.read.history import dated_team_ranking
from etl.read.moves import Move, moves
from etl.read.ranking_kinds import KINDS
from etl.read.rankings import (
    AskedDay,
    players_with_words,
)
from etl.read.scope import Scope
from etl.read.team_pages import TeamPage, team_pages


@dataclass(frozen=True)
class SeasonPlayer:
    """A player of the season, once, however many teams he was on."""

    row: Row  # His first in the ranking, with the words in his name.
    teams: list[str]
    has_namesake: bool  # Another player has the same name, team and position.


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
    countries: list[Row]
    players: list[SeasonPlayer]
    all_time_players: list[Row]
    team_pages: list[TeamPage]  # In the order of `teams`.
    moves: list[Move]  # The newest day first.
    score_history: list[Row]
    rank_history: list[Row]
    last_week: LastWeek | None  # None unless the history spans two days.
    seasons: list[SeasonSummary]  # Oldest first.


def read_report(scope: Scope) -> Report:
    """Run every query that the report needs, so that laying it out needs no database."""
    teams = scope.select(KINDS["teams"].view).rows
    roster_entries = players_with_words(scope).rows
    rank_history = scope.select("team_rank_history").rows
    return Report(
        scope=scope,
        teams=teams,
        divisions=scope.select(KINDS["divisions"].view).rows,
        conferences=scope.select(KINDS["conferences"].view).rows,
        playoff_seeds=scope.select(KINDS["playoffs"].view).rows,
        positions=scope.select(KINDS["positions"].view).rows,
        countries=scope.select(KINDS["countries"].view).rows,
        players=_each_player_once(roster_entries),
        all_time_players=scope.select("all_time_rankings", any_season=True).rows,
        team_pages=team_pages(scope, [row["team"] for row in teams], roster_entries),
        moves=_newest_moves_first(scope),
        score_history=scope.select("team_score_history").rows,
        rank_history=rank_history,
        last_week=_last_week(scope, rank_history),
        seasons=_season_summaries(scope),
    )


def _each_player_once(roster_entries: list[Row]) -> list[SeasonPlayer]:
    first_rows: dict[int, Row] = {}
    teams = defaultdict(list)
    for entry in roster_entries:
        first_rows.setdefault(entry["player_id"], entry)
        teams[entry["player_id"]].append(entry["team"])
    description = itemgetter("full_name", "team", "position_code")
    counts = Counter(map(description, first_rows.values()))
    return [
        SeasonPlayer(row, teams[player_id], has_namesake=counts[description(row)] > 1)
        for player_id, row in first_rows.items()
    ]


def _newest_moves_first(scope: Scope) -> list[Move]:
    """The days run backwards, but within each the trades still come first."""
    oldest_first = sorted(moves(scope), key=Move.trades_first)
    return sorted(oldest_first, key=lambda move: move.day, reverse=True)


def _last_week(scope: Scope, rank_history: list[Row]) -> LastWeek | None:
    if not rank_history:
        return None
    first_day = rank_history[0]["as_of"]
    last_day = rank_history[-1]["as_of"]
    if first_day == last_day:
        return None
    start = end_of_day(last_day - timedelta(weeks=1))
    week = dated_team_ranking(scope, by=None, as_of=last_day, since=start)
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
