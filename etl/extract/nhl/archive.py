"""Keeps what the source said: one snapshot for each run."""

import io
import zipfile
from datetime import datetime
from pathlib import Path

from etl.core.errors import EtlError, SourceError
from etl.core.files import replace_file
from etl.extract.nhl.snapshots import MANIFEST, Manifest, failure_name
from etl.extract.nhl.transport import Transport
from etl.rules.plan import Request


def snapshot_file(folder: Path, time: datetime) -> Path:
    return folder / f"{time:%Y-%m-%dT%H%M%SZ}.zip"


class Recorder(Transport):
    """Passes replies on, and keeps them for the snapshot."""

    def __init__(self, source: Transport, file: Path, request: Request) -> None:
        self.workers = source.workers
        self._source, self._file, self._request = source, file, request
        self._failed: dict[str, str] = {}
        self._new_replies: dict[str, bytes] = {}
        self._zipped_replies = b""

    def address(self, path: str) -> str:
        return self._source.address(path)

    def read(self, path: str) -> bytes:
        try:
            body = self._source.read(path)
        except SourceError as error:
            self._failed[path] = failure_name(error)
            raise
        self._new_replies[path] = body
        return body

    def refusal(self) -> str | None:
        return self._source.refusal()

    def clear_outage(self) -> bool:
        return self._source.clear_outage()

    def write_snapshot(self, saved_seasons: list[int] | None) -> None:
        """Write the snapshot as it stands. An unfinished run gives the seasons it has saved."""
        self._zipped_replies = _zip_with(self._zipped_replies, dict(self._new_replies))
        self._new_replies.clear()
        manifest = Manifest(self._request, dict(self._failed), saved_seasons).to_json()
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._file, _zip_with(self._zipped_replies, {MANIFEST: manifest}))
        except OSError as error:
            raise EtlError(
                f"Cannot write {self._file}: {error.strerror}. This run has no snapshot, or only "
                "part of one. Check --archive, its permissions and its free space."
            ) from error


def _zip_with(zipped: bytes, bodies: dict[str, bytes]) -> bytes:
    """A zip with these bodies added. What it already holds is not compressed again."""
    file = io.BytesIO(zipped)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        stored = set(archive.namelist())
        for path, body in sorted(bodies.items()):
            if f"{path}.json" not in stored:
                archive.writestr(f"{path}.json", body)
    return file.getvalue()
