"""The `-wal` and `-shm` files beside a SQLite database, when they keep the job from writing.

Any client makes them, even one that only reads, and they then belong to that client's user.
"""

import os
import shlex
from pathlib import Path

_SUFFIXES = ("-wal", "-shm")


def side_files_advice(database: Path) -> str | None:
    """Which side files are in the way, whose they are and what to do, or None if none is."""
    if os.name != "posix" or not os.access(database, os.W_OK):
        return None
    owners = _owners_of_unwritable_files(database)
    if not owners:
        return None
    job_user = _user_name(os.geteuid())
    files = " or ".join(f"{file.name} (owned by {owner})" for file, owner in owners.items())
    paths = shlex.join(str(file) for file in owners)
    return (
        f"The user {job_user} may not write to {files}. As root, run `chown {job_user} {paths} && "
        f"chmod u+w {paths}`. Never delete a -wal file, which may hold data. So that it does not "
        "happen again, share the database through a group, as docs/operating.md shows."
    )


def _owners_of_unwritable_files(database: Path) -> dict[Path, str]:
    owners = {}
    for suffix in _SUFFIXES:
        file = database.with_name(database.name + suffix)
        try:
            owner_id = file.stat().st_uid
        except FileNotFoundError:
            continue
        if not os.access(file, os.W_OK):
            owners[file] = _user_name(owner_id)
    return owners


def _user_name(user_id: int) -> str:
    """A user's name, or the number of one who has none here, such as a container's."""
    import pwd  # Windows has no such module.

    try:
        return pwd.getpwuid(user_id).pw_name
    except KeyError:
        return str(user_id)
