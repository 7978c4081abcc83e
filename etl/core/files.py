"""Writing a file so that nobody ever sees half of it, and keeping the one that it replaces."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE_MODE = 0o600
_USUAL_MODE = 0o666  # The umask takes its share of this.


def replace_file(path: Path, content: bytes) -> None:
    # The name is random, because two commands may write the same file at once.
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    with replacing(path, draft, like=path):
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path, draft: Path, like: Path) -> Iterator[None]:
    """Make an empty `draft` to fill, which then takes the place of `path` in one step.

    It gets the mode, group and owner of the file `like`, if there is one.
    """
    try:
        draft.unlink(missing_ok=True)  # A process that was killed may have left it.
        draft.touch(PRIVATE_MODE if like.exists() else _USUAL_MODE, exist_ok=False)
        yield
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        if like.exists():
            copy_permissions(like, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def rename_with_number(path: Path) -> None:
    """Move a file aside to `NAME.~1~`, or to the next number, as `cp --backup=numbered` does."""
    numbered = re.compile(re.escape(path.name) + r"\.~([0-9]+)~")
    matches = (numbered.fullmatch(other.name) for other in path.parent.iterdir())
    highest = max((int(match[1]) for match in matches if match), default=0)
    path.rename(path.with_name(f"{path.name}.~{highest + 1}~"))


def copy_permissions(source: Path, target: Path) -> None:
    """Copy the mode, and the group and the owner as far as this process may set them."""
    if os.name == "posix":
        with suppress(OSError):
            os.chown(target, -1, source.stat().st_gid)
            os.chown(target, source.stat().st_uid, -1)
    shutil.copymode(source, target)
