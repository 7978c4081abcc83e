"""The section that looks across all the stored seasons."""

from dataclasses import dataclass
from operator import itemgetter

from etl.core.ranking import best
from etl.core.records import Row
from etl.core.seasons import ranges
from etl.read.places import Place, places_by_score
from etl.report.parts import PlayerName, tile_sum
from etl.report.queries import Report, SeasonSummary
from etl.report.timelines import FEWEST_POINTS, Timeline, season_averages
from etl.scoring.tiles import Tiles

# The best names and surnames of all time are those down to this rank.
_LAST_RANK_SHOWN = 10


@dataclass(frozen=True)
class AllTimeName:
    place: Place
    name: PlayerName
    first_season: int
    last_season: int
    score: int


@dataclass(frozen=True)
class TopOfSeason:
    season: int
    team_names: dict[str, str]  # By code. There are several if they are tied.
    total: int
    is_this_season: bool  # Only the page's own season has cards to link to.

    @property
    def is_tied(self) -> bool:
        return len(self.team_names) > 1


@dataclass(frozen=True)
class Years:
    stored_seasons: str  # Such as "2000-01 to 2025-26".
    best_names: list[AllTimeName]
    best_surnames: list[AllTimeName]
    averages: Timeline
    first_season: int
    last_season: int
    top_teams: list[TopOfSeason]  # Newest first.


def build_years(report: Report) -> Years | None:
    """The seasons side by side, or None if only one is stored."""
    seasons = report.seasons
    if len(seasons) < FEWEST_POINTS:
        return None
    tiles = report.scope.tiles
    return Years(
        stored_seasons=ranges(report.scope.stored_seasons),
        best_names=_top_ten(report.all_time_players, "score", tiles),
        best_surnames=_top_ten(report.all_time_players, "last_score", tiles),
        averages=season_averages(seasons),
        first_season=seasons[0].season,
        last_season=seasons[-1].season,
        top_teams=[_top_of_season(summary, report.scope.season) for summary in reversed(seasons)],
    )


def _top_ten(players: list[Row], score_column: str, tiles: Tiles) -> list[AllTimeName]:
    leaders = best(players, _LAST_RANK_SHOWN, itemgetter(score_column))
    leaders.sort(key=itemgetter("last_name", "first_name"))
    return [
        AllTimeName(
            place=place,
            name=PlayerName(
                row["first_name"], row["last_name"], tile_sum(row, tiles, score_column)
            ),
            first_season=row["first_season"],
            last_season=row["last_season"],
            score=row[score_column],
        )
        for row, place in places_by_score(leaders, score_column)
    ]


def _top_of_season(summary: SeasonSummary, this_season: int) -> TopOfSeason:
    return TopOfSeason(
        season=summary.season,
        team_names={team["team"]: team["team_name"] for team in summary.top_teams},
        total=summary.top_teams[0]["total_score"],
        is_this_season=summary.season == this_season,
    )
