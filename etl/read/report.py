"""Everything that the report shows of a season."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from etl.core.records import Row, StoredList
from etl.core.seasons import label
from etl.db.queries import stored_list
from etl.read.history import table_on, with_changes
from etl.read.moves import moves, trades_first
from etl.read.rankings import VIEWS, in_order, players_with_words, with_ranks
from etl.read.scope import Scope
from etl.read.team_pages import TeamPage, team_pages

FEWEST_FOR_A_COUNTRY = 5  # Or one player puts his country first by average.


@dataclass(frozen=True)
class LastWeek:
    """How the listed table changed in the last seven days of its history."""

    start: date
    end: date
    teams: list[Row]


@dataclass(frozen=True)
class Report:
    scope: Scope
    rankings: dict[str, list[Row]]  # By kind.
    people: list[Row]  # One for each player, with his `teams`.
    pages: list[TeamPage]
    moves: list[Row]  # The newest day first.
    score_history: list[Row]
    rank_history: list[Row]
    last_week: LastWeek | None  # None unless the history spans two days.
    seasons: list[Row]
    word_list: StoredList | None


def read_report(scope: Scope) -> Report:
    rankings = {kind: scope.select(view).rows for kind, view in VIEWS.items() if kind != "players"}
    players = players_with_words(scope).rows
    pages = team_pages(scope, [team["team"] for team in rankings["teams"]], players)
    rankings["teams"] = [_with_counts(page) for page in pages]
    large = [row for row in rankings["countries"] if row["player_count"] >= FEWEST_FOR_A_COUNTRY]
    rankings["large_countries"] = with_ranks(large, "average_score", "average_rank")
    best_ever = scope.select("all_time_rankings", any_season=True, league_rank=set(range(1, 11)))
    rankings["all_time"] = best_ever.rows
    every_move = trades_first(moves(scope).rows)
    rank_history = scope.select("team_rank_history").rows
    return Report(
        scope=scope,
        rankings=rankings,
        people=_people(players),
        pages=pages,
        moves=sorted(every_move, key=lambda move: move["observed_at"].date(), reverse=True),
        score_history=scope.select("team_score_history").rows,
        rank_history=rank_history,
        last_week=_last_week(scope, rank_history),
        seasons=_seasons(scope),
        word_list=stored_list(scope.reader.connection),
    )


def _with_counts(page: TeamPage) -> Row:
    return page.standing | {
        "lineup_count": sum(player["is_in_lineup"] for player in page.roster),
        "legal_surnames": sum(bool(player["last_is_word"]) for player in page.roster),
    }


def _last_week(scope: Scope, history: list[Row]) -> LastWeek | None:
    if not history or history[0]["as_of"] == history[-1]["as_of"]:
        return None
    end = history[-1]["as_of"]
    start = max(history[0]["as_of"], end - timedelta(days=7))
    now, then = (in_order(table_on(scope, history, day), "teams", None) for day in (end, start))
    return LastWeek(start, end, with_changes(now.rows, then.rows))


def _people(players: list[Row]) -> list[Row]:
    """One row for each player, however many teams he was on."""
    people: dict[int, Row] = {}
    for row in players:
        people.setdefault(row["player_id"], row | {"teams": []})["teams"].append(row["team"])
    looks = Counter(
        (row["full_name"], row["team"], row["position_code"]) for row in people.values()
    )
    return [
        row | {"has_twin": looks[row["full_name"], row["team"], row["position_code"]] > 1}
        for row in people.values()
    ]


def _seasons(scope: Scope) -> list[Row]:
    rows = [row for row in scope.select(VIEWS["teams"], any_season=True).rows if row["league_rank"]]
    seasons = []
    for season, group in groupby(rows, lambda row: row["season"]):
        teams = list(group)
        points, players = (sum(t[key] for t in teams) for key in ("total_score", "player_count"))
        leaders = [team for team in teams if team["league_rank"] == 1]
        seasons.append(
            {"season": season, "label": label(season), "average": points / players, "top": leaders}
        )
    return seasons
