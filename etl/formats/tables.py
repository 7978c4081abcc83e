"""The one reader of tables. It finds the delimiter and the header, and skips empty rows."""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

DELIMITERS = "\t;,|"

_QUOTED = re.compile(r"""["'“‘„«`](.*)["'”’“»`]""")
_IN_QUOTES = r'"(?:[^"]|""){1,2000}+"'
_QUOTED_CELL = re.compile(rf"(?m)^{_IN_QUOTES}(?=[,;\t].)|(?<=[,;\t]){_IN_QUOTES}(?=[,;\t]|$)")


class TableRow(NamedTuple):
    number: int  # Of its line, counted from 1.
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def columns_matching(self, pattern: str) -> list[int]:
        return [n for n, cell in enumerate(self.cells) if re.fullmatch(pattern, cell, re.I)]


def join_quoted_lines(text: str) -> str:
    """Put each row on one line, where a spreadsheet has quoted a cell with line breaks in it."""
    return _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text) if '"' in text else text


def cells(line: str, delimiter: str) -> list[str]:
    row = line.split(None if delimiter == " " else delimiter)
    if '"' in line and delimiter in DELIMITERS and len(line) < csv.field_size_limit():
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell if cell.isalpha() else unquoted(cell) for cell in row]


def unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell := cell.strip())
    return quoted[1].strip() if quoted else cell


def is_figure(cell: str) -> bool:
    """Whether it is a number, a date or the like: it has digits, and at most two words."""
    return bool(re.search(r"\d", cell)) and len(re.findall(r"[^\W\d]{3,}", cell)) <= 2


def share(truths: Iterable[object]) -> float:
    counted = list(map(bool, truths))
    return sum(counted) / len(counted) if counted else 0


def is_letter(cell: str) -> bool:
    return cell.isalpha() and len(cell) == 1
