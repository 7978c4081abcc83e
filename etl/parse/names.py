"""Reads a file of names: one to a line, in a table's columns, or in a JSON array.

A doubtful line is scored, because the table of scores then shows it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from etl.core.errors import SourceError
from etl.parse.name_cells import NAME_LIMIT, are_last_first, is_full_name, name_in, parts_of
from etl.parse.name_labels import label_of
from etl.parse.name_tables import SAMPLE_SIZE, Columns, chosen_columns, guess_columns, split_rows
from etl.parse.packing import unpack
from etl.parse.tables import TableRow, join_quoted_lines, most
from etl.parse.text import decode, refuse_markup

NAMES_LIMIT = 20_000_000  # In bytes.

_MOST_WORDS_IN_A_NAME = 5  # As in Juan Carlos de la Cruz.
_LONGEST_PARTICLE = 3  # As in van or der.
_JSON_START = re.compile(r'\s*+(\{\s*"|\[\s*["\[\]{])')
_COMMENT = re.compile(
    r"""  [\s"]*+ \# (?! \s?\d | [,;|\t"] | N/A | [A-Z/0]+! ) .*  # Not `#30 Connor` or `#REF!`.
        | sep=.                                                # Excel's note of the delimiter.
    """,
    re.VERBOSE,
)
_ENDS_IN_A_COLON = re.compile(r'.*:[\s,;"*]*+')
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
    skipped: list[str]  # The lines that gave no name, and any second name on a line.
    encoding: str


def parse_names(
    data: bytes, source: str, letters: Iterable[str], columns: Sequence[str] = ()
) -> NameList:
    """The names in a file. `letters` are the tiles that they will be scored with."""
    text, encoding = decode(unpack(data, source, NAMES_LIMIT), source, letters)
    refuse_markup(text, source)
    try:
        is_json = _JSON_START.match(text)
        lines = _json_lines(text) if is_json else join_quoted_lines(text).split("\n")
        names, skipped = _read_lines(lines, columns)
    except ValueError as error:
        raise SourceError(f"Cannot read {source}: {error}") from None
    return NameList(names, skipped, encoding)


def _json_lines(text: str) -> list[str]:
    """An array's strings, with a blank line after each, so that none is taken for a heading."""
    try:
        array = json.loads(text)
    except (ValueError, RecursionError):
        array = None
    if not isinstance(array, list) or not all(isinstance(item, str) for item in array):
        raise ValueError("the JSON is not an array of names. Put one name on each line.")
    return [line for name in array for line in (name, "")]


def _read_lines(lines: list[str], choices: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names, and what was skipped."""
    has_no_name = [_COMMENT.fullmatch(line) or _ENDS_IN_A_COLON.fullmatch(line) for line in lines]
    rows = split_rows(["" if skip else line for line, skip in zip(lines, has_no_name, strict=True)])
    filled = [row for row in rows if _has_text(" ".join(row.cells))]
    columns = chosen_columns(filled, choices) if choices and filled else guess_columns(filled)
    by_column = list(_names_by_column(rows, columns))
    for names in by_column:
        headings = [*_header_rows(rows, names, columns), *_openers(lines, rows, names, columns)]
        names.update(dict.fromkeys(headings, ""))

    found, skipped = [], []
    for row, line in zip(rows, lines, strict=True):
        on_line = [names[row.number] for names in by_column if names[row.number]]
        if any(len(name) > NAME_LIMIT for name in on_line):
            raise ValueError(f"the name on line {row.number} has over {NAME_LIMIT} characters.")
        if on_line:
            found += on_line
            skipped += _second_names(row, columns, on_line)
        elif _has_text(line):
            skipped.append(line.strip())
    return found, skipped


def _names_by_column(rows: list[TableRow], columns: Columns) -> Iterator[dict[int, str]]:
    """For each column of names, the name on each line, or an empty text."""
    if columns.first_and_last:
        yield {row.number: _joined(row, columns.first_and_last) for row in rows}
    for column in columns.whole:
        cells = {row.number: row.cell(column) or _stray_name(row, columns) for row in rows}
        is_last_first = are_last_first(list(filter(None, cells.values()))[:SAMPLE_SIZE])
        names = {number: name_in(cell, is_last_first) for number, cell in cells.items()}
        yield {number: name if _is_a_name(name) else "" for number, name in names.items()}


def _stray_name(row: TableRow, columns: Columns) -> str:
    """A full name on a line that lacks the delimiter, in a list that has no header."""
    is_stray = len(row.cells) == len(columns.whole) == 1 and not columns.header
    return row.cells[0] if is_stray and is_full_name(name_in(row.cells[0])) else ""


def _joined(row: TableRow, columns: Sequence[int]) -> str:
    name = " ".join(half for column in columns for half in parts_of(row.cell(column))[:1])
    return name if _is_a_name(name) else ""


def _is_a_name(text: str) -> bool:
    is_label = label_of(text) and text.lower() not in _ALSO_SURNAMES
    return not is_label and not _SUMMARY.fullmatch(text)


def _header_rows(rows: list[TableRow], names: dict[int, str], columns: Columns) -> Iterator[int]:
    """The numbers of the lines that are a table's header, or stand above it."""
    for row in rows if columns.header else []:
        # The header may come again, and the first may be that of a later section.
        is_a_row_of_names = row.is_wide and is_full_name(names[row.number])
        is_above = row.number < columns.header and not is_a_row_of_names
        if is_above or names[row.number] == names[columns.header]:
            yield row.number


def _openers(
    lines: list[str], rows: list[TableRow], names: dict[int, str], columns: Columns
) -> Iterator[int]:
    """The numbers of the lines that head the file or a block of it."""
    first_line = next((number for number, line in enumerate(lines, 1) if _has_text(line)), 0)
    for (opener, *rest), next_block in pairwise([*_blocks(lines, rows), []]):
        if opener.is_wide and columns.header:
            continue
        name = names[opener.number]
        is_set_off = not rest and len(next_block) > 1
        is_title = is_set_off and opener.number == first_line and not opener.is_wide
        below = [names[row.number] for row in (next_block if is_set_off else rest)]
        opens_full_names = most(map(is_full_name, filter(None, below)))
        if is_title or label_of(name) or (opens_full_names and _is_unlike_a_full_name(name)):
            yield opener.number


def _blocks(lines: list[str], rows: list[TableRow]) -> list[list[TableRow]]:
    """The runs of rows between blank lines, underlines and comments."""

    def is_in_a_block(row: TableRow) -> bool:
        line = lines[row.number - 1]
        return _has_text(line) and not _COMMENT.fullmatch(line)

    return [list(block) for is_block, block in groupby(rows, is_in_a_block) if is_block]


def _is_unlike_a_full_name(text: str) -> bool:
    """Whether it is a lone word, or a phrase such as `Sleepers to watch`."""
    words = text.split()
    has_a_common_word = any(word.islower() and len(word) > _LONGEST_PARTICLE for word in words)
    is_phrase = len(words) > 2 and has_a_common_word and not text.islower()
    return len(words) == 1 or len(words) > _MOST_WORDS_IN_A_NAME or is_phrase


def _second_names(row: TableRow, columns: Columns, names: list[str]) -> list[str]:
    """What else looks like a full name in the cells that gave these. Several are refused."""
    parts = [part for column in columns.whole for part in parts_of(row.cell(column))]
    others = [part for part in parts if is_full_name(part) and part not in " ".join(names)]
    if len(others) > 1:
        raise ValueError(f"line {row.number} has several names. Put one name on each line.")
    return others


def _has_text(line: str) -> bool:
    return any(map(str.isalnum, line))
