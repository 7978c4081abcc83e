"""`copy`: copies a database into an empty one."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from etl.core.errors import SettingError
from etl.core.files import PRIVATE_MODE, copy_permissions
from etl.db import models, schema, sqlite, views
from etl.db.location import Location
from etl.db.queries import stored_systems
from etl.db.reader import Reader
from etl.db.writer import Writer, lock_database
from etl.load.copy import copy_tables
from etl.load.migrating import migrated
from etl.load.rows import analyze, count_rows
from etl.read.database import open_reader
from etl.scoring.tile_sets import SYSTEMS

log = logging.getLogger(__name__)


def copy(source: Location, target: Location) -> tuple[dict[str, int], list[str]]:
    """Copy the job's tables. Returns their counts of rows, and what of the user's stays behind."""
    with open_reader(source, any_revision=True) as reader:
        users_own = _users_own(reader.connection)
    with open_reader(source, every_row=True) as reader:
        if source == target:
            raise SettingError("--to is the database itself. Give an empty one.")
        with lock_database(target) as writer, _with_permissions_of(source, target):
            counts = _fill(writer, reader)
            if target.path:
                _make_plain_file(writer)
    return counts, users_own


@contextmanager
def _with_permissions_of(source: Location, target: Location) -> Iterator[None]:
    """A new file is private until it is whole, and then is as private as the file it copies."""
    if not source.path or not target.path:
        yield
        return
    if not target.path.exists():
        target.path.touch(PRIVATE_MODE)
    yield
    copy_permissions(source.path, target.path)


def _fill(writer: Writer, source: Reader) -> dict[str, int]:
    """The schema and the rows go in one transaction, so a failure leaves the target empty."""
    with migrated(writer) as connection:
        if _holds_data(connection):
            raise SettingError(
                f"{writer.location} already holds this job's data. Give --to an empty database, "
                "or on Postgres another --to-schema."
            )
        counts = copy_tables(source, connection)
        analyze(connection, models.all_models())
    return counts


def _make_plain_file(writer: Writer) -> None:
    """A file in WAL mode opens neither from a read-only folder nor in a browser's tools."""
    try:
        sqlite.leave_wal_mode(writer.engine)
    except sqlite3.OperationalError as error:
        log.warning(
            "%s is complete, but is still in WAL mode: %s. When no other program has it open, "
            "run `pragma journal_mode = delete` in it.",
            writer.location,
            error,
        )


def _holds_data(connection: sa.Connection) -> bool:
    filled_by_jobs = (models.Season, models.WordList, models.EtlRun)
    has_rows = any(count_rows(connection, model) for model in filled_by_jobs)
    return has_rows or stored_systems(connection).keys() != SYSTEMS.keys()


def _users_own(connection: sa.Connection) -> list[str]:
    ours = {*models.Base.metadata.tables, schema.VERSION_TABLE}
    tables = set(sa.inspect(connection).get_table_names()) - ours
    return sorted([*tables, *views.users_views(connection)])
