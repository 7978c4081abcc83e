"""The settings of a job: each from its flag or keyword, else its variable, else its default."""

import codecs
import math
import os
import re
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TypedDict, Unpack
from urllib.parse import urlsplit

from etl.core.errors import SettingError
from etl.core.records import ReadingOptions

DEFAULT_DATABASE = "nhl_scrabble.db"
DEFAULT_NHL_SOURCE = "https://api-web.nhle.com"
DEFAULT_RATE_LIMIT = 2.0
DEFAULT_TIMEOUT = 20.0
DEFAULT_WORDS = "default"
AUTO = "auto"  # As the value of a reading option, this clears it.

PathOrText = str | os.PathLike[str]

_LONGEST_TIMEOUT = 3600


class Keywords(TypedDict, total=False):
    """Each is named after its flag, and falls back on `ETL_` and its name in capitals."""

    database_url: PathOrText | None
    schema: str | None
    nhl_source: PathOrText | None
    rate_limit: float | str | None
    timeout: float | str | None
    archive: PathOrText | None
    words_source: PathOrText | None
    word_tiles: PathOrText | None
    words_encoding: str | None
    words_column: int | str | None
    words_pattern: str | None


@dataclass(frozen=True)
class Settings:
    """Each is checked where it is used. For the word list, None means "as last loaded"."""

    database_url: str | None = None
    schema: str | None = None
    nhl_source: str = DEFAULT_NHL_SOURCE
    rate_limit: str = str(DEFAULT_RATE_LIMIT)
    timeout: str = str(DEFAULT_TIMEOUT)
    archive: str | None = None
    words_source: str | None = None
    word_tiles: str | None = None
    words_encoding: str | None = None
    words_column: str | None = None
    words_pattern: str | None = None

    def requests_a_second(self) -> float:
        if 0 <= (rate := _number(self.rate_limit)) < math.inf:
            return rate
        raise SettingError(
            f"--rate-limit: {self.rate_limit!r} is not a number of requests a second, "
            "or 0 for no limit."
        )

    def reading_options(self) -> ReadingOptions:
        encoding, pattern = self.words_encoding, self.words_pattern
        column = self.words_column and self.words_column.strip()
        if column is not None and re.fullmatch(r"|0+|[-+][0-9]+|[0-9]{7,}", column):
            raise SettingError("--words-column takes a number, counted from 1, or a header's name.")
        if column not in (None, AUTO) and pattern not in (None, AUTO):
            raise SettingError("Give --words-column or --words-pattern, not both.")
        try:
            re.compile(pattern or "")
        except (re.error, OverflowError, RecursionError) as error:
            raise SettingError(f"--words-pattern is not a regular expression: {error}.") from None
        return ReadingOptions(encoding and _encoding(encoding.lower()), column, pattern)

    def archive_folder(self) -> Path | None:
        return Path(self.archive).expanduser().absolute() if self.archive else None

    def timeout_seconds(self) -> float:
        if 0 < (seconds := _number(self.timeout)) <= _LONGEST_TIMEOUT:
            return seconds
        raise SettingError(
            f"--timeout: {self.timeout!r} is not a number of seconds above 0 and up to "
            f"{_LONGEST_TIMEOUT}."
        )


def read_settings(**keywords: Unpack[Keywords]) -> Settings:
    names = [field.name for field in fields(Settings)]
    if unknown := keywords.keys() - names:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    values: dict[str, str] = {}
    for name in names:
        given = keywords.get(name)
        if given is None:
            given = os.environ.get(variable_of(name), "")
        text = os.fspath(given) if isinstance(given, os.PathLike) else str(given)
        if text:
            values[name] = text
    return Settings(**values)


def variable_of(name: str) -> str:
    return f"ETL_{name.upper()}"


def is_url(source: str) -> bool:
    return "://" in source


def validate_url(url: str, flag: str) -> None:
    """The error does not repeat the URL, because a mistyped one cannot be masked."""
    with suppress(ValueError):
        parts = urlsplit(url)
        is_http = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if is_http and not re.search(r"\s", parts.netloc + parts.query):
            return
    raise SettingError(
        f"{flag} is not a valid http:// or https:// URL. Percent-encode any special characters."
    )


def _encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        "a".encode(name)  # Unlike a lookup, this refuses the codecs that are not for text.
        return codecs.lookup(name).name
    if name != AUTO:
        raise SettingError(f"--words-encoding: {name!r} is not an encoding, such as cp1250.")
    return name


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
