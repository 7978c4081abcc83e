"""The raw fast path, for the two tables that are too large for any other: words and name scores."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from etl.db.models import LegalWord, NameScore

_BATCH = 20_000


def insert_words(connection: sa.Connection, scores: Iterable[tuple[str, int]]) -> None:
    """Words are only letters, so they need no escaping."""
    target, values = f"{LegalWord.__tablename__} (word, score)", chain.from_iterable(scores)
    batches = iter(lambda: tuple(islice(values, 2 * _BATCH)), ())
    if connection.dialect.name == "sqlite":
        for batch in batches:
            pairs = '"%s":%d,' * (len(batch) // 2) % batch
            statement = f"insert into {target} select key, value from json_each(?)"
            connection.exec_driver_sql(statement, (f"{{{pairs[:-1]}}}",))
        return
    with _copy(connection, target) as copy:
        for batch in batches:
            copy.write("%s\t%d\n" * (len(batch) // 2) % batch)


def insert_name_scores(connection: sa.Connection, scores: dict[str, dict[str, int]]) -> None:
    """`scores` is by system, then by name."""
    target = f"{NameScore.__tablename__} (scoring, name, score)"
    rows = [(system, *score) for system, by_name in scores.items() for score in by_name.items()]
    if rows and connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"insert into {target} values (?, ?, ?)", rows)
    elif rows:
        with _copy(connection, target) as copy:
            for row in rows:
                copy.write_row(row)


@contextmanager
def _copy(connection: sa.Connection, target: str) -> Iterator[Any]:
    """Postgres's COPY, which SQLAlchemy does not offer, with its errors wrapped as SQLAlchemy's."""
    statement = f"copy {target} from stdin"
    try:
        with connection.connection.cursor().copy(statement) as copy:
            yield copy
    except connection.dialect.loaded_dbapi.Error as error:
        if connection.connection.closed:
            connection.invalidate()
        raise DBAPIError(statement, None, error) from error
