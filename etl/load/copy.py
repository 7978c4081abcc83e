"""Copies every table from one database into another at the same revision."""

import sqlalchemy as sa

from etl.core.errors import DatabaseError
from etl.db import postgres
from etl.db.models import all_models
from etl.load.rows import BATCH_SIZE, compare_rows, count_rows, insert_rows


def copy_tables(source: sa.Connection, target: sa.Connection) -> dict[str, int]:
    """The target holds only what migrations put there. Returns each table's count of rows."""
    inspector, counts = sa.inspect(target), {}
    for model in all_models():
        table = model.__table__
        if not inspector.has_table(table.name):
            continue  # It came with a later revision, as may some columns.
        columns = [table.c[column["name"]] for column in inspector.get_columns(table.name)]
        query = sa.select(*columns).order_by(*table.primary_key)
        with source.execute(query.execution_options(yield_per=BATCH_SIZE)) as result:
            rows = (row._asdict() for row in result)
            if seeded := [row._asdict() for row in target.execute(query)]:
                compare_rows(model, seeded, rows).write(target)
            else:
                insert_rows(target, model, rows)
        if target.dialect.name == "postgresql" and table.autoincrement_column is not None:
            postgres.restart_sequence(target, table.autoincrement_column)

        counts[table.name], copied = count_rows(source, model), count_rows(target, model)
        if copied != counts[table.name]:
            raise DatabaseError(
                f"{table.name} has {counts[table.name]:,} rows, but its copy has {copied:,}. "
                "Nothing was copied."
            )
    return counts
