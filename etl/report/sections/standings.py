"""The section that ranks the teams, divisions and conferences by every measure."""

from dataclasses import dataclass

from etl.core.records import Row
from etl.read.team_pages import TeamPage
from etl.report.parts import Place, RankedScore, place_among, short_lineup_size
from etl.report.queries import Report
from etl.show.notes import size_note


@dataclass(frozen=True)
class Figures:
    """The figures of a team or a group of teams. With no players, it has no scores."""

    name: str
    place: Place
    player_count: int
    total: int | None = None
    average: RankedScore | None = None
    lineup: RankedScore | None = None

    @property
    def has_tie(self) -> bool:
        """Whether any of the places that it shows is marked as shared."""
        places = [self.place, *(score.place for score in (self.average, self.lineup) if score)]
        return any(place.rank and place.is_tied for place in places)


@dataclass(frozen=True)
class TeamStanding:
    team: str
    division: str | None
    figures: Figures
    short_lineup_size: int | None
    nhl_points: int | None


@dataclass(frozen=True)
class GroupTable:
    kind: str  # "division" or "conference".
    groups: list[Figures]


@dataclass(frozen=True)
class StandingsSection:
    teams: list[TeamStanding]
    group_tables: list[GroupTable]
    size_note: str
    # This section says why, if the page lacks one of these.
    has_race: bool
    has_playoffs: bool
    has_years: bool

    @property
    def has_nhl_points(self) -> bool:
        return any(team.nhl_points is not None for team in self.teams)

    @property
    def has_short_lineup(self) -> bool:
        return any(team.short_lineup_size for team in self.teams)

    @property
    def has_tie(self) -> bool:
        teams = [team.figures for team in self.teams]
        groups = [figures for table in self.group_tables for figures in table.groups]
        return any(figures.has_tie for figures in teams + groups)


def build_standings(
    report: Report, has_race: bool, has_playoffs: bool, has_years: bool
) -> StandingsSection:
    groups_by_kind = {"division": report.divisions, "conference": report.conferences}
    return StandingsSection(
        teams=[_team_standing(page, report.teams) for page in report.team_pages],
        group_tables=[_group_table(kind, rows) for kind, rows in groups_by_kind.items() if rows],
        size_note=size_note("the average"),
        has_race=has_race,
        has_playoffs=has_playoffs,
        has_years=has_years,
    )


def _team_standing(page: TeamPage, teams: list[Row]) -> TeamStanding:
    team = page.standing
    return TeamStanding(
        team=team["team"],
        division=team["division"],
        figures=_figures(team["team_name"], team, teams),
        short_lineup_size=short_lineup_size(page),
        nhl_points=team["nhl_points"],
    )


def _group_table(kind: str, groups: list[Row]) -> GroupTable:
    return GroupTable(kind, [_figures(group[kind], group, groups) for group in groups])


def _figures(name: str, row: Row, rows: list[Row]) -> Figures:
    place = place_among(rows, row, "league_rank")
    if not row["player_count"]:
        return Figures(name, place, row["player_count"])
    return Figures(
        name=name,
        place=place,
        player_count=row["player_count"],
        total=row["total_score"],
        average=RankedScore(row["average_score"], place_among(rows, row, "average_rank")),
        lineup=RankedScore(row["lineup_score"], place_among(rows, row, "lineup_rank")),
    )
