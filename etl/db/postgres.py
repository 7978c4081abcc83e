"""Connections to Postgres, and its lock. Nothing is set on a session, for a pooler's sake."""

import os
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from etl.core.errors import DatabaseError, SettingError, locked_by, this_process
from etl.db.location import Location
from etl.db.schema import VERSION_TABLE

LOCK_NOT_AVAILABLE = "55P03"
# A run may wait twice: once for its work, and once to record how that ended.
LOCK_WAIT_SECONDS = 20

_DEFAULTS = {"keepalives_idle": "60", "client_encoding": "utf8"}
_ENCODINGS = ("UTF8", "SQL_ASCII")  # The second stores whatever bytes it is given.
_HOLDERS_NAMED = 3
_FIRST_WITH_TRANSACTION_TIMEOUT = (17,)

# Advisory locks. A pair of one of these and a schema's number is that schema's.
_WRITER = 0x4E484C53  # "NHLS"
_COMMIT = _WRITER + 1

_LOCK_HOLDER = """
    select application_name from pg_locks join pg_stat_activity using (pid)
    where locktype = 'advisory' and granted and datname = current_database()
        and classid::bigint = :high and objid::bigint = :low
"""
_BLOCKING_SESSIONS = """
    select pid, usename, application_name, bool_and(mode = 'AccessShareLock') as only_reads
    from pg_locks
    join pg_class on pg_class.oid = relation
    join pg_stat_activity using (pid)
    where granted and pid <> pg_backend_pid() and datname = current_database()
        and pg_table_is_visible(relation) and relnamespace <> 'pg_catalog'::regnamespace
    group by pid, usename, application_name, xact_start
    order by xact_start
"""
_OTHER_SCHEMAS = """
    select nspname from pg_class join pg_namespace on pg_namespace.oid = relnamespace
    where relname = :table order by nspname
"""
_DEFAULT_SCHEMA = """
    select coalesce(
        (select nspname from pg_class join pg_namespace on pg_namespace.oid = relnamespace
            where pg_class.oid = to_regclass(:table)),
        current_schema(), 'public'
    )
"""


def new_engine(location: Location, is_read_only: bool = False) -> sa.Engine:
    """Each transaction gets a connection that has just answered, and sets what it relies on."""
    from etl.db.timeouts import connect_with_timeout  # psycopg is an extra.

    timeout = {} if os.environ.get("PGCONNECT_TIMEOUT") else {"connect_timeout": "10"}
    try:
        engine = sa.create_engine(
            location.url.set(query={**_DEFAULTS, **timeout, **location.url.query}),
            pool_pre_ping=True,
            isolation_level="REPEATABLE READ" if is_read_only else "READ COMMITTED",
            execution_options={"postgresql_readonly": True} if is_read_only else {},
            # A pooler loses prepared statements, and a plan would outlive a table's growth.
            connect_args={"prepare_threshold": None},
            use_native_hstore=False,
        )
    except ArgumentError:
        raise SettingError("The database URL's hosts and ports do not pair up.") from None
    connect = connect_with_timeout()
    sa.event.listen(engine, "do_connect", lambda _d, _r, args, options: connect(*args, **options))

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        schema = None if connection.get_execution_options().get("is_lock") else location.schema
        settings = {
            # None gives the role's own path. pg_restore can leave a pooled session with none.
            "search_path": schema and _quoted(schema),
            "datestyle": "ISO",
            "timezone": "UTC",
            "lock_timeout": f"{LOCK_WAIT_SECONDS}s",
            "idle_in_transaction_session_timeout": "0",
            "application_name": f"nhl-scrabble-etl {this_process()}",
        }
        _set_local(connection, settings)

    return engine


