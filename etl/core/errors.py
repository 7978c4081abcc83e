"""Errors that a user can cause or meet. Each message gives the cause and what to do next."""

import os
import socket


class EtlError(Exception):
    """The work failed."""

    exit_code = 1


class SettingError(EtlError):
    """An argument or a setting is wrong, so trying again cannot help."""

    exit_code = 2


class SourceError(EtlError):
    """A source gave no usable answer."""


class NotFoundError(SourceError):
    """The source has nothing at that path."""


class UnusableReplyError(SourceError):
    """The source answered with something malformed or too large."""


class UnavailableError(SourceError):
    """The server failed or was silent, which says nothing about what it has."""


class DatabaseError(EtlError):
    """The database cannot be used any further."""


class NoDataError(EtlError, LookupError):
    """What was asked for is not stored, or there is no database yet."""


class LockedError(DatabaseError):
    """Another writer holds the database."""

    exit_code = 75


def locked_by(holder: str | None) -> LockedError:
    who = f" ({holder})" if holder else ""
    return LockedError(f"Another writer holds the database's lock{who}. Try again when it is done.")


def this_process() -> str:
    """How a writer signs the lock, so that another's error can name it."""
    return f"pid {os.getpid()} on {socket.gethostname()}"
