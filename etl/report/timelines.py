"""The geometry of the report's charts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple, TypeVar

from etl.core.days import start_of_day
from etl.core.records import Row
from etl.core.seasons import label
from etl.report.queries import SeasonSummary

Item = TypeVar("Item")

# It takes two points to draw a line.
FEWEST_POINTS = 2
# Paths are drawn in a square of this many units a side, as the viewBox in `parts.html` says.
_SIDE = 1000
# A change of rank leans this many units, so that the eye can follow a line across others.
_SLANT = 12
# What fits under a chart on a phone.
_MOST_TICKS = 5
# An axis is marked in months if this many begin on it, and otherwise in days.
_FEWEST_MONTHS = 3
# A scale is cut into about this many steps, each one of the factors times a power of ten.
_STEPS_IN_A_SCALE = 3
_ROUND_FACTORS = (1, 2, 5, 10)


class Tick(NamedTuple):
    """A mark on an axis."""

    percent: float  # From the left, or from the top.
    text: str
    second_line: str = ""


class _Point(NamedTuple):
    """A point of a path, in units from the top left corner."""

    x: int
    y: int


@dataclass(frozen=True)
class Timeline:
    """A line through time as an SVG path, with the marks on its two axes."""

    path: str
    dates: list[Tick]
    levels: list[Tick]


@dataclass(frozen=True)
class TeamLine:
    """A team's timeline, and the rows of its history at either end."""

    timeline: Timeline
    first: Row
    last: Row


@dataclass(frozen=True)
class _TimeAxis:
    start: datetime
    end: datetime

    def across(self, moment: datetime) -> float:
        """How far along the axis a moment is, from 0 to 1."""
        return (moment - self.start) / (self.end - self.start)

    def ticks(self) -> list[Tick]:
        """The firsts of months where there are several, or else days.

        Each has its year, since a narrow screen hides some of them.
        """
        first_day = self.start.date()
        day_count = (self.end.date() - first_day).days + 1
        days = [first_day + timedelta(days=number) for number in range(day_count)]
        month_starts = [day for day in days[1:] if day.day == 1]
        candidates = month_starts if len(month_starts) >= _FEWEST_MONTHS else days
        ticks = []
        for day in _as_many_as_fit(candidates):
            across = max(0, self.across(start_of_day(day)))  # The axis may start after midnight.
            ticks.append(Tick(_percent(across), f"{day.day} {day:%b}", f"{day:%Y}"))
        return ticks


@dataclass(frozen=True)
class _Scale:
    levels: list[float]  # Round numbers, the lowest first.

    def down(self, value: float) -> float:
        """How far down the chart a value is, from 0 to 1."""
        bottom, top = self.levels[0], self.levels[-1]
        return (top - value) / (top - bottom)

    def ticks(self) -> list[Tick]:
        return [Tick(_percent(self.down(level)), f"{level:g}") for level in self.levels]


def total_lines(score_history: Sequence[Row]) -> dict[str, TeamLine]:
    """Each team's total, all on one axis of time. Empty if there has been only one load."""
    load_times = {row["observed_at"] for row in score_history}
    if len(load_times) < FEWEST_POINTS:
        return {}
    axis = _TimeAxis(min(load_times), max(load_times))
    dates = axis.ticks()
    lines = {}
    for team, rows in _by_team(score_history).items():
        scale = _scale_for([row["total_score"] for row in rows], margin=1)
        points = [
            _point(axis.across(row["observed_at"]), scale.down(row["total_score"])) for row in rows
        ]
        timeline = Timeline(_stepped_path(points), dates, scale.ticks())
        lines[team] = TeamLine(timeline, rows[0], rows[-1])
    return lines


