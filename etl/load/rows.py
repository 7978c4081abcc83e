"""Writes rows by their columns' names, and only where they differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy.sql.expression import ColumnElement

from etl.db.models import Base
from etl.records import Row

# From about this many rows, one statement over arrays beats a statement for each on Postgres.
_MANY_ROWS = 20
_BATCH = 5_000  # The most rows that an insert holds in memory.


@dataclass(frozen=True)
class Differences:
    """What separates a table's rows from those wanted."""

    model: type[Base]
    missing: list[Row] = field(default_factory=list)
    changed: list[tuple[Row, Row]] = field(default_factory=list)  # As stored, and as wanted.
    extra: list[Row] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.missing) + len(self.changed) + len(self.extra)

    def write(self, connection: sa.Connection) -> None:
        """A row that stays is updated in place, because a user's rows may hang on it."""
        delete_rows(connection, self.model, self.extra)
        update_rows(connection, self.model, [wanted for _, wanted in self.changed])
        insert_rows(connection, self.model, self.missing)


def select_rows(
    connection: sa.Connection, model: type[Base], *where: ColumnElement[bool]
) -> list[Row]:
    """In the order of the primary key."""
    table = model.__table__
    result = connection.execute(sa.select(table).where(*where).order_by(*table.primary_key))
    columns = table.columns.keys()
    return [dict(zip(columns, row, strict=True)) for row in result]


def compare_rows(model: type[Base], stored: Iterable[Row], wanted: Iterable[Row]) -> Differences:
    """Columns that the wanted rows leave out are not compared."""
    key = itemgetter(*model.__table__.primary_key.columns.keys())
    if not (unmatched := {key(row): row for row in stored}):
        return Differences(model, missing=list(wanted))
    missing, changed = [], []
    for row in wanted:
        old = unmatched.pop(key(row), None)
        if old is None:
            missing.append(row)
        elif old | row != old:
            changed.append((old, row))
    return Differences(model, missing, changed, list(unmatched.values()))


def sync_rows(
    connection: sa.Connection, model: type[Base], wanted: Iterable[Row], *where: ColumnElement[bool]
) -> Differences:
    """Make the rows that match `where` the wanted ones. Returns what that took."""
    differences = compare_rows(model, select_rows(connection, model, *where), wanted)
    differences.write(connection)
    return differences


def insert_rows(connection: sa.Connection, model: type[Base], rows: Iterable[Row]) -> None:
    """Every row gives the same columns."""
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        _insert_batch(connection, model, batch)


def _insert_batch(connection: sa.Connection, model: type[Base], rows: Sequence[Row]) -> None:
    table = model.__table__
    columns = [table.c[name] for name in rows[0]]  # SQLAlchemy would pass over a misspelt one.
    if connection.dialect.name != "postgresql" or len(rows) < _MANY_ROWS:
        connection.execute(table.insert(), rows)
        return
    arrays = [_array(column, rows) for column in columns]
    values = sa.func.unnest(*arrays).table_valued(*rows[0]).render_derived()
    connection.execute(table.insert().from_select(columns, sa.select(values)))


def update_rows(connection: sa.Connection, model: type[Base], rows: Sequence[Row]) -> None:
    """Set the columns given, by primary key. Every row gives the same columns."""
    table = model.__table__
    if rows:
        matches = (key == sa.bindparam(f"key_{key.name}") for key in table.primary_key)
        names = {name: f"key_{name}" if table.c[name].primary_key else name for name in rows[0]}
        parameters = [{names[name]: value for name, value in row.items()} for row in rows]
        connection.execute(table.update().where(*matches), parameters)


def delete_rows(connection: sa.Connection, model: type[Base], rows: Sequence[Row]) -> None:
    """By primary key."""
    table = model.__table__
    if rows:
        matches = (key == sa.bindparam(key.name) for key in table.primary_key)
        connection.execute(table.delete().where(*matches), rows)


def analyze(connection: sa.Connection, models: Iterable[type[Base]]) -> None:
    """Give the query planner fresh statistics."""
    for model in models:
        connection.exec_driver_sql(f"analyze {model.__table__.name}")


def _array(column: sa.Column[Any], rows: Sequence[Row]) -> ColumnElement[Any]:
    kind = sa.Text() if isinstance(column.type, sa.Text) else column.type  # Without a collation.
    return sa.literal([row[column.name] for row in rows], sa.ARRAY(kind))
