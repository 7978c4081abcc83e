"""Settings: each from its flag or keyword, else its variable, else its default.

They are checked and turned into typed values once, when a command starts. A command reads only the
groups that it uses, so a wrong setting of another group cannot fail it.
"""

import codecs
import math
import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypedDict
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
# The folder of snapshots, if any. A wrong path must not stop the rosters, so its error stands here.
Archive = Path | SettingError | None

JOBS = ("rosters", "words")

_LONGEST_TIMEOUT = 3600
_IN_QUOTES = re.compile(r"""(["']).*\1""", re.DOTALL)
_VARIABLE = re.compile(r"\$\{?[A-Za-z_]\w*\}?")  # $HOME or ${HOME}.
_NOT_A_COLUMN = re.compile(
    r"""  0*            # It is empty, or zero.
        | [-+][0-9]+    # It has a sign.
        | [0-9]{7,}     # No table is so wide.
    """,
    re.VERBOSE,
)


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
class DatabaseSettings:
    """Which database to use. `etl.db.location` parses the URL, which needs SQLAlchemy."""

    url: str | None = None
    schema: str | None = None


@dataclass(frozen=True)
class NhlSettings:
    """Where the rosters come from, how to ask for them, and where to keep the replies."""

    source: str | Path  # A URL, or a folder or a zip.
    rate_limit: float  # Requests a second, or 0 for no limit.
    timeout: float
    archive: Archive


@dataclass(frozen=True)
class WordsSettings:
    """Which word list to use, and how to read it. None means "as last loaded"."""

    source: str | None = None  # A URL, a file or `default`.
    tiles: str | None = None  # A tile set's name, or a file.
    options: ReadingOptions = field(default_factory=ReadingOptions)
    timeout: float = DEFAULT_TIMEOUT
    is_only_job: bool = False  # The command is `run words`.


@dataclass(frozen=True)
class JobSettings:
    """All that a loading command needs. A job that it does not run has None."""

    database: DatabaseSettings
    rosters: NhlSettings | None
    words: WordsSettings | None


def read_job_settings(keywords: Mapping[str, object], jobs: Collection[str]) -> JobSettings:
    """The settings of the database, and of the jobs named."""
    if unknown := keywords.keys() - Keywords.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    rosters = words = None
    if "words" in jobs:
        words = replace(
            read_words_settings(keywords),
            timeout=_timeout(keywords),
            is_only_job="rosters" not in jobs,
        )
    if "rosters" in jobs:
        rosters = _read_nhl_settings(keywords)
    return JobSettings(read_database_settings(keywords), rosters, words)


def read_database_settings(keywords: Mapping[str, object]) -> DatabaseSettings:
    return DatabaseSettings(_text(keywords, "database_url"), _text(keywords, "schema"))


def read_words_settings(keywords: Mapping[str, object]) -> WordsSettings:
    source = _text(keywords, "words_source")
    if source and is_url(source):
        _validate_url(source, "--words-source")
    options = ReadingOptions(_encoding(keywords), _column(keywords), _pattern(keywords))
    if options.column not in (None, AUTO) and options.pattern not in (None, AUTO):
        raise SettingError("Give --words-column or --words-pattern, not both.")
    return WordsSettings(source, _text(keywords, "word_tiles"), options)


def variable_of(name: str) -> str:
    return f"ETL_{name.upper()}"


def trimmed(given: str, setting: str) -> str:
    """The value without the white space that a file of settings may leave around it.

    Such a file may leave quotes too. They are refused, since they could be part of a file's name.
    """
    text = given.strip()
    if text != given and _exists(given):
        raise SettingError(
            f"{setting} has white space around it, and {given!r} exists under that very name. "
            f"Rename it to {text!r}, or if that exists too, keep one and move the other aside."
        )
    if _IN_QUOTES.fullmatch(text):
        raise SettingError(
            f"{setting} is wrapped in quotes. Take them off, and rename any file that has them."
        )
    return text


def is_url(source: str) -> bool:
    return "://" in source


