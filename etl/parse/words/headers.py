"""Finds the delimiter and the header of a word list that is a table."""

import re
from typing import NamedTuple

from etl.parse.tables import DELIMITERS, TableRow, cells, is_figure, most, share
from etl.parse.words.shapes import WORD_LABEL

_MOST_TITLES = 3  # Rows above a header that may look like data.
_MOST_LABELS = 30  # A wider row is a list of words.
_MOST_LABELS_ALONE = 3  # So is a wider row with nothing below it.
_FIGURES_SHARE = 0.8  # A column of figures may have the odd `n/a`.

_LABEL = re.compile(
    r"""
      [#%№]                         # A sign for a rank or a share,
    | [^\W\d] \S* (?:[ ]\S+){0,3}   # or up to four words, of which the first starts with a letter.
    """,
    re.VERBOSE,
)


class Table(NamedTuple):
    delimiter: str
    header: TableRow | None
    rows: list[TableRow]  # Those below the header, or all of them if there is none.


class _Fit(NamedTuple):
    """How well a delimiter splits a table. Fits are compared field by field."""

    mixed_rows: int  # Those that it splits into text and figures.
    wide_rows: int  # Those that it splits at all.


def read_table(lines: list[str]) -> Table:
    """Split lines at the delimiter that fits best, and find their header if they have one.

    >>> table = read_table(["My list", "word;count", "puck;4"])
    >>> table.delimiter, table.header
    (';', TableRow(number=2, cells=['word', 'count']))
    """
    best, *others = _tables_by_fit(lines, DELIMITERS)
    if header := _header_by_label(best.rows) or _header_by_shape(best.rows):
        return _headed(best, header)
    for table in others:
        header = _header_by_label(table.rows)
        if header and _fits_nearly_as_well(table, header, best):
            return _headed(table, header)
    return best


def read_table_with_label(lines: list[str], label: str) -> Table:
    """Like `read_table`, but the header is the first row with a cell that matches `label`.

    >>> read_table_with_label(["en fr", "puck palet"], "fr").header
    TableRow(number=1, cells=['en', 'fr'])
    """
    tables = _tables_by_fit(lines, DELIMITERS + " ")
    best = tables[0]
    for table in tables:
        header = _first_row_with_label(table.rows, label)
        if header and (table is best or _fits_nearly_as_well(table, header, best)):
            return _headed(table, header)
    return best


def _tables_by_fit(lines: list[str], delimiters: str) -> list[Table]:
    """The lines as each delimiter would split them, the best first."""
    tables = [Table(delimiter, None, _rows(lines, delimiter)) for delimiter in delimiters]
    return sorted(tables, key=_fit, reverse=True)


def _rows(lines: list[str], delimiter: str) -> list[TableRow]:
    """The rows, without those that are empty or only a ruler, such as Markdown's `|--|:-:|`."""
    rows = (TableRow(number, cells(line, delimiter)) for number, line in enumerate(lines, 1))
    return [row for row in rows if "".join(row.cells).strip("-:")]


def _headed(table: Table, header: TableRow) -> Table:
    below = [row for row in table.rows if row.number > header.number]
    return Table(table.delimiter, header, below)


def _wide(rows: list[TableRow]) -> list[TableRow]:
    return [row for row in rows if row.is_wide]


def _fit(table: Table) -> _Fit:
    wide = _wide(table.rows)
    return _Fit(sum(_has_text_and_figures(row.cells) for row in wide), len(wide))


def _has_text_and_figures(row: list[str]) -> bool:
    """Whether a row is split into both, as it seldom is by the wrong delimiter.

    >>> _has_text_and_figures(["puck", "1,5"]), _has_text_and_figures(["puck;1", "5"])
    (True, False)
    """
    return any(map(is_figure, row)) and any(cell[-1:].isalpha() for cell in row)


def _fits_nearly_as_well(table: Table, header: TableRow, best: Table) -> bool:
    """Whether a delimiter may be the right one, though a licence made another fit a little better.

    >>> lines = ["By Al, Bo, Cy", "Free, as is", "Enjoy, all", "word;type", "puck;noun"]
    >>> read_table(lines).delimiter
    ';'
    """
    splits_the_data = most(len(row.cells) > 1 for row in _headed(table, header).rows)
    return splits_the_data and _fit(table).mixed_rows >= _fit(best).mixed_rows // 2


def _first_row_with_label(rows: list[TableRow], label: str) -> TableRow | None:
    candidates = _wide(rows) + rows[:_MOST_TITLES]
    return next((row for row in candidates if row.columns_matching(label)), None)


def _header_by_label(rows: list[TableRow]) -> TableRow | None:
    """The first row with a label such as `word`, unless that is one of the entries."""
    above: list[TableRow] = []
    for row in _wide(rows):
        columns = row.columns_matching(WORD_LABEL)
        if columns and _could_be_header(row.cells):
            is_entry = _follows_entries(row, above, columns[0]) or _ends_a_list(row, above, rows)
            return None if is_entry else row
        above.append(row)
    return None


def _could_be_header(row: list[str]) -> bool:
    """Whether a row is a few short labels.

    >>> _could_be_header(["#", "word", "times played"]), _could_be_header(["word", "8"])
    (True, False)
    """
    return len(row) <= _MOST_LABELS and all(_LABEL.fullmatch(cell) for cell in row if cell)


def _follows_entries(row: TableRow, above: list[TableRow], column: int) -> bool:
    """Whether the rows above a label are entries, and not titles.

    >>> row = TableRow(2, ["word", "noun"])
    >>> _follows_entries(row, [TableRow(1, ["puck", "noun"])], column=0)
    True
    >>> _follows_entries(row, [TableRow(1, ["Hockey", "2024"])], column=0)
    False
    """
    with_words = [other for other in above if other.cell(column).isalpha()]
    if len(with_words) > _MOST_TITLES:
        return True
    if not with_words or with_words[-1].number != row.number - 1:
        return False
    has_definition = any(" " in cell for cell in row.cells)
    return has_definition or with_words[-1].cell(column).islower()


def _ends_a_list(row: TableRow, above: list[TableRow], rows: list[TableRow]) -> bool:
    """Whether a row with a label is the last or the only row of a list of words.

    >>> row = TableRow(1, ["puck", "rink", "word", "goal"])
    >>> _ends_a_list(row, above=[], rows=[row])
    True
    """
    return row == rows[-1] and (bool(above) or len(row.cells) > _MOST_LABELS_ALONE)


def _header_by_shape(rows: list[TableRow]) -> TableRow | None:
    """The last of the first rows that are all text, if it stands above a column of figures.

    >>> _header_by_shape([TableRow(1, ["ord", "n"]), TableRow(2, ["hus", "4"])])
    TableRow(number=1, cells=['ord', 'n'])
    """
    wide = _wide(rows)
    with_figures = (index for index, row in enumerate(wide) if any(map(is_figure, row.cells)))
    start = next(with_figures, 0)
    if start == 0:
        return None
    *titles, header = wide[:start]
    if len(titles) > _MOST_TITLES or not _could_be_header(header.cells):
        return None
    for column, label in enumerate(header.cells):
        if label and _holds_figures([row.cell(column) for row in wide[start:]]):
            return header
    return None


def _holds_figures(column: list[str]) -> bool:
    """Whether nearly all of a column's filled cells are figures.

    >>> _holds_figures(["4", "", "2024-01-02"]), _holds_figures(["4", "puck"])
    (True, False)
    """
    return share(is_figure(cell) for cell in column if cell) > _FIGURES_SHARE
