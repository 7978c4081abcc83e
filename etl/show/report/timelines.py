"""The geometry of the report's charts. Ticks are in percent, and paths in thousandths."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from etl.core.records import Row

_MOST_TICKS = 5  # What fits under a chart on a phone.
_SLANT = 12  # A change of rank leans this much, so that the eye can follow a line across others.


class Tick(NamedTuple):
    position: float
    text: str
    second_line: str = ""


@dataclass(frozen=True)
class Timeline:
    path: str
    dates: list[Tick]
    levels: list[Tick]
    first: Row
    last: Row


def team_totals(history: Sequence[Row]) -> dict[str, Timeline]:
    """Each team's total, all on one axis of time. Empty if there has been only one load."""
    times = [row["observed_at"] for row in history]
    if len(set(times)) < 2:
        return {}
    start, end = min(times), max(times)
    lines = {}
    for team, rows in _by_team(history).items():
        heights, levels = _scale([row["total_score"] for row in rows], margin=1)
        across = [_share(row["observed_at"], start, end) for row in rows]
        path = _steps(zip(across, heights, strict=True))
        lines[team] = Timeline(path, _dates(start, end), levels, rows[0], rows[-1])
    return lines


def race(history: Sequence[Row]) -> list[Timeline]:
    """Each team's rank, in the order of the last table. Takes two days or more of ranks."""
    start, end = (_midnight(history[n]["as_of"]) for n in (0, -1))
    by_team, dates = _by_team(history), _dates(start, end)
    last_table = [row["team"] for row in history if row["as_of"] == end.date()]
    lines = []
    for last_place, team in enumerate(last_table, 1):
        rows = by_team[team]
        # Tied teams share a rank, but each line must end beside its own label.
        places = [*(row["league_rank"] for row in rows[:-1]), last_place]
        heights = [(min(place, len(last_table)) - 0.5) / len(last_table) for place in places]
        across = [_share(_midnight(row["as_of"]), start, end) for row in rows]
        path = _steps(zip(across, heights, strict=True), _SLANT)
        lines.append(Timeline(path, dates, [], rows[0], rows[-1]))
    return lines


def season_averages(seasons: Sequence[Row]) -> Timeline:
    """Takes at least two rows, oldest first, with `season`, `label` and `average`."""
    first, last = seasons[0], seasons[-1]
    across = [
        (row["season"] - first["season"]) / (last["season"] - first["season"]) for row in seasons
    ]
    heights, levels = _scale([row["average"] for row in seasons], margin=0.1)
    points = (f"{1000 * x:.0f} {1000 * y:.0f}" for x, y in zip(across, heights, strict=True))
    ticks = [Tick(round(100 * x, 1), row["label"]) for x, row in zip(across, seasons, strict=True)]
    shown = ticks[:: math.ceil(len(ticks) / _MOST_TICKS)]
    return Timeline("M" + "L".join(points), shown, levels, first, last)


def _scale(values: Sequence[float], margin: float) -> tuple[list[float], list[Tick]]:
    """How far down the chart each value is, from 0 to 1, and a few round levels that span them."""
    low, high = min(values) - margin, max(values) + margin
    rough_step = max((high - low) / 3, margin)
    power = 10.0 ** math.floor(math.log10(rough_step))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough_step)
    levels = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    top, height = levels[-1], levels[-1] - levels[0]
    ticks = [Tick(round(100 * (top - level) / height, 1), f"{level:g}") for level in levels]
    return [(top - value) / height for value in values], ticks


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
    """The firsts of months where there are several, or else days. Each year is named once."""
    days = [start.date() + timedelta(days=n) for n in range((end.date() - start.date()).days + 1)]
    firsts = [day for day in days[1:] if day.day == 1]
    chosen = firsts if len(firsts) > 2 else days
    ticks, year = [], None
    for day in chosen[:: math.ceil(len(chosen) / _MOST_TICKS)]:
        position = round(100 * max(0, _share(_midnight(day), start, end)), 1)
        ticks.append(Tick(position, f"{day.day} {day:%b}", "" if day.year == year else f"{day:%Y}"))
        year = day.year
    return ticks


def _by_team(history: Sequence[Row]) -> dict[str, list[Row]]:
    teams: dict[str, list[Row]] = {}
    for row in history:
        teams.setdefault(row["team"], []).append(row)
    return teams


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)


def _share(moment: datetime, start: datetime, end: datetime) -> float:
    return (moment - start) / (end - start)
