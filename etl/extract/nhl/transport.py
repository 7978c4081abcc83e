"""What every source of replies has in common, and the simplest one."""

from pathlib import Path

from etl.extract.files import read_file

REPLY_LIMIT = 5_000_000


class Transport:
    """Gives the bytes at an API path, such as `v1/standings/now`, or raises SourceError."""

    workers = 0  # How many threads read at once. With 0, the calling thread reads.

    def address(self, path: str) -> str:
        """Where the path is, for a message. It holds no secret."""
        raise NotImplementedError

    def read(self, path: str) -> bytes:
        raise NotImplementedError

    def refusal(self) -> str | None:
        """Why the server wants no more requests, if so."""
        return None

    def clear_outage(self) -> bool:
        """Be ready to ask again. Returns whether the source had been given up as down."""
        return False

    def close(self) -> None:
        """Release the source. No request starts afterwards."""


class Folder(Transport):
    """Laid out like the API, with `.json` added."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def address(self, path: str) -> str:
        return f"{self._folder}/{path}.json"

    def read(self, path: str) -> bytes:
        return read_file(self.address(path), REPLY_LIMIT)
