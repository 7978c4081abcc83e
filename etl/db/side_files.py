"""The files beside a SQLite database, when they keep the job from writing.

Any client makes the `-wal` and `-shm` files, even one that only reads, and they then belong to that
client's user. The `.lock` file belongs to whoever first ran a command that writes.
"""

import os
import shlex
from contextlib import suppress
from pathlib import Path

_SUFFIXES = ("-wal", "-shm")


def side_files_advice(database: Path) -> str | None:
    """What to do about a `-wal` or `-shm` file that is in the way, or None if neither is."""
    cure = _cure([database.with_name(database.name + suffix) for suffix in _SUFFIXES])
    if not cure or not os.access(database, os.W_OK):
        return None
    return (
        f"{cure} Never delete a -wal file, which may hold data. So that it does not happen again, "
        "share the database through a group, as docs/running.md shows."
    )


def lock_file_advice(lock_file: Path) -> str | None:
    return _cure([lock_file])


def _cure(files: list[Path]) -> str | None:
    """Which of the files cannot be written, whose they are and what to do, if any cannot."""
    owners = _owners_of_unwritable_files(files) if os.name == "posix" else {}
    if not owners:
        return None
    job_user = _user_name(os.geteuid())
    named = " or ".join(f"{file.name} (owned by {owner})" for file, owner in owners.items())
    paths = shlex.join(str(file) for file in owners)
    return (
        f"The user {job_user} may not write to {named}. As root, run `chown {job_user} {paths} && "
        f"chmod u+w {paths}`."
    )


def _owners_of_unwritable_files(files: list[Path]) -> dict[Path, str]:
    owners = {}
    for file in files:
        with suppress(OSError):  # It is not there, or its folder cannot be entered.
            if not os.access(file, os.W_OK):
                owners[file] = _user_name(file.stat().st_uid)
    return owners


def _user_name(user_id: int) -> str:
    """A user's name, or the number of one who has none here, such as a container's."""
    import pwd  # Windows has no such module.

    try:
        return pwd.getpwuid(user_id).pw_name
    except KeyError:
        return str(user_id)
