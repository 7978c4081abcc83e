"""The section that follows the teams' ranks through the season, and in its last week."""

from dataclasses import dataclass
from datetime import date

from etl.core.records import Row
from etl.report.parts import Place, place_among
from etl.report.queries import LastWeek, Report
from etl.report.template_filters import day
from etl.report.timelines import TeamLine, Timeline, rank_lines
from etl.show.notes import load_note


@dataclass(frozen=True)
class Racer:
    team: str
    timeline: Timeline
    first_place: Place
    last_place: Place


@dataclass(frozen=True)
class Mover:
    """A team whose rank changed in the last week."""

    team: str
    name: str
    place: Place
    rank_change: int
    score_change: int


@dataclass(frozen=True)
class Race:
    first_day: date
    last_week_start: date
    load_note: str | None
    last_day: date
    racers: list[Racer]  # In the order of the last table.
    ends_unlike_standings: bool
    climbers: list[Mover]
    fallers: list[Mover]


def build_race(report: Report) -> Race | None:
    """The race, or None if the history does not yet span two days."""
    week = report.last_week
    if week is None:
        return None
    lines = rank_lines(report.rank_history)
    last_table = [line.last for line in lines]
    totals_in_race = [team["total_score"] for team in last_table]
    totals_in_standings = [team["total_score"] for team in report.teams if team["player_count"]]
    changed = [team for team in week.teams if team["rank_change"]]
    return Race(
        first_day=min(line.first["as_of"] for line in lines),
        last_week_start=week.start.loaded,
        load_note=load_note(week.start, day),
        last_day=week.end,
        racers=[_racer(line, last_table) for line in lines],
        ends_unlike_standings=totals_in_race != totals_in_standings,
        climbers=_movers([team for team in changed if team["rank_change"] > 0], week),
        fallers=_movers([team for team in changed if team["rank_change"] < 0], week),
    )


def _racer(line: TeamLine, last_table: list[Row]) -> Racer:
    return Racer(
        team=line.last["team"],
        timeline=line.timeline,
        first_place=Place(line.first["league_rank"], is_tied=False),  # Only the end marks ties.
        last_place=place_among(last_table, line.last, "league_rank"),
    )


def _movers(teams: list[Row], week: LastWeek) -> list[Mover]:
    furthest_first = sorted(teams, key=lambda team: abs(team["rank_change"]), reverse=True)
    return [
        Mover(
            team=team["team"],
            name=team["team_name"],
            place=place_among(week.teams, team, "league_rank"),
            rank_change=team["rank_change"],
            score_change=team["score_change"],
        )
        for team in furthest_first
    ]
