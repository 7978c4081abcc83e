"""The one connection that may write: locked, migrated, and used a transaction at a time."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import sqlalchemy as sa

from etl.db import schema
from etl.db.location import Location
from etl.db.lock import advisory_lock, file_lock
from etl.errors import DatabaseError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Writer:
    location: Location
    connection: sa.Connection
    holds_lock: Callable[[], bool]

    @contextmanager
    def begin(self) -> Iterator[sa.Connection]:
        """A transaction that commits only while the lock is held."""
        self._check_lock()
        with self.location.plain_errors(), self.connection.begin():
            yield self.connection
            self._check_lock()

    def migrate(self) -> bool:
        """Bring the schema up to date. Returns whether it was behind."""
        with self.begin() as connection:
            if schema.stored_revision(connection) == schema.head():
                return False
        with self.location.plain_errors():
            schema.upgrade(self.connection)
        return True

    def _check_lock(self) -> None:
        # SQLAlchemy would reconnect after a lost connection, without the lock.
        if self.connection.invalidated or not self.holds_lock():
            raise DatabaseError(f"Lost the writer's lock on {self.location}. Run again.")


@contextmanager
def lock_database(location: Location) -> Iterator[Writer]:
    """Connect and take the writer's lock, or raise LockedError. Creates a missing SQLite file."""
    engine = location.engine()
    sa.event.listen(engine, "handle_error", _survive_interrupts)
    with ExitStack() as stack, location.plain_errors():
        if location.path:
            holds_lock = stack.enter_context(file_lock(location.path))
            if location.is_default and not location.path.exists():
                log.warning("Creating %s. Set ETL_DATABASE_URL to choose a place.", location)
            sa.event.listen(engine, "connect", _configure_sqlite)
            sa.event.listen(engine, "begin", lambda c: c.exec_driver_sql("begin immediate"))
            yield Writer(location, stack.enter_context(engine.connect()), holds_lock)
        else:
            connection = stack.enter_context(engine.connect())
            advisory_lock(connection)
            yield Writer(location, connection, lambda: True)


def _configure_sqlite(driver: sa.engine.interfaces.DBAPIConnection, _record: object) -> None:
    # In WAL mode, readers and the writer never wait for each other.
    driver.executescript("pragma journal_mode = wal; pragma foreign_keys = on")


def _survive_interrupts(context: sa.engine.ExceptionContext) -> None:
    """Keep the connection, and so the lock, through Ctrl-C, to roll back and record the run."""
    if isinstance(context.original_exception, KeyboardInterrupt):
        context.is_disconnect = False
