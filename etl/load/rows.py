"""Every row is written here, by a statement on its model's table. Columns are matched by name."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import InstrumentedAttribute

from etl.core.records import Row
from etl.db.models import Base

Item = TypeVar("Item")
Condition = sa.ColumnElement[bool]

# The most rows that one statement holds in memory.
BATCH_SIZE = 10_000
# From about this many rows, one statement for them all beats a statement for each on Postgres.
_MANY_ROWS = 20
_PLAIN_TYPES = (sa.Text, sa.Integer, sa.Boolean)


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
        """A row that stays is updated in place, because a user's rows may refer to it."""
        delete_rows(connection, self.model, self.extra)
        update_rows(connection, self.model, [wanted for _, wanted in self.changed])
        insert_rows(connection, self.model, self.missing)


def select_rows(connection: sa.Connection, model: type[Base], *where: Condition) -> list[Row]:
    """The matching rows, in the order of the primary key."""
    table = model.__table__
    result = connection.execute(sa.select(table).where(*where).order_by(*table.primary_key))
    columns = table.columns.keys()
    return [dict(zip(columns, row, strict=True)) for row in result.all()]


def select_rows_of_players(
    connection: sa.Connection, model: type[Base], season: int, players: set[int] | None
) -> list[Row]:
    """A season's rows for these players, or for all."""
    columns = model.__table__.c
    is_wanted = sa.true() if players is None else columns.player_id.in_(players)
    return select_rows(connection, model, columns.season == season, is_wanted)


def is_among(
    connection: sa.Connection, column: InstrumentedAttribute[Any], values: Iterable[int | str]
) -> Condition:
    """Like `column.in_(values)`, but with one parameter, which is quicker for a long list."""
    array = sa.literal(json.dumps(list(values), ensure_ascii=False))
    if connection.dialect.name == "postgresql":
        each = sa.func.json_array_elements_text(sa.cast(array, sa.JSON)).table_valued("value")
        return column.in_(sa.select(sa.cast(each.c.value, column.type)))
    return column.in_(sa.select(sa.func.json_each(array).table_valued("value").c.value))


def count_rows(connection: sa.Connection, model: type[Base], *where: Condition) -> int:
    query = sa.select(sa.func.count()).select_from(model.__table__).where(*where)
    return connection.execute(query).scalar_one()


def compare_rows(model: type[Base], stored: Iterable[Row], wanted: Iterable[Row]) -> Differences:
    """Columns that the wanted rows leave out are not compared."""
    key = itemgetter(*model.__table__.primary_key.columns.keys())
    unmatched = {key(row): row for row in stored}
    missing, changed = [], []
    for row in wanted:
        old = unmatched.pop(key(row), None)
        if old is None:
            missing.append(row)
        elif not row.items() <= old.items():
            changed.append((old, row))
    return Differences(model, missing, changed, list(unmatched.values()))


def sync_rows(
    connection: sa.Connection, model: type[Base], wanted: Iterable[Row], *where: Condition
) -> Differences:
    """Make the rows that match `where` equal the wanted ones, and return what had to change."""
    differences = compare_rows(model, select_rows(connection, model, *where), wanted)
    differences.write(connection)
    return differences


def insert_rows(connection: sa.Connection, model: type[Base], rows: Iterable[Row]) -> None:
    """Every row gives the same columns."""
    table = model.__table__
    for batch in _batches(rows):
        columns = [table.c[name] for name in batch[0]]  # SQLAlchemy would ignore a misspelt one.
        if connection.dialect.name == "postgresql" and len(batch) >= _MANY_ROWS:
            connection.execute(table.insert().from_select(columns, _from_json(batch, columns)))
        elif connection.dialect.name == "sqlite" and _needs_no_conversion(table, columns):
            # SQLAlchemy would take as long to go through the rows as SQLite takes to store them.
            in_order = itemgetter(*table.c.keys())
            statement = str(table.insert().compile(connection))
            connection.exec_driver_sql(statement, list(map(in_order, batch)))
        else:
            connection.execute(table.insert(), batch)


