"""Reading without ever creating or changing a database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from etl.db import schema
from etl.db.location import Location
from etl.errors import NoDataError

Row = dict[str, Any]


@dataclass(frozen=True)
class Rows:
    """A query's result: the same Python values on both engines."""

    columns: list[str]
    rows: list[Row]


@dataclass(frozen=True)
class Reader:
    """All of a reader's queries see one snapshot."""

    location: Location
    connection: sa.Connection

    def select(self, sql: str, **parameters: object) -> Rows:
        result = self.connection.execute(sa.text(sql), parameters)
        columns = list(result.keys())
        rows = [dict(zip(columns, row, strict=True)) for row in result]
        for column in columns:
            if convert := _converter(column):
                for row in rows:
                    row[column] = None if row[column] is None else convert(row[column])
        return Rows(columns, rows)

    def rows(self, sql: str, **parameters: object) -> list[Row]:
        return self.select(sql, **parameters).rows

    def column(self, sql: str, **parameters: object) -> list[Any]:
        return list(self.connection.scalars(sa.text(sql), parameters))


@contextmanager
def read_database(location: Location, filled_by: str = "run") -> Iterator[Reader]:
    fill = f"`nhl-scrabble-etl {filled_by}` fills it; --database-url looks elsewhere."
    if location.path and not location.path.exists():
        raise NoDataError(f"There is no database at {location}. {fill}")
    engine = location.engine(**(_sqlite_flags(location.path) if location.path else {}))
    with location.plain_errors(), engine.connect() as connection:
        if location.path:
            connection.exec_driver_sql("pragma query_only = on")
            connection.exec_driver_sql("begin")
        else:
            connection.exec_driver_sql("set transaction isolation level repeatable read read only")
        revision = schema.stored_revision(connection)
        if revision is None:
            raise NoDataError(f"The database {location} is empty. {fill}")
        if revision != schema.head():
            raise NoDataError(
                f"The database {location} has an older schema ({revision}). "
                "`nhl-scrabble-etl migrate` brings it up to date."
            )
        yield Reader(location, connection)


def _sqlite_flags(path: Path) -> dict[str, str]:
    """Open a WAL database so that no side file is left behind, where it could stop the writer."""
    if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        return {"mode": "rw"}
    if path.with_name(f"{path.name}-wal").exists():
        return {"mode": "ro"}
    return {"immutable": "1"}


def _converter(column: str) -> Any:
    """SQLite has no times or booleans, so the naming rules say which columns hold them."""
    if column.endswith("_at"):
        return _utc
    return bool if "is" in column.split("_") else None


def _utc(time: str | datetime) -> datetime:
    if isinstance(time, str):
        return datetime.fromisoformat(time).replace(tzinfo=UTC)
    return time.astimezone(UTC)
