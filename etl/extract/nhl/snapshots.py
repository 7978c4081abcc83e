"""Replies as they were at one time: a zip or a folder, with or without a manifest."""

import json
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from etl.core.errors import (
    NotFoundError,
    SettingError,
    SourceError,
    UnavailableError,
    UnusableReplyError,
)
from etl.extract.files import read_member
from etl.extract.nhl.transport import REPLY_LIMIT, Folder, Transport
from etl.rules.plan import Request

MANIFEST = "manifest"

# How a manifest names each way in which a path can fail. The first that fits is the one.
FAILURES: dict[str, type[SourceError]] = {
    "not found": NotFoundError,
    "too large": UnusableReplyError,
    "unavailable": UnavailableError,
    "failed": SourceError,
}

_TIME = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?![0-9])"
    r"(T[0-9]{2}(:?[0-9]{2}(:?[0-9]{2})?)?(Z|[+-][0-9]{2}:?[0-9]{2}(?![0-9]))?)?"
    r"|[0-9]{8}(?![0-9])(T[0-9]{4}([0-9]{2})?)?"
)


@dataclass(frozen=True)
class Manifest:
    """What the run was asked to do, and which of its requests failed."""

    request: Request = field(default_factory=Request)
    failed: dict[str, str] = field(default_factory=dict)  # By path, a key of FAILURES.
    saved_seasons: list[int] | None = None  # Only for a run that was stopped part-way.

    def to_json(self) -> bytes:
        flags: dict[str, object] = {"force": self.request.force}
        if self.request.is_backfill:
            flags |= {"seasons": self.request.seasons, "refresh": self.request.refresh}
        command = "backfill" if self.request.is_backfill else "run"
        fields: dict[str, object] = {"command": command, "flags": flags, "failed": self.failed}
        if self.saved_seasons is not None:
            fields["saved_seasons"] = self.saved_seasons
        return json.dumps(fields, indent=2, sort_keys=True).encode()


class Zip(Transport):
    """A zipped folder of replies, or of such a folder."""

    def __init__(self, file: Path) -> None:
        self._file = file
        try:
            self._archive = zipfile.ZipFile(file)
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
            cause = getattr(error, "strerror", None) or "it is not a zip, or is cut short"
            raise SettingError(
                f"Cannot read {file}: {cause}. Give a zip or a folder that holds "
                "v1/standings/now.json."
            ) from None
        names = self._archive.namelist()
        roots = (found[1] for name in names if (found := re.match(r"(|[^/]+/)v1/", name)))
        self._root = min(roots, key=len, default="")

    def address(self, path: str) -> str:
        return f"{self._file}:{self._root}{path}.json"

    def read(self, path: str) -> bytes:
        try:
            member = self._archive.getinfo(f"{self._root}{path}.json")
        except KeyError:
            raise NotFoundError(f"{self.address(path)} does not exist.") from None
        return read_member(self._archive, member, self.address(path), REPLY_LIMIT)

    def close(self) -> None:
        self._archive.close()


class Snapshot(Transport):
    """Stored replies, in which a path that failed at the time fails again in the same way."""

    def __init__(self, files: Transport, manifest: Manifest | None) -> None:
        self.manifest = manifest or Manifest()
        self._has_manifest = manifest is not None
        self._files = files

    def address(self, path: str) -> str:
        return self._files.address(path)

    def read(self, path: str) -> bytes:
        try:
            return self._files.read(path)
        except NotFoundError:
            if not self._has_manifest:
                raise
        if failure := self.manifest.failed.get(path):
            kind = FAILURES.get(failure, SourceError)
            raise kind(f"{self.address(path)}: {failure} when the snapshot was taken.")
        raise SourceError(f"{self.address(path)} was not asked for when the snapshot was taken.")

    def close(self) -> None:
        self._files.close()


def open_snapshot(path: Path) -> Snapshot:
    files = Folder(path) if path.is_dir() else Zip(path)
    try:
        return Snapshot(files, _manifest(files))
    except SettingError:
        if isinstance(files, Folder):  # A user's folder may have a manifest of some other kind.
            return Snapshot(files, None)
        files.close()
        raise


def find_snapshots(paths: Iterable[Path]) -> list[tuple[datetime, Path]]:
    """In time order. Each is opened once here, so that a wrong one is refused before any loads."""
    found = sorted({(_time_of(file), file) for path in paths for file in _snapshots_at(path)})
    for _, path in found:
        open_snapshot(path).close()
    return found


def _snapshots_at(path: Path) -> list[Path]:
    if not path.exists():
        raise SettingError(f"{path} does not exist. Give a snapshot, or a folder of snapshots.")
    if not path.is_dir() or (path / "v1").is_dir():
        return [path]
    inside = [
        child
        for child in path.iterdir()
        if not child.name.startswith(".")
        and (child.suffix.lower() == ".zip" or (child / "v1").is_dir())
    ]
    if not inside:
        raise SettingError(f"{path} holds no snapshot: no zip, and no folder with v1 in it.")
    return inside


def _time_of(path: Path) -> datetime:
    try:
        time = datetime.fromisoformat(found[0] if (found := _TIME.match(path.name)) else "")
    except ValueError:
        raise SettingError(
            f"The name of {path} does not begin with a date. Name a snapshot by its UTC date or "
            "time, such as 2026-03-06 or 2026-03-06T100000Z."
        ) from None
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)


def _manifest(files: Transport) -> Manifest | None:
    try:
        fields = json.loads(files.read(MANIFEST))
    except NotFoundError:
        return None
    except SourceError as error:
        raise SettingError(str(error)) from None
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {
            "command": "run" | "backfill" as command,
            "flags": dict(flags),
            "failed": dict(failed),
        } if isinstance(saved_seasons := fields.get("saved_seasons"), list | None):
            request = Request(
                is_backfill=command == "backfill",
                seasons=None if flags.get("seasons") is None else str(flags["seasons"]),
                refresh=bool(flags.get("refresh")),
                force=bool(flags.get("force")),
            )
            return Manifest(
                request, {path: str(how) for path, how in failed.items()}, saved_seasons
            )
    raise SettingError(f"{files.address(MANIFEST)} is not a snapshot's manifest. Remove it.")
