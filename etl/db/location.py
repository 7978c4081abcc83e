"""Where the database is, how to connect to it, and what its errors mean."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from etl.errors import DatabaseError, LockedError, SettingError
from etl.masking import mask
from etl.settings import DEFAULT_DATABASE, is_url

_FORMS = "Give a file path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME."
_POSTGRES_DEFAULTS = {"connect_timeout": "10", "keepalives_idle": "60", "client_encoding": "utf8"}
_ADVICE = {
    "not a database": "Point --database-url at a SQLite database or at a new file.",
    "malformed": "Restore it from a backup.",
    "disk is full|no space left|disk i/o": "Free some disk space and run again.",
    "unable to open|readonly database": "Check the permissions of the file and of its folder.",
    "permission denied|read-only transaction": "Use a role that has the right, or grant it.",
    "already exists": "Rename your own table or view, or use another database.",
    "lock timeout|is locked": "Another program is in a transaction. Run again when it is done.",
    "connection|resolve host": "Check --database-url and that the server is up, then run again.",
}


@dataclass(frozen=True)
class Location:
    """`path` is the SQLite file with its symlinks resolved, and None for Postgres."""

    url: sa.URL
    path: Path | None = None
    is_default: bool = False

    def __str__(self) -> str:
        shown = self.url.set(drivername="postgresql")
        return str(self.path or mask(shown.render_as_string(hide_password=True)))

    def engine(self, **sqlite_flags: str) -> sa.Engine:
        """An engine with no pool, so that closing a connection frees its locks."""
        url, arguments = self.url, dict[str, Any]()
        if self.path:
            url = url.set(database=self.path.as_uri(), query={"uri": "true", **sqlite_flags})
            # The driver would leave DDL outside transactions, so callers issue BEGIN themselves.
            arguments = {"isolation_level": None, "timeout": 10}
        else:
            url = url.set(query={**_POSTGRES_DEFAULTS, **url.query})
            # A plan prepared while a table was small would outlive its growth in a backfill.
            arguments = {"prepare_threshold": None}
        try:
            return sa.create_engine(url, poolclass=sa.NullPool, connect_args=arguments)
        except ImportError as error:
            raise SettingError(
                "The Postgres driver (psycopg) is missing. Install this package with its postgres "
                "extra, or run: pip install 'psycopg[binary]'"
            ) from error

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """Turn the driver's errors into one line with the cause and what to do."""
        try:
            yield
        except DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0].rstrip(".")
            advice = next(
                (text for signs, text in _ADVICE.items() if re.search(signs, cause, re.I)),
                "What was stored before is safe. Run again with --verbose for the details.",
            )
            kind = LockedError if "database is locked" in cause else DatabaseError
            raise kind(f"Cannot use the database {self}: {cause}. {advice}") from error


def locate(setting: str | None) -> Location:
    """Read `--database-url`. No error repeats it, because a mistyped URL cannot be masked."""
    if not setting:
        return _sqlite(DEFAULT_DATABASE, is_default=True)
    if not is_url(setting):
        if re.search(r"^(postgres|sqlite)[\w+]*:|:.*@|\b(host|dbname|password)\s*=", setting):
            raise SettingError(f"The database URL is not valid. {_FORMS}")
        return _sqlite(setting)
    try:
        url = sa.make_url(setting.strip())
    except (ArgumentError, ValueError):
        raise SettingError(f"The database URL is not valid. {_FORMS}") from None
    backend = url.get_backend_name().lower()
    if backend == "sqlite" and not url.host:
        if "uri" in url.query:
            raise SettingError(f"SQLite's own URI form is not supported. {_FORMS}")
        return _sqlite(url.database or ":memory:")
    if backend not in ("postgres", "postgresql"):
        raise SettingError(f"The database URL is neither SQLite's nor Postgres's. {_FORMS}")
    if "@" in f"{url.host}{url.database}" or (url.password and setting.count("@") > 2):
        raise SettingError("The database URL has an @ in its password. Write it as %40.")
    return Location(url.set(drivername="postgresql+psycopg"))


def _sqlite(file: str, is_default: bool = False) -> Location:
    if file == ":memory:":
        raise SettingError(f"A database in memory would be lost at exit. {_FORMS}")
    path = Path(file).expanduser().resolve()
    if path.is_dir():
        raise SettingError(f"The database {path} is a folder. Give the path of a file.")
    return Location(sa.URL.create("sqlite"), path, is_default)
