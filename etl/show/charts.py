"""The geometry of the report's charts of scores and seasons."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from etl.core.records import Row

# The plot inside a 440 by 220 view box.
LEFT, RIGHT, TOP, BOTTOM = 38, 428, 14, 192


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    label: str


@dataclass(frozen=True)
class Chart:
    marks: list[Mark]
    x_ticks: list[Mark]
    y_ticks: list[Mark]
    bar_width: float = 0


def histogram(scores: Sequence[int]) -> Chart:
    size = math.ceil((max(scores) - min(scores) + 1) / 48)
    counts = Counter(score // size for score in scores)
    first, last = min(counts), max(counts)
    width = (RIGHT - LEFT) / (last - first + 1)
    levels = round_numbers(0, max(counts.values()))

    def x(bin: float) -> float:
        return round(LEFT + (bin - first + 0.5) * width, 1)

    def points(bin: int) -> str:
        return f"{bin}" if size == 1 else f"{bin * size} to {bin * size + size - 1}"

    return Chart(
        marks=[
            Mark(x(bin), _y(count, levels), f"{points(bin)} points: {count}")
            for bin, count in sorted(counts.items())
        ],
        x_ticks=[
            Mark(x(score / size), BOTTOM, f"{score:g}")
            for score in round_numbers(first * size, last * size)
            if first <= score / size <= last
        ],
        y_ticks=_y_ticks(levels),
        bar_width=round(width * 0.8, 1),
    )


def trend(seasons: Sequence[Row]) -> Chart:
    """Takes at least two rows, oldest first, with `season`, `label` and `average`."""
    years: list[int] = [row["season"] // 10000 for row in seasons]
    averages = [row["average"] for row in seasons]
    levels = round_numbers(min(averages) - 0.1, max(averages) + 0.1)

    def x(year: int) -> float:
        return round(
            LEFT + 20 + (year - years[0]) / (years[-1] - years[0]) * (RIGHT - LEFT - 40), 1
        )

    labelled = list(zip(years, seasons, strict=True))
    return Chart(
        marks=[
            Mark(x(year), _y(row["average"], levels), f"{row['label']}: {row['average']:.2f}")
            for year, row in labelled
        ],
        x_ticks=[
            Mark(x(year), BOTTOM, row["label"])
            for year, row in labelled[:: -math.ceil(len(seasons) / 5)]
        ],
        y_ticks=_y_ticks(levels),
    )


def round_numbers(low: float, high: float, steps: int = 5) -> list[float]:
    """Round numbers that span the range in at most about that many steps."""
    rough = (high - low) / steps or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    if isinstance(high, int):
        step = max(step, 1)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _y(value: float, levels: list[float]) -> float:
    return round(BOTTOM - (value - levels[0]) / (levels[-1] - levels[0]) * (BOTTOM - TOP), 1)


def _y_ticks(levels: list[float]) -> list[Mark]:
    return [Mark(LEFT, _y(level, levels), f"{level:g}") for level in levels]
