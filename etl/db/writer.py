"""The writer's lock, and the transactions that are made under it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import sqlalchemy as sa

from etl.core.errors import DatabaseError
from etl.core.records import Clock, system_clock
from etl.db import postgres, schema, sqlite
from etl.db.errors import explained_errors
from etl.db.location import Location


@dataclass
class Writer:
    location: Location
    engine: sa.Engine
    holds_lock: Callable[[sa.Connection], bool]
    dry_run: bool = False  # The engine is a copy in memory.
    is_sample: bool = False  # It loads the demo's invented data.
    has_migrated: bool = False  # The schema was behind when it was opened.
    _connection: sa.Connection | None = None

    @contextmanager
    def begin(self) -> Iterator[sa.Connection]:
        """A transaction that commits only while the lock is held. One inside another joins it."""
        if self._connection:
            yield self._connection
            return
        with explained_errors(self.location, self.engine), self.engine.begin() as connection:
            self._require_lock(connection)
            self._connection = connection
            try:
                yield connection
            finally:
                self._connection = None
            self._require_lock(connection)

    @contextmanager
    def migrating(self) -> Iterator[sa.Connection]:
        """A transaction in which tables can be created and rebuilt."""
        with (
            explained_errors(self.location, self.engine),
            schema.rebuilding_allowed(self.engine),
            self.begin() as connection,
        ):
            if self.location.schema and connection.dialect.name == "postgresql":
                postgres.create_schema(connection, self.location.schema)
            yield connection

    def _require_lock(self, connection: sa.Connection) -> None:
        if not self.holds_lock(connection):
            how = "its file is gone" if self.location.path else "its connection has ended"
            raise DatabaseError(f"Lost the writer's lock on {self.location}: {how}. Run again.")


@contextmanager
def lock_database(location: Location, clock: Clock = system_clock) -> Iterator[Writer]:
    """Take the writer's lock, or raise LockedError. A missing SQLite file is created."""
    path = location.path
    engine = sqlite.writing_engine(path) if path else postgres.new_engine(location)
    sa.event.listen(engine, "handle_error", _keep_connection_on_interrupt)
    with ExitStack() as stack:
        if path:
            is_locked = stack.enter_context(sqlite.file_lock(path, clock()))
            stack.callback(engine.dispose)
            yield Writer(location, engine, lambda _: is_locked())
        else:
            stack.callback(engine.dispose)
            with explained_errors(location, engine):
                holds_lock = stack.enter_context(postgres.advisory_lock(engine, location.schema))
            yield Writer(location, engine, holds_lock)


@contextmanager
def in_memory(location: Location) -> Iterator[Writer]:
    """An empty database that stands in for the one at `location`, and is gone afterwards."""
    engine = sqlite.writing_engine(None)
    try:
        yield Writer(location, engine, lambda _: True, dry_run=True)
    finally:
        engine.dispose()


def _keep_connection_on_interrupt(context: sa.engine.ExceptionContext) -> None:
    """Keep the connections, and so the lock, through Ctrl-C, to roll back and record the run."""
    if isinstance(context.original_exception, KeyboardInterrupt):
        context.is_disconnect = False
