"""Finds each letter's points in a table, beside any counts, row numbers and marks for vowels."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from etl.parse.letters.tokens import (
    COUNT_LABEL,
    LETTER_LABEL,
    POINTS_LABEL,
    Kind,
    Line,
    Value,
    number_in,
    tokens_in,
)
from etl.parse.tables import DELIMITERS, TableRow, cells, is_letter, share

# In every edition of the game, there are more of these tiles than each is worth.
_PLENTIFUL_TILES = {"a", "e", "?", "blank"}
_POINTS_AND_COUNT = 2  # Columns of numbers. A third may mark the vowels.
_MOSTLY_MARKS = 0.6
_MANY = 0.75  # Of the letters in the column that has the most.
_NAME_THEM = "Add a header that names every column, such as `letter,count,points,vowel`."


@dataclass(frozen=True)
class LetterTable:
    header: TableRow  # It has no cells if there is none.
    rows: list[TableRow]
    typical: TableRow  # A row of the most common shape.
    letters: int  # The column of the letters.

    @property
    def number_columns(self) -> list[int]:
        return _number_columns(self.typical)

    @property
    def is_header_aligned(self) -> bool:
        """Whether each label of the header stands above its column."""
        labels_letters = self.letters in self.header.columns_matching(LETTER_LABEL)
        extra_labels = _width(self.header) - _width(self.typical)
        return extra_labels == 0 or (extra_labels > 0 and labels_letters)

    @property
    def labelled_points(self) -> int | None:
        """The column that the header calls points. `Points` comes before `Total points count`."""
        labelled = [it for it in self.header.columns_matching(POINTS_LABEL) if it != self.letters]
        counts = self.header.columns_matching(COUNT_LABEL)
        return next(iter([it for it in labelled if it not in counts] or labelled), None)

    @property
    def has_only_counts(self) -> bool:
        """Whether the header calls every column of numbers a count, as `letter,count` does."""
        counts = self.header.columns_matching(COUNT_LABEL)
        are_all_counts = all(column in counts for column in self.number_columns)
        return self.is_header_aligned and self.labelled_points is None and are_all_counts

    @property
    def has_full_header(self) -> bool:
        """Whether a header names one column of letters, their points, and something else."""
        has_letters = self.header.columns_matching(LETTER_LABEL) == [self.letters]
        has_points = self.labelled_points is not None and self.is_header_aligned
        has_more = set(range(_width(self.header))) - {self.letters, self.labelled_points}
        return has_letters and has_points and bool(has_more)


def delimiter_of(texts: list[str]) -> str | None:
    """The delimiter that gives the most lines a letter or a number in a cell of its own.

    >>> delimiter_of(["A;1,0"]), delimiter_of(["A,1,9"]), delimiter_of(["A 1,5"])
    (';', ',', None)
    """

    def is_row(row: TableRow) -> bool:
        return any(map(_letters_in, row.cells)) and bool(_number_columns(row))

    row_counts = {
        delimiter: sum(is_row(TableRow(0, cells(text, delimiter))) for text in texts)
        for delimiter in DELIMITERS
    }
    best = max(row_counts, key=row_counts.__getitem__)
    return best if row_counts[best] else None


def table_of(titles: list[Line], body: list[Line], delimiter: str | None) -> LetterTable:
    """The lines as rows and columns. With no delimiter, each letter, number or word is a cell."""

    def row_of(line: Line) -> TableRow:
        if delimiter and delimiter in line.text:
            return TableRow(line.number, cells(line.text, delimiter))
        return TableRow(line.number, [token.text for token in line.tokens])

    data = [row_of(line) for line in body if line.gives_points]
    [(usual_shape, _)] = Counter(tuple(_number_columns(row)) for row in data).most_common(1)
    typical = next(row for row in data if tuple(_number_columns(row)) == usual_shape)
    letters = _letters_column(data, len(typical.cells))

    headings = [row_of(line) for line in titles if line.texts(Kind.WORD) and not line.numbers]
    header = headings[-1] if headings else TableRow(0, [])
    # With no delimiter, a title such as `English Scrabble values` would pass for a header.
    if not delimiter and letters not in header.columns_matching(LETTER_LABEL):
        header = TableRow(0, [])
    rows = [row for row in map(row_of, body) if row.cells != header.cells]
    return LetterTable(header, rows, typical, letters)


def _letters_column(rows: list[TableRow], width: int) -> int:
    """The first column with many different letters. A column of marks has few."""
    counts = [len(_letters_under(rows, column)) for column in range(width)]
    return next(column for column, count in enumerate(counts) if count >= _MANY * max(counts))


def values_in_table(table: LetterTable) -> Iterator[Value]:
    _refuse_second_column_of_letters(table)
    points = _points_column(table)
    for row in table.rows:
        cell = row.cell(table.letters)
        for letter in _letters_in(cell) or [cell]:
            yield Value(row.number, letter, row.cell(points))


def _refuse_second_column_of_letters(table: LetterTable) -> None:
    """Another column may repeat a row's letter in small, or hold marks such as V and C."""
    known = _letters_under(table.rows, table.letters)
    rows = [row for row in table.rows if _letters_in(row.cell(table.letters))]
    for column in range(max(len(row.cells) for row in table.rows)):
        filled = [row for row in rows if is_letter(row.cell(column))]
        letters = _letters_under(filled, column)
        are_marks = 2 * len(letters) <= len(filled) or bool(table.header.cell(column))
        is_labelled_letters = column in table.header.columns_matching(LETTER_LABEL)
        if letters - known and (is_labelled_letters or not are_marks):
            raise ValueError(f"line {filled[0].number}: put one letter on each line.")


