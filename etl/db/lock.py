"""One writer at a time. Each lock dies with its process, and yields a check that it is held."""

import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from etl.errors import DatabaseError, LockedError

_ADVISORY_KEY = 0x4E484C53  # "NHLS"
_ADVISORY_HOLDER = f"""
    select application_name from pg_locks join pg_stat_activity using (pid)
    where locktype = 'advisory' and granted and classid = 0 and objid = {_ADVISORY_KEY}
        and datname = current_database()
"""


@contextmanager
def file_lock(database: Path) -> Iterator[Callable[[], bool]]:
    """Lock a file beside a SQLite database, and sign it."""
    from filelock import FileLock, Timeout

    if not database.parent.is_dir():
        raise DatabaseError(f"The database's folder {database.parent} does not exist. Create it.")
    path = database.with_name(f"{database.name}.lock")
    signature = f"{_this_process()} since {datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
    lock = FileLock(path, blocking=False)
    try:
        lock.acquire()
        path.write_text(signature)
    except Timeout:
        raise _locked(_signature_in(path)) from None
    except OSError as error:
        lock.release()
        raise DatabaseError(
            f"Cannot write {path}: {error.strerror}. Check the folder's permissions and free "
            "space, or give another --database-url."
        ) from error
    try:
        # If the file is deleted, the next writer can lock a new one.
        yield lambda: _signature_in(path) == signature
    finally:
        lock.release()


def advisory_lock(connection: sa.Connection) -> None:
    """Lock Postgres on the connection that will write, so that lock and writer end together."""
    with connection.begin():
        # The keepalives free the lock of a host that has died.
        connection.execute(
            sa.text(
                "select set_config('application_name', :name, false),"
                " set_config('tcp_keepalives_idle', '60', false)"
            ),
            {"name": f"nhl-scrabble-etl {_this_process()}"},
        )
        if not connection.scalar(sa.text(f"select pg_try_advisory_lock({_ADVISORY_KEY})")):
            raise _locked(connection.scalar(sa.text(_ADVISORY_HOLDER)))


def _this_process() -> str:
    return f"pid {os.getpid()} on {socket.gethostname()}"


def _signature_in(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""


def _locked(holder: str | None) -> LockedError:
    who = f" ({holder})" if holder else ""
    return LockedError(f"Another writer holds the database's lock{who}. Try again when it is done.")
