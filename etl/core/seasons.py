"""Seasons: stored as 20252026, shown as 2025-26, typed in several ways."""

import re
from collections.abc import Iterable

from etl.core.errors import SettingError

FIRST_SEASON = 19171918
LOST_SEASON = 20042005  # To a lockout.

_ONE_YEAR = 1_0001  # Adds one to both of a season's years.
# What an open end of `A..B` stands for: the first and last seasons that can be typed.
_EARLIEST, _LATEST = "1000", "9998"
_TYPED_SEASON = re.compile(
    r"""
    (?P<start> [1-9][0-9]{3} )                # 2025, alone or followed by
    (?: [-–/]  (?P<short_end> [0-9]{2} )      # -26,
      | [-–/]? (?P<long_end>  [0-9]{4} ) )?   # -2026 or 2026.
    """,
    re.VERBOSE,
)


def following(season: int) -> int:
    """The next season that was played.

    >>> following(20022003), following(20032004)
    (20032004, 20052006)
    """
    next_season = season + _ONE_YEAR
    if next_season == LOST_SEASON:
        return next_season + _ONE_YEAR
    return next_season


def span(first: int, last: int) -> str:
    """The seasons from `first` to `last` as they are shown, such as 2003-04 to 2006-07."""
    return label(first) if first == last else f"{label(first)} to {label(last)}"


def unbroken_runs(seasons: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last season of each stretch of seasons with none left out."""
    stretches: list[tuple[int, int]] = []
    for season in sorted(seasons):
        first = season
        if stretches:
            previous_first, previous_last = stretches[-1]
            if season <= following(previous_last):
                first = previous_first
                stretches.pop()
        stretches.append((first, season))
    return stretches


def ranges(seasons: Iterable[int]) -> str:
    """The seasons as they are shown, with each unbroken stretch as one span.

    >>> ranges([19171918, 20032004, 20052006, 20062007])
    '1917-18, 2003-04 to 2006-07'
    """
    return ", ".join(span(first, last) for first, last in unbroken_runs(seasons))


def label(season: int) -> str:
    """The season as people write it.

    >>> label(19992000)
    '1999-00'
    """
    start_year, end_year = divmod(season, 10000)
    return f"{start_year}-{end_year % 100:02}"


def parse_season(text: str) -> int:
    """The season that was typed, in any of its forms.

    >>> {parse_season(text) for text in ("2025-26", "2025-2026", "20252026", "2025")}
    {20252026}
    """
    if typed := _TYPED_SEASON.fullmatch(text.strip()):
        start_year = int(typed["start"])
        end_year = start_year + 1
        typed_end = typed["short_end"] or typed["long_end"] or ""
        if str(end_year).endswith(typed_end):
            return start_year * 10000 + end_year
    raise SettingError(f"{text!r} is not a season. Write 2025-26, 2025-2026, 20252026 or 2025.")


def parse_seasons(text: str) -> range:
    """One season or `A..B`, both ends included. An end that is left out is open.

    >>> 20102011 in parse_seasons("2005..2010-11")
    True
    """
    if ".." not in text:
        season = parse_season(text)
        return range(season, season + 1)
    first, _, last = text.partition("..")
    ends = (parse_season(first or _EARLIEST), parse_season(last or _LATEST))
    return range(min(ends), max(ends) + 1)