def insert_pairs(
    connection: sa.Connection, model: type[Base], pairs: Iterator[tuple[str, int]]
) -> None:
    """Fill a table of a text key and a number, such as the words, in a third of the usual time.

    Each batch goes as one JSON object, which the database itself turns into rows.
    """
    text = sa.bindparam("batch", type_=sa.Text)
    if connection.dialect.name == "postgresql":
        each = sa.func.json_each_text(sa.cast(text, sa.JSON)).table_valued("key", "value")
    else:
        each = sa.func.json_each(text).table_valued("key", "value")
    rows = sa.select(each.c.key, sa.cast(each.c.value, sa.Integer))
    insert = model.__table__.insert().from_select(model.__table__.c.keys(), rows)
    while batch := dict(islice(pairs, BATCH_SIZE)):
        connection.execute(insert, {"batch": json.dumps(batch, ensure_ascii=False)})


def insert_selected(connection: sa.Connection, model: type[Base], query: sa.SelectBase) -> None:
    """Insert a query's rows, without fetching them."""
    connection.execute(model.__table__.insert().from_select(query.selected_columns.keys(), query))


def insert_numbered_row(connection: sa.Connection, model: type[Base], row: Row) -> int:
    """Insert one row, and return the id that the database gave it."""
    table = model.__table__
    return int(connection.execute(table.insert().returning(table.c.id), row).scalar_one())


def update_rows(connection: sa.Connection, model: type[Base], rows: Iterable[Row]) -> None:
    """Set the columns given, by primary key. Every row gives the same columns."""
    table = model.__table__
    for batch in _batches(rows):
        matches = (key == sa.bindparam(f"key_{key.name}") for key in table.primary_key)
        names = {name: f"key_{name}" if table.c[name].primary_key else name for name in batch[0]}
        parameters = [{names[name]: value for name, value in row.items()} for row in batch]
        connection.execute(table.update().where(*matches), parameters)


def update_where(
    connection: sa.Connection, model: type[Base], *where: Condition, **values: object
) -> None:
    connection.execute(model.__table__.update().where(*where).values(**values))


def delete_rows(connection: sa.Connection, model: type[Base], rows: Iterable[Row]) -> None:
    """Delete by primary key."""
    table = model.__table__
    for batch in _batches(rows):
        matches = (key == sa.bindparam(key.name) for key in table.primary_key)
        connection.execute(table.delete().where(*matches), batch)


def delete_where(connection: sa.Connection, model: type[Base], *where: Condition) -> int:
    """Delete the matching rows, and return how many there were."""
    return connection.execute(model.__table__.delete().where(*where)).rowcount


def analyze(connection: sa.Connection, models: Iterable[type[Base]]) -> None:
    """Give the query planner fresh statistics."""
    for model in models:
        connection.exec_driver_sql(f"analyze {model.__table__.name}")


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH_SIZE)):
        yield batch


def _needs_no_conversion(table: sa.Table, columns: list[sa.Column[Any]]) -> bool:
    """Whether rows of these columns need no default, and hold only what the driver can store."""
    are_plain = all(isinstance(column.type, _PLAIN_TYPES) for column in columns)
    return are_plain and len(columns) == len(table.c)


def _from_json(rows: list[Row], columns: list[sa.Column[Any]]) -> sa.SelectBase:
    """The rows as a query on Postgres. JSON is far quicker to write than psycopg's arrays."""
    text = sa.literal(json.dumps(rows, ensure_ascii=False, default=str))
    typed_columns = (sa.column(column.name, column.type) for column in columns)
    records = sa.func.json_to_recordset(sa.cast(text, sa.JSON)).table_valued(*typed_columns)
    return sa.select(records.render_derived(with_types=True))
