"""Fetches the bytes of a local file, within a limit."""

import os
from pathlib import Path

from etl.core.errors import NotFoundError, SourceError
from etl.core.masking import mask
from etl.parse.packing import read_within, too_large


def read_file(path: Path | str, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise too_large(path, limit)
            return read_within(file, limit, path)
    except FileNotFoundError:
        raise NotFoundError(f"{mask(str(path))} does not exist.") from None
    except OSError as error:
        raise SourceError(f"Cannot read {path}: {error.strerror}.") from error
