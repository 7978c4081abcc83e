"""Splits a file of names into rows, and picks the columns that hold the names."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from etl.parse.name_cells import are_last_first, is_full_name, is_team_or_position, name_in
from etl.parse.name_labels import is_role, is_row_of_labels, label_of
from etl.parse.tables import HALF, TableRow, cells, most, share

SAMPLE_SIZE = 200  # The rows that decide how a file is read.

_ALIGNED = re.compile(r"(?<=\S) {2,}(?=\S)")
_DEEPEST_HEADER = 10  # Below this, a header must be labels and little else.
_MOST_COLUMNS_SHOWN = 8


class Columns(NamedTuple):
    """Where the names are. Columns are counted from 0, and the header by its line's number."""

    whole: Sequence[int] = ()
    first_and_last: Sequence[int] = ()
    header: int = 0


def split_rows(lines: list[str]) -> list[TableRow]:
    """Split the lines at the first kind of delimiter that half of them have, if any."""
    sample = [line for line in lines if re.search(r"\w", line)][:SAMPLE_SIZE]
    delimiters = "\t;|" if are_last_first(sample) else "\t;|,"
    for delimiter in delimiters:
        if share(len(cells(line, delimiter)) > 1 for line in sample) >= HALF:
            return [TableRow(n, cells(line, delimiter)) for n, line in enumerate(lines, 1)]
    if share("   " in line.strip() for line in sample) > HALF:
        return [TableRow(n, _ALIGNED.split(line.strip())) for n, line in enumerate(lines, 1)]
    return [TableRow(n, [line.strip()]) for n, line in enumerate(lines, 1)]


def chosen_columns(rows: list[TableRow], choices: Sequence[str]) -> Columns:
    """The columns that --names-column gives, each by its number or its heading."""
    width = max(len(row.cells) for row in rows)
    columns, header = [], 0
    for choice in choices:
        if choice.isdecimal() and 1 <= int(choice) <= width:
            columns.append(int(choice) - 1)
            continue
        pattern = re.escape(choice.strip())
        row = next((row for row in rows if row.columns_matching(pattern)), None)
        if row is None:
            shown = _shown(rows, range(width))
            raise ValueError(f"--names-column {choice} is none of its columns: {shown}.")
        columns += row.columns_matching(pattern)
        header = row.number
    return Columns(whole=sorted(set(columns)), header=header)


def guess_columns(rows: list[TableRow]) -> Columns:
    """The columns that a label picks, or else the one column of names."""
    rows = rows[:SAMPLE_SIZE]
    if all(len(row.cells) == 1 for row in rows):
        return Columns(whole=[0])
    for place, header in enumerate(rows):
        could_be_header = place < _DEEPEST_HEADER or is_row_of_labels(" ".join(header.cells))
        if could_be_header and (labelled := _labelled_columns(header, rows[place + 1 :])):
            return labelled
    wide_rows = [row for row in rows if row.is_wide] or rows
    every_column = range(max(len(row.cells) for row in wide_rows))
    columns = _columns_of_names(wide_rows, every_column)
    if not columns:
        raise ValueError("no column holds names. Give --names-column.")
    return Columns(whole=_only_one(wide_rows, columns))


def _labelled_columns(header: TableRow, rows: list[TableRow]) -> Columns | None:
    labels = list(map(label_of, header.cells))
    labelled = [column for column, label in enumerate(labels) if label == "whole"]
    whole = _columns_of_names(rows, labelled)
    parts = [labels.index(label) for label in ("first", "last") if label in labels]
    if len(parts) == 1 and whole and not _repeats(rows, parts[0], within=whole[0]):
        # Beside `Vorname` or `Surname`, a plain `Name` is the other part.
        parts = [*parts, whole[0]] if "first" in labels else [whole[0], *parts]
    if len(parts) == 2:
        return Columns(first_and_last=parts, header=header.number)
    if _is_a_row_with_a_role(header, rows, whole or parts):
        return None
    if columns := whole or parts:
        return Columns(whole=_only_one([header, *rows], columns), header=header.number)
    return None


def _is_a_row_with_a_role(header: TableRow, rows: list[TableRow], labelled: list[int]) -> bool:
    """Whether it is a row such as `Bo Chan, Student`, and no header such as `Player, Home Rink`.

    A role follows the person's name, or else it comes again in its column.
    """
    names = [
        n
        for n, cell in enumerate(header.cells)
        if is_full_name(name_in(cell)) and not label_of(cell)
    ]
    if not names or _columns_where(is_full_name, rows, labelled):
        return False

    def holds_roles(column: int) -> bool:
        label = header.cell(column)
        comes_again = any(row.cell(column) == label for row in rows)
        return is_role(label) and (names[0] < column or comes_again)

    return all(map(holds_roles, labelled))


def _repeats(rows: list[TableRow], column: int, within: int) -> bool:
    return most(row.cell(column) in row.cell(within) for row in rows)


def _columns_of_names(rows: list[TableRow], columns: Sequence[int]) -> list[int]:
    """Those that hold full names, or else those that hold any words that could be names."""

    def could_be_a_name(name: str) -> bool:
        return len(name) > 1 and not is_team_or_position(name)

    return (
        _columns_where(is_full_name, rows, columns)
        or _columns_where(lambda name: " " in name and could_be_a_name(name), rows, columns)
        or _columns_where(could_be_a_name, rows, columns)
    )


def _columns_where(
    fits: Callable[[str], bool], rows: list[TableRow], columns: Sequence[int]
) -> list[int]:
    """The columns of which half the filled cells fit. Of two that say the same, the first."""
    found: dict[tuple[str, ...], int] = {}
    for column in columns:
        filled = [row.cell(column) for row in rows if row.cell(column)]
        is_last_first = are_last_first(filled)
        names = tuple(name_in(cell, is_last_first) for cell in filled if not label_of(cell))
        if share(map(fits, names)) >= HALF:
            found.setdefault(names, column)
    return list(found.values())


def _only_one(rows: list[TableRow], columns: list[int]) -> list[int]:
    if len(columns) > 1:
        raise ValueError(
            f"several columns could hold the names: {_shown(rows, columns)}. Give --names-column "
            "for each that holds whole names, or head two of them `First` and `Last`."
        )
    return columns


def _shown(rows: list[TableRow], columns: Sequence[int]) -> str:
    """Each column's number, with its first cells."""
    described = []
    for column in columns[:_MOST_COLUMNS_SHOWN]:
        top = [row.cell(column)[:30] for row in rows[:SAMPLE_SIZE] if row.cell(column)][:2]
        described.append(f"{column + 1} ({', '.join(top)})")
    if more := len(columns) - len(described):
        described.append(f"and {more:,} more")
    return "; ".join(described)