def user_path(given: PathOrText) -> Path:
    """Any path that a user gives, with `~` expanded, since no shell may have seen it."""
    text = os.fspath(given)
    if variable := _VARIABLE.match(text):
        raise SettingError(
            f"The path {text} begins with {variable[0]}, which was not expanded. A crontab or a "
            "file of settings expands no variable, so write the path in full, or begin it with ~."
        )
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise SettingError(
            f"The path {text} begins with a home folder, but there is no such user. Write the path "
            "in full."
        ) from None


def _exists(path: str) -> bool:
    with suppress(SettingError):
        return os.access(user_path(path), os.F_OK)
    return False


def _read_nhl_settings(keywords: Mapping[str, object]) -> NhlSettings:
    source = _text(keywords, "nhl_source") or DEFAULT_NHL_SOURCE
    if is_url(source):
        _validate_url(source, "--nhl-source")
    return NhlSettings(
        source=source if is_url(source) else user_path(source).absolute(),
        rate_limit=_rate_limit(keywords),
        timeout=_timeout(keywords),
        archive=_archive(keywords),
    )


def _archive(keywords: Mapping[str, object]) -> Archive:
    text = _text(keywords, "archive")
    try:
        return user_path(text).absolute() if text else None
    except SettingError as error:
        return error


def _text(keywords: Mapping[str, object], name: str) -> str | None:
    """A setting, trimmed. An empty one is not given."""
    flag = "--" + name.replace("_", "-")
    return trimmed(_as_given(keywords, name), f"{flag} or {variable_of(name)}") or None


def _as_given(keywords: Mapping[str, object], name: str) -> str:
    """A setting, by keyword or else by variable."""
    given = keywords.get(name)
    if given is None:
        given = os.environ.get(variable_of(name), "")
    return os.fspath(given) if isinstance(given, os.PathLike) else str(given)


def _rate_limit(keywords: Mapping[str, object]) -> float:
    text = _text(keywords, "rate_limit")
    if text is None:
        return DEFAULT_RATE_LIMIT
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise SettingError(
        f"--rate-limit: {text!r} is not a number of requests a second, or 0 for no limit."
    )


def _timeout(keywords: Mapping[str, object]) -> float:
    text = _text(keywords, "timeout")
    if text is None:
        return DEFAULT_TIMEOUT
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_TIMEOUT:
            return float(text)
    raise SettingError(
        f"--timeout: {text!r} is not a number of seconds above 0 and up to {_LONGEST_TIMEOUT}."
    )


def _encoding(keywords: Mapping[str, object]) -> str | None:
    """The encoding under Python's own name for it, so that two spellings compare equal."""
    text = _text(keywords, "words_encoding")
    if text is None:
        return None
    name = text.lower()
    if name == AUTO:
        return AUTO
    try:
        "a".encode(name)  # Unlike a lookup, this refuses the codecs that are not for text.
    except (LookupError, ValueError):
        raise SettingError(
            f"--words-encoding: {name!r} is not an encoding, such as cp1250."
        ) from None
    return codecs.lookup(name).name


def _column(keywords: Mapping[str, object]) -> str | None:
    text = _text(keywords, "words_column")
    if text is None:
        return None
    if _NOT_A_COLUMN.fullmatch(text):
        raise SettingError("--words-column takes a number, counted from 1, or a header's name.")
    return text


def _pattern(keywords: Mapping[str, object]) -> str | None:
    pattern = _as_given(keywords, "words_pattern") or None
    try:
        re.compile(pattern or "")
    except (re.error, OverflowError, RecursionError) as error:
        raise SettingError(f"--words-pattern is not a regular expression: {error}.") from None
    return pattern


def _validate_url(url: str, flag: str) -> None:
    """Refuse a URL that cannot be asked. A mistyped one cannot be masked, so it is not repeated."""
    with suppress(ValueError):
        parts = urlsplit(url)
        is_http = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        has_space = re.search(r"\s", parts.netloc + parts.query)
        if is_http and not has_space:
            return
    raise SettingError(
        f"{flag} is not a valid http:// or https:// URL. Percent-encode any special characters."
    )
