"""Opens the database to write, at today's schema."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from etl.core.records import Clock, system_clock
from etl.db import schema, views
from etl.db.errors import explained_errors
from etl.db.location import Location
from etl.db.reader import read_only_connection
from etl.db.writer import Writer, in_memory, lock_database
from etl.load import runs
from etl.load.copy import copy_stored_revision
from etl.load.migrating import migrated
from etl.load.sample_or_real import refuse_to_mix

log = logging.getLogger(__name__)


@contextmanager
def open_writer(
    location: Location,
    clock: Clock = system_clock,
    *,
    dry_run: bool = False,
    is_sample: bool | None = None,
) -> Iterator[Writer]:
    """Take the lock and migrate. A dry run works on a copy in memory, and takes no lock.

    `is_sample` says which kind of data is about to be loaded, if any is.
    """
    opening = in_memory(location) if dry_run else lock_database(location, clock)
    with opening as writer:
        if dry_run and location.may_exist():
            with read_only_connection(location) as stored:
                _copy_into_memory(stored, writer)
        if location.is_relative and not location.may_exist() and not dry_run and not is_sample:
            log.warning(
                "Creating %s. A job that starts in another folder would create another, so give "
                "ETL_DATABASE_URL an absolute path.",
                location,
            )
        with migrated(writer) as connection:
            if is_sample is not None:
                writer.is_sample = is_sample
                refuse_to_mix(connection, is_sample)
            runs.mark_killed_runs(connection, clock())
        yield writer


@contextmanager
def migrated_copy(location: Location, stored: sa.Connection) -> Iterator[sa.Connection]:
    """A read-only copy in memory, at today's schema, of a database that must not be changed."""
    with in_memory(location) as writer:
        _copy_into_memory(stored, writer)
        with migrated(writer):
            pass
        with explained_errors(location, writer.engine), writer.engine.connect() as copy:
            copy.exec_driver_sql("pragma query_only = on")
            yield copy


def _copy_into_memory(source: sa.Connection, writer: Writer) -> None:
    revision = schema.stored_revision(source)
    if not revision:
        return
    if source.dialect.name == "sqlite":
        with writer.engine.connect() as copy:
            source.connection.backup(copy.connection.driver_connection)
    else:
        with writer.migrating() as copy:
            schema.upgrade(copy, revision)
            copy_stored_revision(source, copy)
            if revision == schema.head():  # An older copy gets them from its upgrade.
                views.install_views(copy, old_revision=None)
