"""The geometry of the report's dated charts. Ticks are in percent, and paths in thousandths."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from etl.core.records import Row
from etl.show.charts import round_numbers

Tick = tuple[float, str]

_MOST_DATES = 6  # What fits under a chart on a phone.
_SLANT = 12  # A change of rank leans this much, so that the eye can follow a line across others.


@dataclass(frozen=True)
class Timeline:
    path: str
    dates: list[Tick]
    levels: list[Tick]
    first: Row
    last: Row


@dataclass(frozen=True)
class Race:
    """`lines` are in the order of the last table, and each row of the chart is one rank."""

    lines: list[Timeline]
    dates: list[Tick]
    rows: int


def day_label(day: date) -> str:
    return f"{day.day} {day:%b}"


def team_totals(history: Sequence[Row]) -> dict[str, Timeline]:
    """Each team's total, all on one axis of time. Empty if there has been only one load."""
    times = [row["observed_at"] for row in history]
    if len(set(times)) < 2:
        return {}
    start, end = min(times), max(times)
    lines = {}
    for team, rows in _by_team(history).items():
        totals = [row["total_score"] for row in rows]
        levels = round_numbers(min(totals) - 1, max(totals) + 1, steps=3)
        low, high = levels[0], levels[-1]
        points = [
            (_share(row["observed_at"], start, end), (high - row["total_score"]) / (high - low))
            for row in rows
        ]
        ticks = [(round(100 * (high - level) / (high - low), 1), f"{level:g}") for level in levels]
        lines[team] = Timeline(_steps(points), _dates(start, end), ticks, rows[0], rows[-1])
    return lines


def race(history: Sequence[Row]) -> Race:
    """Takes `team_rank_history` over at least two days."""
    start, end = (_midnight(history[n]["as_of"]) for n in (0, -1))
    by_team, dates = _by_team(history), _dates(start, end)
    last_table = [row["team"] for row in history if row["as_of"] == end.date()]
    count = max(len(last_table), *(row["league_rank"] for row in history))
    lines = []
    for rows in map(by_team.__getitem__, last_table):
        points = [
            (_share(_midnight(row["as_of"]), start, end), (row["league_rank"] - 0.5) / count)
            for row in rows
        ]
        lines.append(Timeline(_steps(points, _SLANT), dates, [], rows[0], rows[-1]))
    return Race(lines, dates, count)


def _steps(points: Iterable[tuple[float, float]], slant: int = 0) -> str:
    """A value holds until the next. Of several in one thousandth, the last counts."""
    (x, y), *rest = [(round(1000 * x), round(1000 * y)) for x, y in points]
    path, drawn_to = f"M{x} {y}", x
    for next_x, next_y in dict(rest).items():
        if next_y != y and slant:
            leaves_at = max(x, next_x - slant)
            path += f"H{leaves_at}" * (leaves_at > drawn_to) + f"L{next_x} {next_y}"
            drawn_to = next_x
        elif next_y != y:
            path += f"H{next_x}V{next_y}"
        x, y = next_x, next_y
    return path + "H1000"


def _dates(start: datetime, end: datetime) -> list[Tick]:
    """The firsts of months where there are several, and else evenly spaced days."""
    days = [start.date() + timedelta(days=n) for n in range((end.date() - start.date()).days + 1)]
    firsts = [day for day in days[1:] if day.day == 1]
    chosen = firsts if len(firsts) > 2 else days
    most = _MOST_DATES if chosen is firsts else _MOST_DATES - 1
    return [
        (round(100 * max(0, _share(_midnight(day), start, end)), 1), day_label(day))
        for day in chosen[:: math.ceil(len(chosen) / most)]
    ]


def _by_team(history: Sequence[Row]) -> dict[str, list[Row]]:
    teams: dict[str, list[Row]] = {}
    for row in history:
        teams.setdefault(row["team"], []).append(row)
    return teams


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)


def _share(moment: datetime, start: datetime, end: datetime) -> float:
    return (moment - start) / (end - start)
