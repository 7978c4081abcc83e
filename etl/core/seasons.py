"""Seasons: stored as 20252026, shown as 2025-26, typed in several ways."""

import re
from collections.abc import Iterable

from etl.core.errors import SettingError

FIRST_SEASON = 19171918
LOST_SEASON = 20042005  # To a lockout.


def following(season: int) -> int:
    """
    >>> following(20022003), following(20032004)
    (20032004, 20052006)
    """
    return LOST_SEASON + 10001 if season + 10001 == LOST_SEASON else season + 10001


def span(first: int, last: int) -> str:
    return label(first) if first == last else f"{label(first)} to {label(last)}"


def unbroken_runs(seasons: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last season of each run with none left out."""
    runs: list[tuple[int, int]] = []
    for season in sorted(seasons):
        first = runs.pop()[0] if runs and season <= following(runs[-1][1]) else season
        runs.append((first, season))
    return runs


def ranges(seasons: Iterable[int]) -> str:
    """
    >>> ranges([19171918, 20032004, 20052006, 20062007])
    '1917-18, 2003-04 to 2006-07'
    """
    return ", ".join(span(first, last) for first, last in unbroken_runs(seasons))


def label(season: int) -> str:
    """
    >>> label(19992000)
    '1999-00'
    """
    return f"{season // 10000}-{season % 100:02}"


def parse_season(text: str) -> int:
    """
    >>> {parse_season(text) for text in ("2025-26", "2025-2026", "20252026", "2025")}
    {20252026}
    """
    if typed := re.fullmatch(r"([1-9][0-9]{3})(?:[-–/]([0-9]{2})|[-–/]?([0-9]{4}))?", text.strip()):
        year, end = int(typed[1]), typed[2] or typed[3] or ""
        if str(year + 1).endswith(end):
            return year * 10000 + year + 1
    raise SettingError(f"{text!r} is not a season. Write 2025-26, 2025-2026, 20252026 or 2025.")


def parse_seasons(text: str) -> range:
    """One season or `A..B`, both ends included. An end that is left out is open.

    >>> 20102011 in parse_seasons("2005..2010-11")
    True
    """
    if ".." not in text:
        return range(season := parse_season(text), season + 1)
    first, _, last = text.partition("..")
    ends = sorted((parse_season(first or "1000"), parse_season(last or "9998")))
    return range(ends[0], ends[1] + 1)