@contextmanager
def advisory_lock(
    engine: sa.Engine, schema: str | None
) -> Iterator[Callable[[sa.Connection], bool]]:
    """Hold the lock in a transaction that stays open. Yields a test that it is still held."""
    holder = engine.connect().execution_options(is_lock=True)
    try:
        number = _take_lock(holder, schema)

        def is_still_held(writing: sa.Connection) -> bool:
            # Should the lock be lost after this, the next writer waits here for this commit.
            writing.exec_driver_sql(f"select pg_advisory_xact_lock({_COMMIT}, {number})")
            with suppress(DBAPIError):
                return not holder.invalidated and holder.scalar(sa.select(sa.true())) is True
            return False

        yield is_still_held
    finally:
        with suppress(DBAPIError):
            holder.rollback()
        holder.close()


def create_schema(connection: sa.Connection, schema: str) -> None:
    """`if not exists` would ask for the right to create it even if it is there."""
    exists = sa.text("select true from pg_namespace where nspname = :schema")
    if not connection.scalar(exists, {"schema": schema}):
        connection.execute(sa.schema.CreateSchema(sa.quoted_name(schema, quote=True)))


def schemas_with_our_tables(connection: sa.Connection) -> list[str]:
    if connection.dialect.name != "postgresql":
        return []
    return list(connection.scalars(sa.text(_OTHER_SCHEMAS), {"table": VERSION_TABLE}))


def other_schemas_hint(connection: sa.Connection) -> str | None:
    """For a database that looks empty: a sentence that names any schema with our tables."""
    schemas = " and ".join(schemas_with_our_tables(connection))
    return (
        f"The schema {schemas} holds this job's tables; --schema goes there." if schemas else None
    )


def lock_holders(engine: sa.Engine) -> list[str]:
    """Who holds locks on the tables, longest first. Readers count only if no one else does."""
    with engine.connect() as connection:
        sessions = connection.execute(sa.text(_BLOCKING_SESSIONS)).all()
    holders = [session for session in sessions if not session.only_reads] or sessions
    return [_describe_session(session) for session in holders[:_HOLDERS_NAMED]]


def _describe_session(session: sa.Row[Any]) -> str:
    application = f", {session.application_name}" if session.application_name else ""
    return f"pid {session.pid} (user {session.usename}{application})"


def restart_sequence(connection: sa.Connection, column: sa.Column[Any]) -> None:
    """Make the next id follow the highest that is stored."""
    sequence = sa.func.pg_get_serial_sequence(column.table.name, column.name)
    highest = sa.func.coalesce(sa.func.max(column), 0)
    connection.execute(sa.select(sa.func.setval(sequence, highest + 1, False)))


def _take_lock(holder: sa.Connection, schema: str | None) -> int:
    """Take the schema's lock, or raise LockedError. Returns the schema's number."""
    encoding = holder.scalar(sa.text("show server_encoding"))
    if encoding not in _ENCODINGS:
        raise DatabaseError(
            f"The database's encoding is {encoding}, which cannot hold every player's name. "
            "Use one created with the encoding UTF8; `copy` moves data into it."
        )
    default = holder.scalar(sa.text(_DEFAULT_SCHEMA), {"table": VERSION_TABLE})
    number = zlib.crc32((schema or default).encode()) >> 1  # 31 bits, to fit a Postgres integer.
    # The keepalives free the lock of a host that has died.
    _set_local(holder, {"tcp_keepalives_idle": "60"})
    if not holder.scalar(sa.text(f"select pg_try_advisory_xact_lock({_WRITER}, {number})")):
        raise locked_by(holder.scalar(sa.text(_LOCK_HOLDER), {"high": _WRITER, "low": number}))
    if (holder.dialect.server_version_info or ()) >= _FIRST_WITH_TRANSACTION_TIMEOUT:
        holder.exec_driver_sql("set local transaction_timeout = 0")
    return number


def _set_local(connection: sa.Connection, settings: Mapping[str, str | None]) -> None:
    calls = (sa.func.set_config(name, value, True) for name, value in settings.items())
    connection.execute(sa.select(*calls))


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
