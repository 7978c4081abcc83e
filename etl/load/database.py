"""Opens the database at today's schema: to write, or as a copy that can be thrown away."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from etl.core.records import Clock, system_clock
from etl.db import catalog, postgres, schema, views
from etl.db.location import Location
from etl.db.reader import snapshot
from etl.db.writer import Writer, in_memory, lock_database
from etl.load import derived, runs, state
from etl.load.tables import copy_tables

log = logging.getLogger(__name__)


@contextmanager
def write_database(
    location: Location, clock: Clock = system_clock, is_sample: bool | None = None
) -> Iterator[Writer]:
    """Lock and migrate. `is_sample` is the kind of data about to be loaded, if any."""
    with lock_database(location, clock) as writer:
        prepare(writer, clock, is_sample)
        yield writer


@contextmanager
def rehearse(
    location: Location, clock: Clock = system_clock, is_sample: bool | None = None
) -> Iterator[Writer]:
    """As `write_database`, but on a copy in memory. The database itself is only read."""
    with in_memory(location) as writer:
        if not location.path or location.path.exists():
            with snapshot(location) as connection:
                copy_into_memory(connection, writer)
        prepare(writer, clock, is_sample)
        yield writer


def prepare(writer: Writer, clock: Clock, is_sample: bool | None = None) -> bool:
    """What every writer does first. Returns whether the schema was behind."""
    writer.is_sample = is_sample
    with writer.migrating() as connection:
        was_behind = migrate(connection, writer.location)
        if is_sample is not None:
            state.refuse_to_mix(connection, is_sample)
        runs.mark_killed_runs(connection, clock())
    return was_behind


def migrate(connection: sa.Connection, location: Location) -> bool:
    """Inside `Writer.migrating`. Returns whether the schema was behind."""
    revision = schema.stored_revision(connection)
    if revision == schema.head():
        return False
    if not revision and (elsewhere := elsewhere_note(connection)):
        level = logging.INFO if location.schema else logging.WARNING
        log.log(level, "Starting afresh in %s. %s", location, elsewhere)
    schema.upgrade(connection)
    finish_migration(connection)
    return True


def finish_migration(connection: sa.Connection) -> None:
    """The part that needs today's code, which a frozen migration cannot import."""
    derived.fill_in(connection)
    if connection.dialect.name == "postgresql":
        catalog.write_comments(connection, set(views.view_names()))


def copy_into_memory(source: sa.Connection, writer: Writer) -> None:
    if not (revision := schema.stored_revision(source)):
        return
    if source.dialect.name == "sqlite":
        with writer.engine.connect() as copy:
            source.connection.backup(copy.connection.driver_connection)
    else:
        with writer.migrating() as copy:
            schema.upgrade(copy, revision)
            copy_tables(source, copy)


def elsewhere_note(connection: sa.Connection) -> str | None:
    if connection.dialect.name != "postgresql":
        return None
    if not (schemas := postgres.schemas_with_our_tables(connection)):
        return None
    return f"The schema {' and '.join(schemas)} holds this job's tables; --schema goes there."
