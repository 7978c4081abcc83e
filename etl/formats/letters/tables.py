"""Finds each letter's points in lines or a table, beside any counts, cases and marks for vowels."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from etl.formats.tables import DELIMITERS, TableRow, is_letter, read_table, share

BLANKS = {"?", "*", "_", "-", "blank", "blanks", "(blank)", "joker", "space"}
NUMBER = re.compile(r"[-+−]?(?:[0-9]++(?:[.,][0-9]++)?|[.,][0-9]++)(?:[eE][-+]?[0-9]++)?")

_LETTER_LABEL = "letters?|tile"
_POINTS_LABEL = r".*(point|value|score|pts|worth|wert|punkt|valeur).*"
_COUNT_LABEL = r".*(count|quantity|qty|number|amount|freq|distrib|tiles|anzahl).*"
_COMMENT = re.compile(r'^[\s"]*+(#(?![,;\t])|//).*|\s(#|//)\s.*|^sep=.$')
_TOKEN = re.compile(r"[-−]?[0-9]+(?:[.,][0-9]+)?|[^\s\d,;:=|\"'–-]+")
_NAME_THEM = "Add a header that names every column, such as `letter,count,points,vowel`."


class Value(NamedTuple):
    line: int
    letter: str
    points: str


def table_values(text: str) -> Iterator[Value]:
    lines = [_COMMENT.sub("", line) for line in unicodedata.normalize("NFC", text).split("\n")]
    by_line = [_values_in(line, number) for number, line in enumerate(lines, 1)]
    if not _has_several_a_line([[value.letter for value in line] for line in by_line if line]):
        yield from _column_values(lines)
        return
    for number, (line, values) in enumerate(zip(lines, by_line, strict=True), 1):
        is_title = not any(by_line[:number]) and not re.match(r"\W*(\w\W|\d)", line)
        if not values and re.search(r"\w", line) and not is_title:
            raise ValueError(f"line {number}: {line[:30]!r} is not letters and their points.")
        yield from values


def number_in(cell: str) -> float | None:
    """Spreadsheets write 2 as 2.0 or 2,0 too."""
    return float(cell.replace(",", ".").replace("−", "-")) if NUMBER.fullmatch(cell) else None


def _values_in(line: str, number: int) -> list[Value]:
    """The values of a line on which letters and points take turns: `A, E 1` or `A=1, B=3`."""
    tokens = _TOKEN.findall(re.sub(r"(?i)\b(points?|pts?|and)\b", "", line))
    runs = [list(run) for _, run in groupby(tokens, lambda token: number_in(token) is None)]
    if runs and number_in(runs[0][0]) is not None:  # The points come first.
        runs.reverse()
    values = []
    for letters, points in zip(runs[::2], [*runs[1::2], []], strict=False):
        are_tiles = all((len(it) < 3 and it.isalpha()) or it.lower() in BLANKS for it in letters)
        if len(points) != 1 or not are_tiles:
            return []
        values += [Value(number, letter, points[0]) for letter in letters]
    return values


def _has_several_a_line(lines: list[list[str]]) -> bool:
    """Unlike a letter in both cases, or a column that names the set, a line's letters differ."""
    has_several = any(len({_plain(letter) for letter in letters}) > 1 for letters in lines)
    firsts, lasts = {letters[0] for letters in lines}, {letters[-1] for letters in lines}
    return has_several and (len(lines) == 1 or 2 * min(len(firsts), len(lasts)) > len(lines))


