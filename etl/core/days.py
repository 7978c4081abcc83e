"""Where a UTC day begins and ends."""

from datetime import UTC, date, datetime, time, timedelta

TICK = timedelta(microseconds=1)  # The least by which two stored times can differ.


def start_of_day(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)


def end_of_day(day: date) -> datetime:
    return datetime.combine(day, time.max, UTC)


def start_of_next_day(now: datetime) -> datetime:
    return start_of_day(now.date() + timedelta(days=1))
