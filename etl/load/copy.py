"""Copies every table from one database into another at the same revision."""

from collections.abc import Generator
from contextlib import closing

import sqlalchemy as sa

from etl.core.errors import DatabaseError
from etl.core.records import Row
from etl.db import postgres
from etl.db.errors import explained_errors
from etl.db.models import Base, all_models
from etl.db.reader import Reader
from etl.load.rows import BATCH_SIZE, compare_rows, count_rows, insert_rows


def copy_tables(source: Reader, target: sa.Connection) -> dict[str, int]:
    """Fill a target that holds only what migrations put there. Returns each table's row count."""
    counts = {}
    for model in all_models():
        _copy_table(source, target, model)
        counts[model.__table__.name] = _agreed_count(source, target, model)
    return counts


def copy_stored_revision(source: sa.Connection, in_memory: sa.Connection) -> None:
    """Fill a copy in memory. It gives the columns, since it may be older than the models."""
    stored = sa.MetaData()
    stored.reflect(in_memory)
    for table in stored.sorted_tables:
        in_memory.execute(table.delete())  # Migrations put some rows there.
        with source.execute(table.select().execution_options(yield_per=BATCH_SIZE)) as result:
            for batch in result.partitions():
                in_memory.execute(table.insert(), [row._asdict() for row in batch])


def _copy_table(source: Reader, target: sa.Connection, model: type[Base]) -> None:
    table = model.__table__
    query = table.select().order_by(*table.primary_key)
    rows_from_migrations = [row._asdict() for row in target.execute(query)]
    with closing(_read_rows(source, query)) as rows:
        if rows_from_migrations:
            compare_rows(model, rows_from_migrations, rows).write(target)
        else:
            insert_rows(target, model, rows)
    if target.dialect.name == "postgresql" and table.autoincrement_column is not None:
        postgres.restart_sequence(target, table.autoincrement_column)


def _read_rows(source: Reader, query: sa.Executable) -> Generator[Row, None, None]:
    """The rows, as they arrive. Left to the target's transaction, an error would name that."""
    with (
        explained_errors(source.location, source.connection.engine),
        source.connection.execute(query.execution_options(yield_per=BATCH_SIZE)) as result,
    ):
        for row in result:
            yield row._asdict()


def _agreed_count(source: Reader, target: sa.Connection, model: type[Base]) -> int:
    with explained_errors(source.location, source.connection.engine):
        original = count_rows(source.connection, model)
    copied = count_rows(target, model)
    if copied != original:
        raise DatabaseError(
            f"{model.__table__.name} has {original:,} rows, but its copy has {copied:,}. "
            "Nothing was copied."
        )
    return original