def rank_lines(rank_history: Sequence[Row]) -> list[TeamLine]:
    """Each team's rank, in the order of the last table. It takes two days or more of ranks."""
    first_day, last_day = rank_history[0]["as_of"], rank_history[-1]["as_of"]
    axis = _TimeAxis(start_of_day(first_day), start_of_day(last_day))
    dates = axis.ticks()
    rows_by_team = _by_team(rank_history)
    last_table = [row["team"] for row in rank_history if row["as_of"] == last_day]
    lines = []
    for last_place, team in enumerate(last_table, 1):
        rows = rows_by_team[team]
        places = [row["league_rank"] for row in rows]
        # Tied teams share a rank, but each line must end beside its own label.
        places[-1] = last_place
        points = [
            _point(axis.across(start_of_day(row["as_of"])), _middle_of_lane(place, len(last_table)))
            for row, place in zip(rows, places, strict=True)
        ]
        timeline = Timeline(_slanted_path(points), dates, levels=[])
        lines.append(TeamLine(timeline, rows[0], rows[-1]))
    return lines


def season_averages(summaries: Sequence[SeasonSummary]) -> Timeline:
    """The average name in each season. It takes two seasons or more, oldest first."""
    first, last = summaries[0].season, summaries[-1].season
    scale = _scale_for([summary.average_score for summary in summaries], margin=0.1)
    points = []
    ticks = []
    for summary in summaries:
        across = (summary.season - first) / (last - first)
        points.append(_point(across, scale.down(summary.average_score)))
        ticks.append(Tick(_percent(across), label(summary.season)))
    path = "M" + "L".join(f"{point.x} {point.y}" for point in points)
    return Timeline(path, _as_many_as_fit(ticks), scale.ticks())


def _scale_for(values: Sequence[float], margin: float) -> _Scale:
    """A few round levels that span the values, with at least `margin` to spare at each end."""
    low = min(values) - margin
    high = max(values) + margin
    rough_step = max((high - low) / _STEPS_IN_A_SCALE, margin)
    power_of_ten = 10.0 ** math.floor(math.log10(rough_step))
    round_steps = [factor * power_of_ten for factor in _ROUND_FACTORS]
    step = min(candidate for candidate in round_steps if candidate >= rough_step)
    multiples = range(math.floor(low / step), math.ceil(high / step) + 1)
    return _Scale([multiple * step for multiple in multiples])


def _middle_of_lane(place: int, lane_count: int) -> float:
    """How far down the race a place is, from 0 to 1. One below the last lane is drawn in it."""
    return (min(place, lane_count) - 0.5) / lane_count


def _stepped_path(points: list[_Point]) -> str:
    """A path on which each value holds until the next, and then jumps to it."""
    start = points[0]
    commands = [f"M{start.x} {start.y}"]
    for _, after in _changes(points):
        commands.append(f"H{after.x}V{after.y}")
    commands.append(f"H{_SIDE}")
    return "".join(commands)


def _slanted_path(points: list[_Point]) -> str:
    """A path on which each value holds until just before the next, and then slopes to it."""
    start = points[0]
    commands = [f"M{start.x} {start.y}"]
    drawn_to = start.x
    for before, after in _changes(points):
        slope_start = max(before.x, after.x - _SLANT)
        if slope_start > drawn_to:
            commands.append(f"H{slope_start}")
        commands.append(f"L{after.x} {after.y}")
        drawn_to = after.x
    commands.append(f"H{_SIDE}")
    return "".join(commands)


def _changes(points: list[_Point]) -> list[tuple[_Point, _Point]]:
    """The neighbouring points that differ in height. Of several in one unit, the last counts."""
    start, *later = points
    last_at_each_x = {point.x: point for point in later}
    neighbours = pairwise([start, *last_at_each_x.values()])
    return [(before, after) for before, after in neighbours if before.y != after.y]


def _as_many_as_fit(ticks: list[Item]) -> list[Item]:
    """Every second, or third, and so on, if there are too many to fit under a chart."""
    stride = math.ceil(len(ticks) / _MOST_TICKS)
    return ticks[::stride]


def _by_team(history: Sequence[Row]) -> dict[str, list[Row]]:
    rows_by_team: dict[str, list[Row]] = {}
    for row in history:
        rows_by_team.setdefault(row["team"], []).append(row)
    return rows_by_team


def _point(across: float, down: float) -> _Point:
    return _Point(round(_SIDE * across), round(_SIDE * down))


def _percent(share: float) -> float:
    return round(100 * share, 1)
