"""Where the database is, from the settings."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from etl.core.errors import SettingError
from etl.core.masking import mask_url
from etl.core.settings import DEFAULT_DATABASE, Settings, is_url

_FORMS = "Give a file path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME."
_NOT_A_FILE = re.compile(
    r"^(postgres|sqlite)[\w+]*:|:.*@|\b(host|dbname|password)\s*=|^\s*(service|user|hostaddr)\s*="
)
# psql takes several hosts, and a socket's folder with its slashes encoded. SQLAlchemy takes
# either only in the query.
_ODD_HOSTS = re.compile(r"(postgres[\w+]*://(?:[^@]*@)?)([^@/?]*[,%][^@/?]*)([/?][^@]*)?", re.I)
_NAME_LIMIT = 63


@dataclass(frozen=True)
class Location:
    """`path` is the SQLite file with its symlinks resolved, and None for Postgres."""

    url: sa.URL
    path: Path | None = None
    schema: str | None = None
    is_default: bool = field(default=False, compare=False)

    def may_exist(self) -> bool:
        """False only for a SQLite file that is not there."""
        return self.path is None or self.path.exists()

    def __str__(self) -> str:
        if self.path:
            return str(self.path)
        url = self.url.set(drivername="postgresql").render_as_string(hide_password=True)
        return mask_url(url) + (f" (schema {self.schema})" if self.schema else "")


def location_of(settings: Settings) -> Location:
    return locate(settings.database_url, settings.schema)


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
        return _sqlite(DEFAULT_DATABASE, is_default=True)
    if service := re.fullmatch(r"\s*service\s*=\s*([^\s=]+)\s*", setting):
        return Location(sa.URL.create("postgresql+psycopg", query={"service": service[1]}))
    if not is_url(setting):
        if _NOT_A_FILE.search(setting):
            raise SettingError(f"The database URL is not valid. {_FORMS}")
        return _sqlite(setting)
    try:
        url = _parse(setting.strip())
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


def _parse(text: str) -> sa.URL:
    if not (odd := _ODD_HOSTS.fullmatch(text)):
        return sa.make_url(text)
    hosts, ports = [], []
    for address in odd[2].split(","):
        if not (parts := re.fullmatch(r"(?:\[(.*)\]|([^:]*))(?::([0-9]*))?", address)):
            raise ValueError("not a host")
        hosts.append(unquote(parts[1] or parts[2]))
        ports.append(parts[3] or "")
    query = {"host": ",".join(hosts)} | ({"port": ",".join(ports)} if any(ports) else {})
    return sa.make_url(odd[1] + (odd[3] or "")).update_query_dict(query)


def _sqlite(file: str, is_default: bool = False) -> Location:
    if file == ":memory:":
        raise SettingError(f"A database in memory would be lost at exit. {_FORMS}")
    path = Path(file).expanduser().resolve()
    if path.is_dir():
        raise SettingError(f"The database {path} is a folder. Give the path of a file.")
    return Location(sa.URL.create("sqlite"), path, is_default=is_default)
