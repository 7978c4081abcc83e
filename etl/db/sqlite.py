"""Connections to SQLite, and the lock on its file."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from etl.core.errors import DatabaseError, locked_by, this_process
from etl.core.files import rename_with_number, replacing
from etl.db.models import Base
from etl.db.side_files import lock_file_advice

OLDEST = (3, 35)
# Before this, a filter does not reach into a view that has a `with`.
FILTERS_REACH_INTO_VIEWS = sqlite3.sqlite_version_info >= (3, 39)

_COPY_ATTEMPTS = 5


def writing_engine(path: Path | None) -> sa.Engine:
    """With no path, a database in memory."""

    def connect() -> sqlite3.Connection:
        driver = _connect(path)
        # In WAL mode, readers and the writer never wait for each other.
        driver.executescript("pragma journal_mode = wal; pragma foreign_keys = on")
        # Otherwise some builds leave a secret in the file after an upgrade has masked it.
        driver.execute("pragma secure_delete = on")
        return driver

    # A database in memory has no other writer to get ahead of, and may later be made read-only.
    return _engine(connect, "begin immediate" if path else "begin")


def reading_engine(path: Path) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        driver = _connect_to_read(path)
        driver.execute("pragma query_only = on")
        return driver

    return _engine(connect, "begin")


def leave_wal_mode(engine: sa.Engine) -> None:
    """Make the database one plain file, which a client can read without making any other.

    Raises sqlite3.OperationalError if another program has it open.
    """
    with engine.connect() as connection:
        # This goes straight to the driver, because it cannot run inside a transaction.
        connection.connection.cursor().execute("pragma journal_mode = delete")


def back_up(database: Path, suffix: str) -> Path:
    """Copy what is committed to a file beside the database, and return that file.

    An earlier copy is kept under a number.

    It uses a connection of its own, which sees nothing of a transaction that is still open. So call
    it last in that transaction: a step that fails makes no copy, and a copy that fails undoes the
    step.
    """
    backup = database.with_name(f"{database.name}.{suffix}")
    draft = backup.with_name(f".{backup.name}.tmp")
    try:
        with replacing(backup, draft, like=database):
            _copy_pages(database, draft)
            if backup.is_file():
                rename_with_number(backup)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(
            f"Cannot keep a copy in {backup}: {getattr(error, 'strerror', error)}. Nothing was "
            "changed. Check the folder's permissions and free space."
        ) from error
    return backup


def _copy_pages(source: Path, target: Path) -> None:
    """Copy a database into one plain file.

    `vacuum into` would evaluate the user's constraints and indexes, which may need a function or a
    collation that only their own client has.
    """
    with closing(_connect(source)) as committed, closing(_connect(target)) as copy:
        committed.backup(copy)
        copy.execute("pragma journal_mode = delete")


@contextmanager
def file_lock(database: Path, now: datetime) -> Iterator[Callable[[], bool]]:
    """Lock and sign a file beside the database. Yields a test that it is still held."""
    from filelock import lock_descriptor  # It is slow to import, and readers do without.

    if not database.parent.is_dir():
        raise DatabaseError(f"The database's folder {database.parent} does not exist. Create it.")
    path = database.with_name(f"{database.name}.lock")
    with _writing_to(path):
        file = path.open("ab+", buffering=0)
    with file:  # One handle does it all, because Windows keeps any other from a locked file.
        with _writing_to(path):
            if not lock_descriptor(file.fileno(), blocking=False):
                raise locked_by(_signature_in(path))
            file.truncate(0)
            file.write(f"{this_process()} since {now:%Y-%m-%d %H:%M:%S} UTC".encode())
        # If the file is deleted, the next writer can lock a new one.
        yield lambda: path.exists() and os.path.samestat(os.fstat(file.fileno()), path.stat())


def referring_tables(engine: sa.Engine, statement: str) -> list[str]:
    """The users' tables whose foreign keys can block a delete, which SQLite's error leaves out."""
    deleted_from = re.findall(r"(?i)^delete from (\w+)", statement) or Base.metadata.tables
    with engine.connect() as connection:
        keys = connection.exec_driver_sql(
            'select name, lower("table"), on_delete from sqlite_master'
            " join pragma_foreign_key_list(name) where type = 'table'"
        )
        on_delete = [
            (table, action)
            for table, target, action in keys
            if target in deleted_from and table not in Base.metadata.tables
        ]
    blocking = {table for table, action in on_delete if action not in ("CASCADE", "SET NULL")}
    return sorted(blocking or {table for table, _ in on_delete})


def _engine(connect: Callable[[], sqlite3.Connection], begin: str) -> sa.Engine:
    if sqlite3.sqlite_version_info < OLDEST:
        raise DatabaseError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and {OLDEST[0]}.{OLDEST[1]} or "
            "later is needed. Use a newer Python or SQLite, or Postgres."
        )
    engine = sa.create_engine("sqlite://", creator=connect, poolclass=sa.StaticPool)
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _connect(path: Path | None, flags: str = "") -> sqlite3.Connection:
    # The driver would leave DDL outside transactions, so the engine issues BEGIN itself.
    address = f"{path.as_uri()}?{flags}" if path else ":memory:"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=10)


def _connect_to_read(path: Path) -> sqlite3.Connection:
    """Open a WAL database so that no side file is left behind, where it could stop the writer."""
    if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        return _connect(path, "mode=rw")
    log = path.with_name(f"{path.name}-wal")
    for _ in range(_COPY_ATTEMPTS):
        if log.exists():
            return _connect(path, "mode=ro")
        # Such a reader can take no lock, so it reads a copy made while no writer was at work.
        modified_at = path.stat().st_mtime_ns
        copy = _connect(None)
        with closing(_connect(path, "immutable=1")) as file:
            file.backup(copy)
        if not log.exists() and path.stat().st_mtime_ns == modified_at:
            return copy
        copy.close()
    raise DatabaseError(f"The database {path} kept changing while it was read. Try again.")


@contextmanager
def _writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = lock_file_advice(path) or (
            "Check the folder's permissions and free space, or give another --database-url."
        )
        raise DatabaseError(f"Cannot write {path}: {error.strerror}. {advice}") from error


def _signature_in(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
