"""Reads a file of one name a line."""

import io
import sys
from pathlib import Path

from etl.core.errors import SettingError, SourceError
from etl.extract.files import read_file, read_within
from etl.extract.text import text_of

FILE_LIMIT = 200_000
NAME_LIMIT = 200


def read_names(file: str) -> list[str]:
    """`-` is standard input. A spreadsheet's quotes and empty cells are left out."""
    name = "Standard input" if file == "-" else file
    try:
        if file == "-":
            assert isinstance(sys.stdin.buffer, io.BufferedIOBase)
            data = read_within(sys.stdin.buffer, FILE_LIMIT, name)
        else:
            data = read_file(Path(file).expanduser(), FILE_LIMIT)
        lines = text_of(data, name, FILE_LIMIT).split("\n")
    except SourceError as error:
        raise SettingError(str(error)) from None
    for number, line in enumerate(lines, 1):
        if len(line) > NAME_LIMIT:
            raise SettingError(
                f"{name}, line {number}: a name has at most {NAME_LIMIT} characters."
            )
    names = (" ".join(line.split()).strip('",; ') for line in lines)
    return [name for name in names if name and not name.startswith(("#", "sep="))]
