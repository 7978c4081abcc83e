"""Splits the lines of a table into cells, and says what a cell holds."""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

DELIMITERS = "\t;,|"
HALF = 0.5
CELL_LIMIT = 2000  # No more of a cell of names is read, so that a huge one costs no time.

_MOST_WORDS_IN_A_FIGURE = 2  # As in `Mon 1 Jan 2024`.

_LONG_WORD = re.compile(r"[^\W\d]{3,}")
_QUOTED = re.compile(r"""["'“‘„«`](.*)["'”’“»`]""")
_IN_QUOTES = r'"(?:[^"]|""){1,2000}+"'  # Bounded, so that a stray quote joins few lines.
_QUOTED_CELL = re.compile(
    rf"""
      ^ {_IN_QUOTES} (?= [,;\t] . )                # The first cell of a row that has more,
    | (?<= [,;\t] ) {_IN_QUOTES} (?= [,;\t] | $ )  # or any later cell.
    """,
    re.MULTILINE | re.VERBOSE,
)


class TableRow(NamedTuple):
    number: int  # Of its line, counted from 1.
    cells: list[str]

    @property
    def is_wide(self) -> bool:
        """Whether it has several cells. A title has one, even if a spreadsheet has padded it."""
        return len(self.cells) - self.cells.count("") > 1

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def columns_matching(self, pattern: str) -> list[int]:
        return [n for n, cell in enumerate(self.cells) if re.fullmatch(pattern, cell, re.I)]


def join_quoted_lines(text: str) -> str:
    """Put each row on one line, where a spreadsheet has quoted a cell with line breaks in it."""
    if '"' not in text:
        return text
    return _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)


def cells(line: str, delimiter: str) -> list[str]:
    """The cells of a line, trimmed and unquoted. A space stands for any run of white space.

    >>> cells('puck, "hard, black"', ","), cells("puck   4", " ")
    (['puck', 'hard, black'], ['puck', '4'])
    """
    if delimiter == " ":
        row = line.split()
    elif '"' in line and delimiter in DELIMITERS and len(line) < csv.field_size_limit():
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        row = line.split(delimiter)
    return [cell if cell.isalpha() else unquoted(cell) for cell in row]


def unquoted(cell: str) -> str:
    cell = cell.strip()
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].strip() if quoted else cell


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, a date or the like: it has digits, and few words.

    >>> is_figure("Jan 1 2024"), is_figure("one of 6 players on the ice")
    (True, False)
    """
    has_digit = re.search(r"\d", cell) is not None
    return has_digit and len(_LONG_WORD.findall(cell)) <= _MOST_WORDS_IN_A_FIGURE


def is_letter(cell: str) -> bool:
    return cell.isalpha() and len(cell) == 1


def share(truths: Iterable[object]) -> float:
    """The fraction that are true, or 0 if there are none."""
    counted = list(map(bool, truths))
    return sum(counted) / len(counted) if counted else 0


def most(truths: Iterable[object]) -> bool:
    """Whether over half are true."""
    return share(truths) > HALF
