"""The section that follows the teams' ranks through the season, and in its last week."""

from dataclasses import dataclass
from datetime import date

from etl.read.places import Place, places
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
    last_places = places(last_table, "league_rank")
    movers = _movers(week)
    return Race(
        first_day=min(line.first["as_of"] for line in lines),
        last_week_start=week.start.loaded,
        load_note=load_note(week.start, day),
        last_day=week.end,
        racers=[_racer(line, place) for line, place in zip(lines, last_places, strict=True)],
        ends_unlike_standings=totals_in_race != totals_in_standings,
        climbers=[mover for mover in movers if mover.rank_change > 0],
        fallers=[mover for mover in movers if mover.rank_change < 0],
    )


def _racer(line: TeamLine, last_place: Place) -> Racer:
    return Racer(
        team=line.last["team"],
        timeline=line.timeline,
        first_place=Place(line.first["league_rank"]),  # Only the end marks ties.
        last_place=last_place,
    )


def _movers(week: LastWeek) -> list[Mover]:
    """The teams whose rank changed, the furthest first."""
    movers = [
        Mover(team["team"], team["team_name"], place, team["rank_change"], team["score_change"])
        for team, place in zip(week.teams, places(week.teams, "league_rank"), strict=True)
        if team["rank_change"]
    ]
    return sorted(movers, key=lambda mover: abs(mover.rank_change), reverse=True)
