"""Dates and ages, as they are typed."""

import re
from datetime import UTC, date, datetime, timedelta

import click

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def age(text: str) -> timedelta:
    if not re.fullmatch(r"([0-9]{1,7}(\.[0-9]+)? ?[smhdw] ?)+", text := text.strip().lower()):
        raise click.BadParameter(f"{text!r} is not an age such as 90m, 26h, 7d or 2w.")
    parts = re.findall(r"([0-9.]+) ?(\w)", text)
    return sum((timedelta(**{_UNITS[unit]: float(count)}) for count, unit in parts), timedelta())


def day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a date like 2026-01-31.") from None


def time_or_age(text: str) -> datetime | timedelta:
    try:
        if text.strip()[-1:].lower() in _UNITS:
            return age(text)
        time = datetime.fromisoformat(text.strip())
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError, click.BadParameter):
        raise click.BadParameter(
            f"{text!r} is neither a date like 2026-01-31 nor an age like 7d."
        ) from None


def counted_from(now: datetime, since: datetime | timedelta) -> datetime:
    if isinstance(since, datetime):
        return since
    longest_age = now - datetime.min.replace(tzinfo=UTC)
    return now - min(since, longest_age)
