"""What both engines' locks have in common: one writer at a time, who can be named."""

import os
import socket

from etl.core.errors import LockedError


def this_process() -> str:
    return f"pid {os.getpid()} on {socket.gethostname()}"


def locked_by(holder: str | None) -> LockedError:
    who = f" ({holder})" if holder else ""
    return LockedError(f"Another writer holds the database's lock{who}. Try again when it is done.")
