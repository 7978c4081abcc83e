"""Copies every table from one database into another at the same revision."""

import sqlalchemy as sa

from etl.db import postgres
from etl.db.models import Base, LegalWord, all_models
from etl.errors import DatabaseError
from etl.load.bulk import insert_words
from etl.load.rows import compare_rows, insert_rows

_BATCH = 20_000


def copy_tables(source: sa.Connection, target: sa.Connection) -> dict[str, int]:
    """The target holds only what migrations put there. Returns each table's count of rows."""
    inspector, counts = sa.inspect(target), {}
    for model in all_models():
        table = model.__table__
        if not inspector.has_table(table.name):
            continue  # It came with a later revision, as may some columns.
        columns = [table.c[column["name"]] for column in inspector.get_columns(table.name)]
        query = sa.select(*columns).order_by(*table.primary_key)
        with source.execute(query.execution_options(yield_per=_BATCH)) as rows:
            if _count(target, model):
                seeded = [row._asdict() for row in target.execute(query)]
                compare_rows(model, seeded, (row._asdict() for row in rows)).write(target)
            else:
                for batch in rows.partitions():
                    # A user may have added a word that the fast path could not escape.
                    if model is LegalWord and all(row.word.isalpha() for row in batch):
                        insert_words(target, ((row.word, row.score) for row in batch))
                    else:
                        insert_rows(target, model, [row._asdict() for row in batch])
        if target.dialect.name == "postgresql" and table.autoincrement_column is not None:
            postgres.restart_sequence(target, table.autoincrement_column)

        counts[table.name], copied = _count(source, model), _count(target, model)
        if copied != counts[table.name]:
            raise DatabaseError(
                f"{table.name} has {counts[table.name]:,} rows, but its copy has {copied:,}. "
                "Nothing was copied."
            )
    return counts


def _count(connection: sa.Connection, model: type[Base]) -> int:
    return connection.scalar(sa.select(sa.func.count()).select_from(model.__table__)) or 0