def _column_values(lines: list[str]) -> Iterator[Value]:
    lines = [re.sub("[=:]", " ", line) for line in lines]
    _, header, rows = read_table(lines, _LETTER_LABEL, delimiters=DELIMITERS + " ")
    data = [row for row in rows if any(map(is_letter, row.cells)) and _numbers(row)]
    if not data:
        return
    typical = data[len(data) // 2]
    letters, *others = (column for column, cell in enumerate(typical.cells) if is_letter(cell))
    for column in others:
        new = {_plain(row.cell(column)) for row in data} - {_plain(r.cell(letters)) for r in data}
        if 2 * len(new - {""}) > len(data):
            raise ValueError(f"line {typical.number}: put one letter on each line.")

    def is_meant_as_data(row: TableRow) -> bool:
        """Even if it is wrong. What comes before the first such row is a title."""
        letter, is_alike = row.cell(letters), _numbers(row) == _numbers(typical)
        is_short = 0 < len(letter) <= 2 or letter.lower() in BLANKS
        return (is_short and _width(row) <= _width(typical)) or (is_alike and letter.isupper())

    start = next(n for n, row in enumerate(rows) if is_meant_as_data(row) or row in data[1:2])
    header = header or (rows[start - 1] if start else TableRow(0, []))
    rows = [row for row in rows[start:] if row.cells != header.cells]
    points = _points_column(header, rows, letters, typical)
    yield from (Value(row.number, row.cell(letters), row.cell(points)) for row in rows)


def _points_column(header: TableRow, rows: list[TableRow], letters: int, typical: TableRow) -> int:
    """Tell the points from columns of counts, row numbers and marks for vowels."""
    numbers, counts = _numbers(typical), header.columns_matching(_COUNT_LABEL)
    labelled = [column for column in header.columns_matching(_POINTS_LABEL) if column != letters]
    named = min(labelled, key=counts.__contains__, default=None)
    is_aligned = letters in header.columns_matching(_LETTER_LABEL)
    if _width(header) == _width(typical) or (_width(header) > _width(typical) and is_aligned):
        if named is not None:
            return named
        numbers = [column for column in numbers if column not in counts] or numbers

    first, last = ([number_in(row.cell(numbers[end])) for row in rows] for end in (0, -1))
    if len(numbers) > 1 and numbers[0] < letters and first[-1] in (len(rows) - 1, len(rows)):
        numbers = numbers[1:]  # The rows are numbered.
    if len(numbers) > 2 and share(mark in (0, 1, None) for mark in last) > 0.6:
        numbers = numbers[:-1]  # The vowels are marked.
    found = set(numbers) if len(numbers) == 1 else _cheapest(rows, letters, numbers, typical)
    if _width(header) < _width(typical) and named in numbers and found != {named}:
        cause = f"the header names {_width(header)} columns, but the rows have {_width(typical)}"
        raise ValueError(f"line {rows[0].number}: {cause}. {_NAME_THEM}")
    if len(found) != 1:
        cause = "more than one column could hold the points"
        raise ValueError(f"line {rows[0].number}: {cause}. {_NAME_THEM}")
    return found.pop()


def _cheapest(
    rows: list[TableRow], letters: int, numbers: list[int], typical: TableRow
) -> set[int]:
    """In every edition of the game, blanks, As and Es are more plentiful than valuable."""
    cheapest = set()
    for row in rows:
        # A blank may lack the letter's other case, and the mark for a vowel.
        cells = (
            row.cells[letters + 1 :] if _width(row) < _width(typical) else map(row.cell, numbers)
        )
        values = [value for value in map(number_in, cells) if value is not None]
        is_common = row.cell(letters).lower() in ("a", "e", "?", "blank")
        if is_common and len(values) == len(numbers) and values.count(min(values)) == 1:
            cheapest.add(numbers[values.index(min(values))])
    return cheapest


def _numbers(row: TableRow) -> list[int]:
    return row.columns_matching(NUMBER.pattern)


def _width(row: TableRow) -> int:
    return max((column + 1 for column, cell in enumerate(row.cells) if cell), default=0)


def _plain(letter: str) -> str:
    """The same for a letter in either case or width, and for both of Turkish's kinds of I."""
    return unicodedata.normalize("NFKC", letter).upper().replace("İ", "I")
