"""Writing rows quickly, and only where they differ. A tuple holds a table's columns in order."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from etl.db.models import Base

Row = tuple[Any, ...]


def select_rows(connection: sa.Connection, model: type[Base], *where: Any) -> set[Row]:
    return set(map(tuple, connection.execute(sa.select(model.__table__).where(*where))))


def insert_rows(connection: sa.Connection, model: type[Base], rows: Sequence[Row]) -> None:
    """Hand text, numbers and booleans straight to the driver."""
    table = model.__table__
    if not rows:
        return
    if connection.dialect.name == "sqlite":
        marks = ", ".join("?" * len(table.columns))
        connection.exec_driver_sql(f"insert into {_target(table)} values ({marks})", list(rows))
        return
    with _copy(connection, table) as copy:
        for row in rows:
            copy.write_row(row)


def insert_pairs(
    connection: sa.Connection, model: type[Base], pairs: Iterable[tuple[str, int]]
) -> None:
    """Fill a table of letters-only keys and numbers, with no call to the driver for each row."""
    table, items = model.__table__, iter(pairs)
    batches = iter(lambda: dict(islice(items, 20_000)), {})
    if connection.dialect.name == "sqlite":
        for batch in batches:
            connection.exec_driver_sql(
                f"insert into {_target(table)} select key, value from json_each(?)",
                (json.dumps(batch, ensure_ascii=False),),
            )
        return
    with _copy(connection, table) as copy:
        for batch in batches:
            copy.write("".join([f"{key}\t{number}\n" for key, number in batch.items()]))


def delete_rows(connection: sa.Connection, model: type[Base], rows: Collection[Row]) -> None:
    """Delete by primary key, whose columns come first."""
    keys = model.__table__.primary_key.columns
    if rows:
        connection.execute(
            model.__table__.delete().where(*(key == sa.bindparam(key.name) for key in keys)),
            [dict(zip(keys.keys(), row, strict=False)) for row in rows],
        )


def replace_rows(
    connection: sa.Connection, model: type[Base], stored: set[Row], wanted: set[Row]
) -> None:
    """Make `stored` into `wanted`, in a table that no other refers to."""
    key_length = len(model.__table__.primary_key.columns)
    delete_rows(connection, model, stored - wanted)
    insert_rows(connection, model, sorted(wanted - stored, key=lambda row: row[:key_length]))


def update_rows(
    connection: sa.Connection, model: type[Base], rows: Iterable[Mapping[str, Any]]
) -> None:
    """Set the columns given, by primary key. Every row gives the same columns."""
    keys = model.__table__.primary_key.columns
    parameters = [
        {f"key_{name}" if name in keys else name: value for name, value in row.items()}
        for row in rows
    ]
    if parameters:
        matches = (key == sa.bindparam(f"key_{key.name}") for key in keys)
        connection.execute(model.__table__.update().where(*matches), parameters)


def save_rows(
    connection: sa.Connection, model: type[Base], rows: Sequence[Mapping[str, Any]], *where: Any
) -> int:
    """Insert the new rows and update those that differ. Returns how many were updated.

    `where` narrows the search for the stored rows.
    """
    table = model.__table__

    def key(row: Mapping[Any, Any]) -> Row:
        return tuple(row[column.name] for column in table.primary_key)

    stored = {
        key(row): row for row in connection.execute(sa.select(table).where(*where)).mappings()
    }
    if new := [row for row in rows if key(row) not in stored]:
        connection.execute(table.insert(), new)
    changed = [row for row in rows if not row.items() <= dict(stored.get(key(row), row)).items()]
    update_rows(connection, model, changed)
    return len(changed)


def analyze(connection: sa.Connection, models: Iterable[type[Base]]) -> None:
    """Give the query planner fresh statistics."""
    for model in models:
        connection.exec_driver_sql(f"analyze {model.__table__.name}")


def _target(table: sa.Table) -> str:
    return f"{table.name} ({', '.join(table.columns.keys())})"


@contextmanager
def _copy(connection: sa.Connection, table: sa.Table) -> Any:
    """Postgres's COPY, which SQLAlchemy does not offer, with its errors wrapped as SQLAlchemy's."""
    statement = f"copy {_target(table)} from stdin"
    try:
        with connection.connection.cursor().copy(statement) as copy:
            yield copy
    except connection.dialect.loaded_dbapi.Error as error:
        if connection.connection.closed:
            connection.invalidate()
        raise DBAPIError(statement, None, error) from error
