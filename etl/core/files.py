"""Writing a file so that nobody ever sees half of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE_MODE = 0o600
_USUAL_MODE = 0o666  # The umask takes its share of this.


def replace_file(path: Path, content: bytes) -> None:
    with replacing(path, like=path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path, like: Path) -> Iterator[Path]:
    """An empty file to fill, which then takes the place of `path` in one step.

    It gets the mode, group and owner of the file `like`, if there is one.
    """
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.touch(PRIVATE_MODE if like.exists() else _USUAL_MODE, exist_ok=False)
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        if like.exists():
            copy_permissions(like, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def copy_permissions(source: Path, target: Path) -> None:
    """Copy the mode, and the group and the owner as far as this process may set them."""
    if os.name == "posix":
        with suppress(OSError):
            os.chown(target, -1, source.stat().st_gid)
            os.chown(target, source.stat().st_uid, -1)
    shutil.copymode(source, target)
