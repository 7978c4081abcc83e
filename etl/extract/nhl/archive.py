"""Keeps what the source said: one snapshot for each run."""

import os
import zipfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Lock

from etl.core.errors import EtlError, SourceError
from etl.extract.nhl.snapshots import FAILURES, MANIFEST, Manifest
from etl.extract.nhl.transport import Transport
from etl.rules.plan import Request


def snapshot_file(folder: Path, time: datetime) -> Path:
    return folder / f"{time:%Y-%m-%dT%H%M%SZ}.zip"


class Recorder(Transport):
    """Passes replies on, and writes each into a draft that `publish` makes a snapshot."""

    def __init__(self, source: Transport, file: Path, request: Request) -> None:
        self.workers = source.workers
        self._source, self._file, self._request = source, file, request
        self._draft = file.with_name(f".{file.name}.{os.getpid()}.tmp")
        self._lock = Lock()
        self._archive: zipfile.ZipFile | None = None
        self._failed: dict[str, str] = {}
        self._error: OSError | None = None
        self._is_published = False

    def address(self, path: str) -> str:
        return self._source.address(path)

    def read(self, path: str) -> bytes:
        try:
            body = self._source.read(path)
        except SourceError as error:
            how = next(how for how, kind in FAILURES.items() if isinstance(error, kind))
            with self._lock:
                self._failed[path] = how
            raise
        with self._lock:
            self._write(path, body)
        return body

    def refusal(self) -> str | None:
        return self._source.refusal()

    def clear_outage(self) -> bool:
        return self._source.clear_outage()

    def publish(self) -> None:
        """Raises EtlError if any of it could not be written."""
        with self._lock:
            self._write(MANIFEST, Manifest(self._request, self._failed).to_json())
            self._is_published = True
        try:
            if self._archive:
                self._archive.close()
            if self._error:
                raise self._error
            with self._draft.open("rb+") as draft:
                os.fsync(draft.fileno())
            self._draft.replace(self._file)
        except OSError as error:
            with suppress(OSError):
                self._draft.unlink()
            raise EtlError(
                f"Cannot write {self._file}: {error.strerror}. This run has no snapshot. "
                "Check --archive, its permissions and its free space."
            ) from error

    def _write(self, path: str, body: bytes) -> None:
        if self._error or self._is_published:
            return
        try:
            if not self._archive:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._archive = zipfile.ZipFile(self._draft, "w", zipfile.ZIP_DEFLATED)
            if f"{path}.json" not in self._archive.NameToInfo:
                self._archive.writestr(f"{path}.json", body)
        except OSError as error:
            self._error = error
