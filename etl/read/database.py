"""Opens the database to read, at today's schema."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa

from etl.core.errors import NoDataError
from etl.db import schema
from etl.db.location import Location
from etl.db.reader import Reader, snapshot
from etl.db.writer import in_memory
from etl.load.database import copy_into_memory, elsewhere_note, migrate

log = logging.getLogger(__name__)


@contextmanager
def read_database(location: Location, filled_by: str = "run") -> Iterator[Reader]:
    with existing_database(location, filled_by) as stored, up_to_date(location, stored) as reader:
        yield reader


@contextmanager
def existing_database(location: Location, filled_by: str = "run") -> Iterator[sa.Connection]:
    """A snapshot at any revision. Raises NoDataError if there is no database or it is empty."""
    fill = f"`nhl-scrabble-etl {filled_by}` fills it; --database-url looks elsewhere."
    if location.path and not location.path.exists():
        raise NoDataError(f"There is no database at {location}. {fill}")
    with snapshot(location) as connection:
        if schema.stored_revision(connection) is None:
            raise NoDataError(
                f"The database {location} is empty. {elsewhere_note(connection) or fill}"
            )
        yield connection


@contextmanager
def up_to_date(location: Location, connection: sa.Connection) -> Iterator[Reader]:
    """A database at an older schema is read through a migrated copy in memory."""
    with ExitStack() as stack:
        if schema.stored_revision(connection) != schema.head():
            log.info("%s has an older schema. `migrate` would make this quicker.", location)
            writer = stack.enter_context(in_memory(location))
            copy_into_memory(connection, writer)
            with writer.migrating() as copy:
                migrate(copy, location)
            connection = stack.enter_context(writer.begin())
        yield Reader(location, connection)
