"""Reads a file of names: one to a line, in a table's columns, or in a JSON array.

A doubtful line is scored, because the table of scores then shows it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from etl.core.errors import SourceError
from etl.parse.name_cells import (
    NAME_LIMIT,
    are_last_first,
    is_full_name,
    is_team_or_position,
    name_in,
    parts_of,
    remarks_in,
)
from etl.parse.name_headings import has_text, heading_lines, is_comment_or_lead_in
from etl.parse.name_labels import label_of
from etl.parse.name_tables import SAMPLE_SIZE, Columns, chosen_columns, guess_columns, split_rows
from etl.parse.packing import unpack
from etl.parse.tables import DELIMITERS, TableRow, join_quoted_lines
from etl.parse.text import decode, refuse_markup

NAMES_LIMIT = 20_000_000  # In bytes.
LINES_LIMIT = 500_000  # The cells of a line, and the items of a JSON array, count as lines.

_JSON_START = re.compile(r'\s*+(\{\s*"|\[\s*["\[\]{])')
_ALSO_SURNAMES = {"guest", "person", "player", "spiller"}  # These are labels only in a heading.
_SUMMARY = re.compile(
    r"""  ( (grand|team|league|sub) [ ]? )? ( totals? | averages? ) ( [ ] .* )?
        | avg\.? | mean | sum | summa | summe | totalt | totaux | moyenne | gesamt | durchschnitt
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class NameList:
    names: list[str]
    skipped: list[str]  # The lines that gave no name, and what may be a name beside one.
    encoding: str


def parse_names(
    data: bytes, source: str, letters: Iterable[str], columns: Sequence[str] = ()
) -> NameList:
    """The names in a file. `letters` are the tiles that they will be scored with."""
    text, encoding = decode(unpack(data, source, NAMES_LIMIT), source, letters)
    refuse_markup(text, source)
    try:
        if _JSON_START.match(text):
            lines = _on_lines_of_their_own(_json_strings(text))
        else:
            _limit_lines(text.count("\n"))
            lines = join_quoted_lines(text).split("\n")
        names, skipped = _read_lines(lines, columns)
    except ValueError as error:
        raise SourceError(f"Cannot read {source}: {error}") from None
    return NameList(names, skipped, encoding)


def _limit_lines(count: int) -> None:
    if count > LINES_LIMIT:
        raise ValueError(f"it has too many lines or names: the limit is {LINES_LIMIT:,}.")


def _on_lines_of_their_own(names: list[str]) -> list[str]:
    """With a blank line after each, so that none is taken for a heading."""
    _limit_lines(len(names))
    return [line for name in names for line in (name, "")]


def _json_strings(text: str) -> list[str]:
    try:
        array = json.loads(text)
    except (ValueError, RecursionError):
        array = None
    if not isinstance(array, list) or not all(isinstance(item, str) for item in array):
        raise ValueError("the JSON is not an array of names. Put one name on each line.")
    return array


def _read_lines(lines: list[str], choices: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names, and what was skipped."""
    longest_line = max(lines, key=len, default="")
    _limit_lines(max(map(longest_line.count, DELIMITERS)))
    rows = split_rows(["" if is_comment_or_lead_in(line) else line for line in lines])
    filled = [row for row in rows if has_text(" ".join(row.cells))]
    if not choices and _is_a_list_on_one_line(filled):
        number, cells = filled[0]
        names = _on_lines_of_their_own([cell for cell in cells if not is_team_or_position(cell)])
        return _read_lines([*lines[: number - 1], *names, *lines[number:]], choices)

    columns = chosen_columns(filled, choices) if choices and filled else guess_columns(filled)
    by_column = list(_names_by_column(rows, columns))
    for by_line in by_column:
        by_line.update(dict.fromkeys(heading_lines(lines, rows, by_line, columns), ""))

    found, skipped = [], []
    remarks: dict[str, None] = {}  # Each is listed once.
    for row, line in zip(rows, lines, strict=True):
        on_line = [by_line[row.number] for by_line in by_column if by_line[row.number]]
        others = _second_names(row, columns, on_line) if on_line else []
        has_several_names = len(others) > 1
        if has_several_names and len(line) <= NAME_LIMIT:  # A longer line is skipped, as prose.
            raise ValueError(f"line {row.number} has several names. Put one name on each line.")
        if on_line and not has_several_names:
            found += on_line
            skipped += others
            remarks |= dict.fromkeys(_remarks(row, columns, on_line))
        elif has_text(line):
            skipped.append(line.strip())
    return found, [*remarks, *skipped]


def _is_a_list_on_one_line(rows: list[TableRow]) -> bool:
    return len(rows) == 1 and len(rows[0].cells) > 1 and not any(map(label_of, rows[0].cells))


def _names_by_column(rows: list[TableRow], columns: Columns) -> Iterator[dict[int, str]]:
    """For each column of names, the name on each line, or an empty text."""
    if columns.first_and_last:
        yield {row.number: _joined(row, columns.first_and_last) for row in rows}
    for column in columns.whole:
        cells = {row.number: row.cell(column) or _stray_name(row, columns) for row in rows}
        is_last_first = are_last_first(list(filter(None, cells.values()))[:SAMPLE_SIZE])
        names = {number: name_in(cell, is_last_first) for number, cell in cells.items()}
        yield {
            number: name if _is_a_name(name) and not _is_prose(cells[number], name) else ""
            for number, name in names.items()
        }


def _stray_name(row: TableRow, columns: Columns) -> str:
    """A full name on a line that lacks the delimiter, in a list that has no header."""
    is_stray = len(row.cells) == len(columns.whole) == 1 and not columns.header
    return row.cells[0] if is_stray and is_full_name(name_in(row.cells[0])) else ""


def _joined(row: TableRow, columns: Sequence[int]) -> str:
    name = " ".join(half for column in columns for half in parts_of(row.cell(column))[:1])
    return name if _is_a_name(name) else ""


def _is_a_name(text: str) -> bool:
    if not text or len(text) > NAME_LIMIT:
        return False
    is_label = label_of(text) and text.lower() not in _ALSO_SURNAMES
    return not is_label and not _SUMMARY.fullmatch(text)


def _is_prose(cell: str, name: str) -> bool:
    """Whether the cell is too long for a name, and is no full name with a comment either."""
    return len(cell) > NAME_LIMIT and not is_full_name(name)


def _second_names(row: TableRow, columns: Columns, names: list[str]) -> list[str]:
    """What else looks like a full name in the cells that gave these."""
    parts = [part for column in columns.whole for part in parts_of(row.cell(column))]
    taken = " ".join(names)
    return [part for part in parts if is_full_name(part) and part not in taken]


def _remarks(row: TableRow, columns: Columns, names: list[str]) -> Iterator[str]:
    """The words in lower case that were dropped from the ends of these names."""
    is_last_first = any(", " in name for name in names)
    for column in (*columns.whole, *columns.first_and_last):
        yield from remarks_in(row.cell(column) or _stray_name(row, columns), is_last_first)
