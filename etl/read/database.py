"""Opens the database to read, without ever creating or changing it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from etl.core.errors import NoDataError
from etl.db import postgres, schema
from etl.db.location import Location
from etl.db.reader import Reader, read_only_connection
from etl.load.database import migrated_copy

log = logging.getLogger(__name__)


@contextmanager
def open_reader(
    location: Location,
    *,
    any_revision: bool = False,
    every_row: bool = False,
    filled_by: str = "run",
) -> Iterator[Reader]:
    """Every query sees one state. Raises NoDataError if there is no database or it is empty.

    An older schema is read through a migrated copy, unless the caller can use `any_revision`.
    With `every_row`, a query fails where row-level security would hide rows from it.
    """
    advice = f"`nhl-scrabble-etl {filled_by}` fills it; --database-url looks elsewhere."
    if not location.may_exist():
        raise NoDataError(f"There is no database at {location}. {advice}")
    with read_only_connection(location) as connection:
        if every_row and not location.path:
            connection.exec_driver_sql("set local row_security = off")
        revision = schema.stored_revision(connection)
        if revision is None:
            advice = postgres.other_schemas_hint(connection) or advice
            raise NoDataError(f"The database {location} is empty. {advice}")
        if any_revision or revision == schema.head():
            yield Reader(location, connection)
            return
        log.info("%s has an older schema. `migrate` would make this quicker.", location)
        with migrated_copy(location, connection) as copy:
            yield Reader(location, copy)


def require_database(location: Location) -> None:
    """For a command that changes a database, but must not create one."""
    with open_reader(location, any_revision=True):
        pass
