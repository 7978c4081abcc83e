"""Dates and ages, as they are typed."""

import re
from datetime import UTC, date, datetime, timedelta

import click

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_AGE_PART = re.compile(
    r"""
    (?P<count> [0-9]{1,7} (?: \.[0-9]+ )? ) [ ]?  # 90 or 1.5,
    (?P<unit> [smhdw] ) [ ]?                      # and the first letter of a unit.
    """,
    re.VERBOSE,
)
_AGE = re.compile(f"(?:{_AGE_PART.pattern})+", re.VERBOSE)


def age(text: str) -> timedelta:
    """The length of time in a text such as `26h` or `1d 12h`."""
    text = text.strip().lower()
    if not _AGE.fullmatch(text):
        raise click.BadParameter(f"{text!r} is not an age such as 90m, 26h, 7d or 2w.")
    total = timedelta()
    for count, unit in _AGE_PART.findall(text):
        total += timedelta(**{_UNITS[unit]: float(count)})
    return total


def day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a date like 2026-01-31.") from None


def time_or_age(text: str) -> datetime | timedelta:
    """An age if the text ends in a unit, and otherwise a time, in UTC unless it names a zone."""
    try:
        if text.strip().lower().endswith(tuple(_UNITS)):
            return age(text)
        time = datetime.fromisoformat(text.strip())
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError, click.BadParameter):
        raise click.BadParameter(
            f"{text!r} is neither a date like 2026-01-31 nor an age like 7d."
        ) from None


def counted_from(now: datetime, since: datetime | timedelta) -> datetime:
    """The time that `since` stands for. An age goes back from `now`, to the year 1 at most."""
    if isinstance(since, datetime):
        return since
    longest_age = now - datetime.min.replace(tzinfo=UTC)
    return now - min(since, longest_age)
