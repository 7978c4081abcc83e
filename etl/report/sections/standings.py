"""The section that ranks the teams, divisions and conferences by every measure."""

from dataclasses import dataclass

from etl.core.records import Row
from etl.read.standings import Figures, figures_of
from etl.read.team_pages import TeamPage
from etl.report.queries import Report
from etl.show.notes import size_note


@dataclass(frozen=True)
class GroupTable:
    kind: str  # "division" or "conference".
    groups: list[tuple[str, Figures]]  # Each with its name.


@dataclass(frozen=True)
class StandingsSection:
    teams: list[TeamPage]
    group_tables: list[GroupTable]
    size_note: str
    # This section says why, if the page lacks one of these.
    has_race: bool
    has_playoffs: bool
    has_years: bool

    @property
    def has_nhl_points(self) -> bool:
        return any(team.standing.nhl_points is not None for team in self.teams)

    @property
    def has_short_lineup(self) -> bool:
        return any(team.short_lineup_size for team in self.teams)

    @property
    def has_tie(self) -> bool:
        teams = [team.standing.figures for team in self.teams]
        groups = [figures for table in self.group_tables for _, figures in table.groups]
        return any(figures.has_tie for figures in teams + groups)


def build_standings(
    report: Report, has_race: bool, has_playoffs: bool, has_years: bool
) -> StandingsSection:
    groups_by_kind = {"division": report.divisions, "conference": report.conferences}
    return StandingsSection(
        teams=report.team_pages,
        group_tables=[_group_table(kind, rows) for kind, rows in groups_by_kind.items() if rows],
        size_note=str(size_note("The average")),
        has_race=has_race,
        has_playoffs=has_playoffs,
        has_years=has_years,
    )


def _group_table(kind: str, groups: list[Row]) -> GroupTable:
    names = [group[kind] for group in groups]
    return GroupTable(kind, list(zip(names, figures_of(groups), strict=True)))
