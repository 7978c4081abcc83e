"""A read-only connection, and the queries that it makes on the public views."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from etl.core.records import Row
from etl.db import catalog, postgres, sqlite, views
from etl.db.errors import explained_errors
from etl.db.location import Location


@dataclass(frozen=True)
class Rows:
    """A query's result: the same Python values on both engines."""

    columns: list[str]
    rows: list[Row]


@dataclass(frozen=True)
class Reader:
    location: Location
    connection: sa.Connection

    def view(self, name: str) -> sa.FromClause:
        """A public view, with its columns' types. A plain select keeps its order."""
        columns = catalog.typed_columns(catalog.PUBLIC[name].columns)
        if self.connection.dialect.name == "sqlite" and not sqlite.FILTERS_REACH_INTO_VIEWS:
            return sa.text(views.view_sql(name, "sqlite")).columns(*columns).subquery(name)
        return sa.table(name, *columns)

    def select(self, query: sa.Executable) -> Rows:
        result = self.connection.execute(query)
        columns = list(map(str, result.keys()))
        return Rows(columns, [dict(zip(columns, row, strict=True)) for row in result])

    def rows(self, query: sa.Executable) -> list[Row]:
        return self.select(query).rows

    def where(self, view: str, **values: Any) -> Rows:
        """A view's rows that have these values. A set means any of its values."""
        columns = self.view(view).c
        matches = (
            columns[name].in_(value) if isinstance(value, set) else columns[name] == value
            for name, value in values.items()
        )
        return self.select(sa.select(*columns).where(*matches))


@contextmanager
def read_only_connection(location: Location) -> Iterator[sa.Connection]:
    """A connection whose queries all see one state, at whatever revision the database is."""
    if location.path:
        engine = sqlite.reading_engine(location.path)
    else:
        engine = postgres.new_engine(location, is_read_only=True)
    try:
        with explained_errors(location, engine), engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()
