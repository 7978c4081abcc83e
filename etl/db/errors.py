"""Turns a driver's error into one line with the cause and what to do."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from etl.core.errors import DatabaseError, LockedError
from etl.core.masking import mask
from etl.db import postgres, sqlite
from etl.db.location import Location
from etl.db.side_files import side_files_advice

_FILE_REFUSED = "unable to open|readonly database"
_ADVICE = {
    "not a database": "Point --database-url at a SQLite database or at a new file.",
    "malformed": "Restore it from a backup.",
    "disk is full|no space left|disk i/o": "Free some disk space and run again.",
    _FILE_REFUSED: "Check the permissions of the file and of its folder.",
    "permission denied|must be owner|read-only transaction": "Use a role that has the right, or "
    "grant it.",
    "row-level security": "Use a role that sees every row, such as the tables' owner.",
    "already exists": "Rename your own table or view, or give the job a place of its own: another "
    "database, or on Postgres a --schema.",
    "foreign key": "Delete those rows, or give that key `on delete cascade`.",
    "lock timeout|is locked": "Another program is in a transaction. Run again when it is done.",
    "query_wait_timeout": "Give the pooler room for two connections for the job.",
    "certificate verify failed": "No trusted authority signed the server's certificate. With "
    "sslrootcert=system, psycopg's binary wheel finds none unless SSL_CERT_FILE names their file, "
    "such as /etc/ssl/certs/ca-certificates.crt. Set that, or give sslrootcert the file.",
    "connection|resolve host|stopped answering": "Check --database-url and that the server is up, "
    "then run again.",
}


@contextmanager
def explained_errors(location: Location, engine: sa.Engine) -> Iterator[None]:
    """Goes around a transaction, so that it can ask the database who or what was in the way."""
    try:
        yield
    except DBAPIError as error:
        first_line = str(error.orig).strip().partition("\n")[0]
        cause = mask(first_line.rstrip("."))
        advice = _advice_for(cause, location)
        kind = LockedError if "database is locked" in cause else DatabaseError
        with suppress(DBAPIError):
            cause += _who_is_in_the_way(error, engine)
        raise kind(f"Cannot use the database {location}: {cause}. {advice}") from error


def _advice_for(cause: str, location: Location) -> str:
    refused_file = location.path if re.search(_FILE_REFUSED, cause) else None
    if refused_file and (advice := side_files_advice(refused_file)):
        return advice
    for pattern, advice in _ADVICE.items():
        if re.search(pattern, cause, re.IGNORECASE):
            return advice
    return "What was stored before is safe. Run again with --verbose for the details."


def _who_is_in_the_way(error: DBAPIError, engine: sa.Engine) -> str:
    """A clause that names the sessions or tables that blocked the statement, if any did."""
    if getattr(error.orig, "sqlstate", None) == postgres.LOCK_NOT_AVAILABLE:
        holders = postgres.lock_holders(engine)
        return f", waiting for {' and '.join(holders)}" if holders else ""
    if "FOREIGN KEY constraint failed" in str(error.orig):
        tables = sqlite.referring_tables(engine, error.statement or "")
        return f", because rows of {' or '.join(tables)} refer to rows that go" if tables else ""
    return ""
