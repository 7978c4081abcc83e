"""Where the database is, from the settings."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from etl.core.errors import SettingError
from etl.core.masking import mask_url
from etl.core.settings import DEFAULT_DATABASE, DatabaseSettings, is_url, user_path
from etl.db.postgres_urls import postgres_url

_FORMS = "Give a file path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME."
_NOT_A_FILE = re.compile(
    r"""
      ^ (postgres|sqlite) [\w+]* :          # A URL that has lost its slashes.
    | : .* @                                # A password and a host.
    | \b (host|dbname|password) \s* =       # libpq's keywords, anywhere
    | ^ \s* (service|user|hostaddr) \s* =   # or at the start.
    """,
    re.VERBOSE,
)
_NAME_LIMIT = 63  # Postgres cuts a longer name short.


@dataclass(frozen=True)
class Location:
    """`path` is the SQLite file with its symlinks resolved, and None for Postgres."""

    url: sa.URL
    path: Path | None = None
    schema: str | None = None
    is_relative: bool = field(default=False, compare=False)  # To the working folder, as given.

    def may_exist(self) -> bool:
        """False only for a SQLite file that is not there."""
        return self.path is None or self.path.exists()

    def __str__(self) -> str:
        if self.path:
            return str(self.path)
        url = self.url.set(drivername="postgresql").render_as_string(hide_password=True)
        return mask_url(url) + (f" (schema {self.schema})" if self.schema else "")


def location_of(settings: DatabaseSettings) -> Location:
    return locate(settings.url, settings.schema)


def locate(setting: str | None, schema: str | None = None, flag: str = "--schema") -> Location:
    """Read `--database-url`. No error repeats it, because a mistyped URL cannot be masked."""
    location = _locate(setting)
    if not schema:
        return location
    if location.path:
        raise SettingError(f"{flag} is for Postgres, and this database is SQLite. Leave it out.")
    if len(schema.encode(errors="replace")) > _NAME_LIMIT or re.match(r"pg_|\$", schema):
        raise SettingError(f"{flag} takes up to {_NAME_LIMIT} bytes, not starting with pg_ or $.")
    if not schema.isprintable():
        raise SettingError(f"{flag} holds a character that cannot be printed.")
    return Location(location.url, schema=schema)


def _locate(setting: str | None) -> Location:
    if not setting:
        return _sqlite(DEFAULT_DATABASE)
    if service := re.fullmatch(r"service\s*=\s*([^\s=]+)", setting):
        return Location(postgres_url(f"?service={service[1]}"))
    if not is_url(setting) and not _NOT_A_FILE.search(setting):
        return _sqlite(setting)
    try:
        if postgres := re.fullmatch(r"postgres(?:ql)?(?:\+\w+)?://(.*)", setting, re.I):
            return Location(postgres_url(postgres[1]))
        url = sa.make_url(setting)
    except (ArgumentError, ValueError):
        raise SettingError(f"The database URL is not valid. {_FORMS}") from None
    if url.get_backend_name().lower() != "sqlite" or url.host:
        raise SettingError(f"The database URL is neither SQLite's nor Postgres's. {_FORMS}")
    if "uri" in url.query:
        raise SettingError(f"SQLite's own URI form is not supported. {_FORMS}")
    return _sqlite(url.database or ":memory:")


def _sqlite(file: str) -> Location:
    if file == ":memory:":
        raise SettingError(f"A database in memory would be lost at exit. {_FORMS}")
    given = user_path(file)
    path = given.resolve()
    if path.is_dir():
        raise SettingError(f"The database {path} is a folder. Give the path of a file.")
    return Location(sa.URL.create("sqlite"), path, is_relative=not given.is_absolute())
