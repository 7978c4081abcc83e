"""Options that several commands share, and the types of their values."""

import logging
import math
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import wraps
from typing import Any

import click

from etl import settings
from etl.cli import logs
from etl.seasons import parse_season

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def command(example: str, name: str | None = None) -> Callable[[Callable[..., Any]], click.Command]:
    """A command with an example in its help, and with --quiet and --verbose."""

    def make(function: Callable[..., Any]) -> click.Command:
        made = click.command(name, epilog=f"\b\nExample:\n  nhl-scrabble-etl {example}")(function)
        made.params += [
            _level_flag("-q", "--quiet", logging.WARNING, "Log only warnings and errors."),
            _level_flag("-v", "--verbose", logging.DEBUG, "Log each request, and tracebacks."),
        ]
        return made

    return make


def setting(flag: str, variable: str, metavar: str, help: str, **more: Any) -> Decorator:
    """An option that can also be given as a variable."""
    return click.option(flag, envvar=variable, show_envvar=True, metavar=metavar, help=help, **more)


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def age(text: str) -> timedelta:
    if not re.fullmatch(r"([0-9]{1,7}(\.[0-9]+)? ?[smhdw] ?)+", text := text.strip().lower()):
        raise click.BadParameter(f"{text!r} is not an age such as 90m, 26h, 7d or 2w.")
    parts = re.findall(r"([0-9.]+) ?(\w)", text)
    return sum((timedelta(**{_UNITS[unit]: float(count)}) for count, unit in parts), timedelta())


def date_or_age(text: str) -> datetime:
    try:
        if text.strip()[-1:].lower() in _UNITS:
            return datetime.now(UTC) - age(text)
        time = datetime.fromisoformat(text.strip())
    except (ValueError, OverflowError, click.BadParameter):
        raise click.BadParameter(
            f"{text!r} is neither a date like 2026-01-31 nor an age like 7d."
        ) from None
    return time.replace(tzinfo=time.tzinfo or UTC)


def rate(text: str | float) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise click.BadParameter(f"{text!r} is not a number of requests a second, or 0 for no limit.")


def comma_list(flag: str, help: str) -> Decorator:
    def split(_context: object, _option: object, texts: tuple[str, ...]) -> list[str]:
        return [part.strip() for text in texts for part in text.split(",") if part.strip()]

    return click.option(flag, metavar="LIST", multiple=True, callback=split, help=help)


def _level_flag(short: str, long: str, level: int, help: str) -> click.Option:
    def apply(_context: object, _option: object, is_given: bool) -> None:
        if is_given:
            logs.set_level(level)

    return click.Option([short, long], is_flag=True, expose_value=False, callback=apply, help=help)


def _as_sources(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(
        nhl_source: str, words_source: str, word_tiles: str, rate_limit: float, **others: Any
    ) -> Any:
        nhl = nhl_source or settings.DEFAULT_NHL_SOURCE
        sources = settings.Sources(nhl, words_source or None, word_tiles or None, rate_limit)
        return function(sources=sources, **others)

    return call


database = setting(
    "--database-url",
    "ETL_DATABASE_URL",
    "URL",
    f"A SQLite file, or a SQLite or Postgres URL. Default: {settings.DEFAULT_DATABASE} here.",
)
word_settings = together(
    setting(
        "--words-source",
        "ETL_WORDS_SOURCE",
        "SOURCE",
        "A word list's URL or file, or `default`. Default: as last loaded, else `default`.",
    ),
    setting(
        "--word-tiles",
        "ETL_WORD_TILES",
        "TILES",
        "A tile set or a letter-values file, for words. Default: as last loaded, else english.",
    ),
)
sources = together(
    setting(
        "--nhl-source",
        "ETL_NHL_SOURCE",
        "SOURCE",
        f"Default: {settings.DEFAULT_NHL_SOURCE}. Another base URL, or a folder laid out like it.",
    ),
    word_settings,
    setting(
        "--rate-limit",
        "ETL_RATE_LIMIT",
        "N",
        f"Requests a second to the NHL; 0 for no limit. Default: {settings.DEFAULT_RATE_LIMIT:g}.",
        type=rate,
        default=settings.DEFAULT_RATE_LIMIT,
    ),
    _as_sources,
)
scoring = click.option(
    "--scoring", metavar="NAME", default="scrabble", help="A scoring system. Default: scrabble."
)
scope = together(
    click.option(
        "--season",
        type=parse_season,
        metavar="SEASON",
        help="Such as 2025-26. Default: the newest.",
    ),
    scoring,
)
top = click.option(
    "--top", type=click.IntRange(1), metavar="N", help="The best N, and any tied with the last."
)
