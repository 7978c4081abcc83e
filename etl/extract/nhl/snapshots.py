"""Replies as they were at one time: a zip or a folder, with or without a manifest."""

import json
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from etl.core.errors import (
    NotFoundError,
    SettingError,
    SourceError,
    UnavailableError,
    UnusableReplyError,
)
from etl.extract.nhl.transport import REPLY_LIMIT, Folder, Transport
from etl.parse.packing import read_member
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
    r"""
      \d{4}-\d{2}-\d{2} (?!\d)                  # 2026-03-06
      ( T\d{2} (:?\d{2} (:?\d{2})? )?           # and perhaps T10, T10:00 or T100000,
        (Z | [+-]\d{2}:?\d{2} (?!\d))?          # with or without a zone.
      )?
    | \d{8} (?!\d) (T\d{4} (\d{2})? )?          # 20260306, and perhaps T1000 or T100000.
    """,
    re.VERBOSE | re.ASCII,
)
# The replies are at the top of a zip, or in one folder there.
_ROOT = re.compile(r"(|[^/]+/)v1/")


def failure_name(error: SourceError) -> str:
    """What a manifest calls this kind of failure."""
    return next(name for name, kind in FAILURES.items() if isinstance(error, kind))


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
        matches = map(_ROOT.match, self._archive.namelist())
        roots = [match[1] for match in matches if match]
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
        return Snapshot(files, _read_manifest(files))
    except SettingError:
        if isinstance(files, Folder):  # A user's folder may have a manifest of some other kind.
            return Snapshot(files, None)
        files.close()
        raise


def find_snapshots(paths: Iterable[Path]) -> list[tuple[datetime, Path]]:
    """The snapshots at these paths, with their times, in time order."""
    found = sorted({(_time_of(file), file) for path in paths for file in _snapshots_at(path)})
    for _, path in found:  # A wrong one is refused here, before any is loaded.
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
    match = _TIME.match(path.name)
    try:
        time = datetime.fromisoformat(match[0] if match else "")
    except ValueError:
        raise SettingError(
            f"The name of {path} does not begin with a date. Name a snapshot by its UTC date or "
            "time, such as 2026-03-06 or 2026-03-06T100000Z, or load it as today's with "
            "`run --nhl-source`."
        ) from None
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)


def _read_manifest(files: Transport) -> Manifest | None:
    """The snapshot's manifest, or None if it has none."""
    try:
        return _parse_manifest(json.loads(files.read(MANIFEST)))
    except NotFoundError:
        return None
    except SourceError as error:
        raise SettingError(str(error)) from None
    except (ValueError, RecursionError):
        raise SettingError(
            f"{files.address(MANIFEST)} is not a snapshot's manifest. Remove it."
        ) from None


def _parse_manifest(fields: Any) -> Manifest:
    """Raises ValueError for JSON of any other shape."""
    match fields:
        case {"command": "run" | "backfill", "flags": dict(flags), "failed": dict(failed)}:
            saved_seasons = fields.get("saved_seasons")
        case _:
            raise ValueError
    if not isinstance(saved_seasons, list | None):
        raise ValueError
    seasons = flags.get("seasons")
    request = Request(
        is_backfill=fields["command"] == "backfill",
        seasons=None if seasons is None else str(seasons),
        refresh=bool(flags.get("refresh")),
        force=bool(flags.get("force")),
    )
    return Manifest(request, {path: str(how) for path, how in failed.items()}, saved_seasons)
