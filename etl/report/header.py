"""The top of the page: the best name, the best team by each measure, and any warnings."""

from dataclasses import dataclass
from operator import itemgetter

from etl.core.lineups import LINEUP_IN_WORDS
from etl.core.records import Row
from etl.report.parts import Rack, best_by, rack, teams_without_rosters
from etl.report.queries import Report
from etl.show.notes import gap_list, stale_note

# When more teams than this are tied, they are given by their codes.
_MOST_TEAMS_NAMED = 3
# Two teams are joined by "and", and more by commas.
_A_PAIR = 2
# The column, title and meaning of each measure.
_MEASURES = [
    ("total_score", "Highest total", "All the names on its roster"),
    ("lineup_score", "Best line-up", f"Its best {LINEUP_IN_WORDS}"),
    ("average_score", "Highest average", "The total divided by its players"),
]


@dataclass(frozen=True)
class BestTeams:
    """The team that leads by one measure, or the teams that are tied for that."""

    title: str
    meaning: str
    teams: list[str]
    score: float

    @property
    def is_tied(self) -> bool:
        return len(self.teams) > 1

    @property
    def has_room_for_names(self) -> bool:
        return len(self.teams) <= _MOST_TEAMS_NAMED

    @property
    def separator(self) -> str:
        return " and " if len(self.teams) == _A_PAIR else ", "


@dataclass(frozen=True)
class Header:
    best_name: Rack
    best_score: int
    players_with_best_score: int
    stale_note: str | None
    gaps: str
    missing_team_names: list[str]  # Of the teams whose roster is missing.
    best_teams: list[BestTeams]
    player_count: int
    team_count: int
    ranked_team_count: int


def build_header(report: Report) -> Header:
    best_players = best_by([player.row for player in report.players], itemgetter("score"))
    missing_teams = teams_without_rosters(report.teams)
    return Header(
        best_name=rack(best_players[0]["full_name"], report.scope.tiles),
        best_score=best_players[0]["score"],
        players_with_best_score=len(best_players),
        stale_note=stale_note(report.scope),
        gaps=gap_list(report.scope),
        missing_team_names=[team["team_name"] for team in missing_teams],
        best_teams=[_best_teams(report.teams, *measure) for measure in _MEASURES],
        player_count=len(report.players),
        team_count=len(report.teams),
        ranked_team_count=len(report.teams) - len(missing_teams),
    )


def _best_teams(teams: list[Row], column: str, title: str, meaning: str) -> BestTeams:
    leaders = best_by(teams, itemgetter(column))
    return BestTeams(title, meaning, [team["team"] for team in leaders], leaders[0][column])