def _points_column(table: LetterTable) -> int:
    """The column that the header names, or else the one that holds neither counts nor marks."""
    if table.has_only_counts:
        raise ValueError(f"line {table.header.number}: no column is of points. Head one `points`.")
    labelled = table.labelled_points
    candidates = table.number_columns
    if table.is_header_aligned:
        if labelled is not None:
            return labelled
        counts = table.header.columns_matching(COUNT_LABEL)
        candidates = [column for column in candidates if column not in counts]
    if len(candidates) > 1 and _holds_row_numbers(table, candidates[0]):
        candidates = candidates[1:]
    if len(candidates) > _POINTS_AND_COUNT and _holds_marks(table, candidates[-1]):
        candidates = candidates[:-1]
    found = set(candidates) if len(candidates) == 1 else _lowest_for_plentiful(table, candidates)

    line = table.typical.number
    if labelled in candidates and found != {labelled}:
        header_width, width = _width(table.header), _width(table.typical)
        cause = f"the header names {header_width} columns, but the rows have {width}"
        raise ValueError(f"line {line}: {cause}. {_NAME_THEM}")
    if len(found) != 1:
        raise ValueError(f"line {line}: more than one column could hold the points. {_NAME_THEM}")
    return found.pop()


def _holds_row_numbers(table: LetterTable, column: int) -> bool:
    """Whether the column stands before the letters, and counts up by one."""
    numbers = [number_in(row.cell(column)) for row in table.rows]
    numbers = [number for number in numbers if number is not None]
    counts_up = numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))
    return column < table.letters and counts_up


def _holds_marks(table: LetterTable, column: int) -> bool:
    """Whether the column is of ones and zeros, as marks for vowels are."""
    marks = (number_in(row.cell(column)) for row in table.rows)
    return share(mark in (0, 1, None) for mark in marks) > _MOSTLY_MARKS


def _lowest_for_plentiful(table: LetterTable, candidates: list[int]) -> set[int]:
    """The columns in which a plentiful tile has its lowest number, which is its points."""
    found = set()
    for row in table.rows:
        # Numbers are matched by their order, since a blank's row may lack the small letter.
        numbers = [number for cell in row.cells if (number := number_in(cell)) is not None]
        by_column = dict(zip(table.number_columns, numbers, strict=False))
        is_plentiful = row.cell(table.letters).lower() in _PLENTIFUL_TILES
        has_every_number = all(column in by_column for column in candidates)
        if is_plentiful and has_every_number:
            lowest = min(by_column[column] for column in candidates)
            columns = [column for column in candidates if by_column[column] == lowest]
            if len(columns) == 1:
                found.add(columns[0])
    return found


def _letters_in(cell: str) -> list[str]:
    """The letters of a cell that holds nothing else.

    >>> _letters_in("A, E"), _letters_in("a vowel"), _letters_in("A 1")
    (['A', 'E'], [], [])
    """
    tokens = tokens_in(cell)
    is_only_letters = all(token.kind is Kind.LETTER for token in tokens)
    return [token.text for token in tokens] if is_only_letters and "-" not in cell else []


def _letters_under(rows: list[TableRow], column: int) -> set[str]:
    """The column's letters, the same in either case or width, and for both Turkish kinds of I."""
    letters = (letter for row in rows for letter in _letters_in(row.cell(column)))
    return {unicodedata.normalize("NFKC", it).upper().replace("İ", "I") for it in letters}


def _number_columns(row: TableRow) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if number_in(cell) is not None]


def _width(row: TableRow) -> int:
    return max((column + 1 for column, cell in enumerate(row.cells) if cell), default=0)
