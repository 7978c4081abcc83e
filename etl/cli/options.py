"""Options that several commands share."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from etl.cli import logs
from etl.core import settings
from etl.core.seasons import parse_season

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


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


def setting(flag: str, metavar: str, help_text: str, variable: str = "", **more: Any) -> Decorator:
    """An option that can also be given as a variable, by default named after it."""
    variable = variable or settings.variable_of(flag.removeprefix("--").replace("-", "_"))
    return click.option(
        flag, envvar=variable, show_envvar=True, metavar=metavar, help=help_text, **more
    )


def together(*decorators: Decorator) -> Decorator:
    """One decorator that stands for these, written one above the other."""

    def apply(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def comma_list(flag: str, help_text: str) -> Decorator:
    """An option that takes values separated by commas, and may be repeated."""

    def split(_context: object, _option: object, texts: tuple[str, ...]) -> list[str]:
        parts = (part.strip() for part in ",".join(texts).split(","))
        return [part for part in parts if part]

    return click.option(flag, metavar="LIST", multiple=True, callback=split, help=help_text)


def season(help_text: str = "Such as 2025-26. Default: the newest.") -> Decorator:
    return click.option("--season", type=parse_season, metavar="SEASON", help=help_text)


def _level_flag(short: str, long: str, level: int, help_text: str) -> click.Option:
    def apply(_context: object, _option: object, is_given: bool) -> None:
        if is_given:
            logs.set_level(level)

    return click.Option(
        [short, long], is_flag=True, expose_value=False, callback=apply, help=help_text
    )


def _with_location(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(database_url: str | None, schema: str | None, **others: Any) -> Any:
        # SQLAlchemy is slow to import, and `score` does without.
        from etl.db.location import location_of

        given = settings.read_database_settings({"database_url": database_url, "schema": schema})
        return function(location=location_of(given), **others)

    return call


database_settings = together(
    setting(
        "--database-url",
        "URL",
        f"A SQLite file, or a SQLite or Postgres URL. Default: {settings.DEFAULT_DATABASE} here.",
    ),
    setting("--schema", "NAME", "On Postgres, a schema of the job's own."),
)
database = together(database_settings, _with_location)  # Passes the command a `location`.
word_settings = together(
    setting(
        "--words-source",
        "SOURCE",
        "A word list's URL or file, or `default`. Default: as last loaded, else `default`. A URL "
        "is not stored, so give it each time.",
    ),
    setting(
        "--word-tiles",
        "TILES",
        "A tile set or a letter-values file, for words. Default: as last loaded, else english.",
    ),
    setting("--words-encoding", "NAME", "The list's encoding, or `auto`."),
    setting("--words-column", "N|NAME", "The column of words, counted from 1, or `auto`."),
    setting("--words-pattern", "REGEX", "What finds the words in each line, or `auto`."),
)
sources = together(
    setting(
        "--nhl-source",
        "SOURCE",
        f"Default: {settings.DEFAULT_NHL_SOURCE}. Another base URL, or a folder or a zip laid out "
        "like it.",
    ),
    setting(
        "--rate-limit",
        "N",
        f"Requests a second to the NHL; 0 for no limit. Default: {settings.DEFAULT_RATE_LIMIT:g}.",
    ),
    setting(
        "--timeout",
        "SECONDS",
        f"How long a reply may take to begin. Default: {settings.DEFAULT_TIMEOUT:g}.",
    ),
    setting("--archive", "DIR", "Keep the NHL's replies here, as one zip for each run."),
    word_settings,
)
scoring = click.option(
    "--scoring", metavar="NAME", default="scrabble", help="A scoring system. Default: scrabble."
)
top = click.option(
    "--top", type=click.IntRange(1), metavar="N", help="The best N, and any tied with the last."
)
