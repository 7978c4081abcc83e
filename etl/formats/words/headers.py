"""Finds the delimiter and the header of a table."""

import re
from typing import NamedTuple

from etl.formats.tables import DELIMITERS, TableRow, cells, is_figure, is_letter, share

_LABEL = re.compile(r"[#%№]|[^\W\d][^\s]*( \S+){0,3}")
_MOST_TITLES = 3  # Rows above a header that may look like data.


class Table(NamedTuple):
    delimiter: str
    header: TableRow | None
    rows: list[TableRow]  # Those below the header, or all of them if there is none.


def read_table(
    lines: list[str], label: str, *, label_is_data: bool = False, delimiters: str = DELIMITERS
) -> Table:
    """`label` is a pattern for a header's cell. `label_is_data` says that data may match it too."""
    tables = [Table(delimiter, None, _rows(lines, delimiter)) for delimiter in delimiters]
    tables.sort(key=_fit, reverse=True)
    best = tables[0]
    for table in tables:
        header = _labelled_header(table.rows, label, label_is_data)
        if not header and table is best:
            header = _header_by_shape(table.rows)
        below = table.rows[table.rows.index(header) + 1 :] if header else []
        # A licence or a title can make the wrong delimiter fit best, but only by a little.
        fits = share(row.cells[1:] for row in below) > 0.5 and _fit(table)[0] >= _fit(best)[0] // 2
        if header and (table is best or fits):
            return Table(table.delimiter, header, below)
    return best


def _rows(lines: list[str], delimiter: str) -> list[TableRow]:
    rows = (TableRow(number, cells(line, delimiter)) for number, line in enumerate(lines, 1))
    return [row for row in rows if "".join(row.cells).strip("-:")]


def _wide(rows: list[TableRow]) -> list[TableRow]:
    """A title has one cell, even if a spreadsheet has padded it with empty ones."""
    return [row for row in rows if len(list(filter(None, row.cells))) > 1]


def _fit(table: Table) -> tuple[int, int]:
    """How many rows the delimiter splits into text and figures, and how many it splits at all."""
    wide = [row.cells for row in _wide(table.rows)]
    mixed = (any(map(is_figure, row)) and any(cell[-1:].isalpha() for cell in row) for row in wide)
    return sum(mixed), len(wide)


def _could_be_header(row: TableRow) -> bool:
    return len(row.cells) <= 30 and all(map(_LABEL.fullmatch, filter(None, row.cells)))


def _labelled_header(rows: list[TableRow], label: str, label_is_data: bool) -> TableRow | None:
    """The first row with the label. If data may have it too, the row must stand above the data."""
    above: list[TableRow] = []
    for row in _wide(rows) if label_is_data else _wide(rows) + rows[:_MOST_TITLES]:
        columns = row.columns_matching(label)
        if columns and not label_is_data:
            return row
        if columns and _could_be_header(row):
            data = [other for other in above if other.cell(columns[0]).isalpha()]
            last = data[-1].cell(columns[0]) if data and data[-1].number == row.number - 1 else ""
            # `word,a unit of speech` is an entry if it comes straight after another entry.
            if len(data) > _MOST_TITLES or last.islower() or (last and " " in "".join(row.cells)):
                return None
            is_one_line_list = row == rows[-1] and (above or len(row.cells) > 3)
            return None if is_one_line_list else row
        above.append(row)
    return None


def _header_by_shape(rows: list[TableRow]) -> TableRow | None:
    """The last of the first rows that are all text, if it stands above a column of figures."""
    wide = _wide(rows)
    count = next((n for n, row in enumerate(wide) if any(map(is_figure, row.cells))), 0)
    if not 0 < count <= _MOST_TITLES + 1 or not _could_be_header(header := wide[count - 1]):
        return None
    for column, label in enumerate(header.cells):
        below = filter(None, (row.cell(column) for row in wide[count:]))
        if label and share(map(is_figure, below)) > 0.8 and not any(map(is_letter, header.cells)):
            return header
    return None
