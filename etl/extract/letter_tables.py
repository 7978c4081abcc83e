"""Finds each letter's points in lines or a table, beside any counts, cases and marks for vowels."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

BLANKS = {"?", "*", "_", "-", "blank", "blanks", "(blank)", "joker", "space"}
NOT_LETTERS = {"", "total", *BLANKS}
NUMBER = re.compile(r"[-+−]?(?:[0-9]++(?:[.,][0-9]++)?|[.,][0-9]++)(?:[eE][-+]?[0-9]++)?")

_POINTS_LABEL = re.compile(r"point|value|score|pts|worth|wert|punkt|valeur", re.I)
_COUNT_LABEL = re.compile(r"count|quantity|qty|number|amount|freq|distrib|tiles|anzahl", re.I)
_COMMENT = re.compile(r'^[\s"]*+(#(?![,;\t])|//).*|\s(#|//)\s.*|^sep=.$')
_POINTS_WORD = re.compile(r"\b(points?|pts?|and)\b", re.I)
_WIDEST = 50  # Columns.


class Value(NamedTuple):
    line: int
    letter: str
    points: str


class _Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def table_values(text: str) -> Iterator[Value]:
    lines = [_COMMENT.sub("", line) for line in unicodedata.normalize("NFC", text).split("\n")]
    return _grouped_values(lines) if _has_groups(lines) else _column_values(lines)


def number_in(cell: str) -> float | None:
    """Spreadsheets write 2 as 2.0 or 2,0 too."""
    return float(cell.replace(",", ".").replace("−", "-")) if NUMBER.fullmatch(cell) else None


def _group(line: str) -> tuple[list[str], str] | None:
    """The letters and the points of a line such as `A, E, I 1` or `1 point: A E I`."""
    parts = re.findall(r"[-−]?[0-9]+(?:[.,][0-9]+)?|[^\s,;:=|\"'–-]+", _POINTS_WORD.sub("", line))
    for points, letters in ((parts[-1:], parts[:-1]), (parts[:1], parts[1:])):
        are_tiles = all(
            (len(part) < 3 and part.isalpha()) or part.lower() in BLANKS for part in letters
        )
        if letters and are_tiles and NUMBER.fullmatch(points[0]):
            return letters, points[0]
    return None


def _has_groups(lines: list[str]) -> bool:
    """Unlike a letter in both cases, or a column that names the set, a group's letters differ."""
    groups = [letters for letters, _ in filter(None, map(_group, lines))]
    several = [letters for letters in groups if len({letter.upper() for letter in letters}) > 1]
    ends = [{letters[end] for letters in groups} for end in (0, -1)]
    is_column = len(groups) > 1 and min(map(len, ends)) * 2 <= len(groups)
    is_turkish = all({letter.upper() for letter in letters} <= {"I", "İ"} for letters in several)
    return bool(several) and not is_column and not is_turkish


def _grouped_values(lines: list[str]) -> Iterator[Value]:
    has_begun = False
    for number, line in enumerate(lines, 1):
        if group := _group(line):
            has_begun = True
            yield from (Value(number, letter, group[1]) for letter in group[0])
        elif line.strip(' \t,;"') and (has_begun or re.match(r"\W*(\w\W|\d)", line)):
            raise ValueError(f"line {number}: {line[:30]!r} is not letters and their points.")


def _column_values(lines: list[str]) -> Iterator[Value]:
    tables = (_split(lines, delimiter) for delimiter in ("\t", ";", ",", "|", " "))
    rows = max(tables, key=lambda rows: (sum(map(_is_data, rows)), sum(map(_has_number, rows))))
    if not (data := list(filter(_is_data, rows))):
        # With no number anywhere, the first value is still what is wrong.
        yield from (Value(row.number, *row.cells) for row in _split(lines, ",") if _is_pair(row))
        return
    typical = data[len(data) // 2].cells
    if len(typical) > _WIDEST:
        raise ValueError(f"line {data[0].number}: there are more than {_WIDEST} columns.")
    letters = next(column for column, cell in enumerate(typical) if _is_letter(cell))
    numbers = [column for column, cell in enumerate(typical) if NUMBER.fullmatch(cell)]
    widest = max(len(row.cells) for row in data)

    def is_meant_as_data(row: _Line) -> bool:
        """Even if it is wrong. What comes before the first such row is a title or a header."""
        letter = row.cell(letters)
        is_short = 0 < len(letter) <= 2 or letter.lower() in NOT_LETTERS - {""}
        has_numbers = len(row.cells) == len(typical) and NUMBER.fullmatch(row.cell(numbers[0]))
        return (is_short and len(row.cells) <= widest) or bool(has_numbers and letter.isupper())

    start = next(n for n, row in enumerate(rows) if is_meant_as_data(row) or row in data[1:2])
    header, rows = rows[start - 1].cells if start else [], rows[start:]
    points = _points_column(header, rows, letters, numbers, len(typical))
    for row in rows:
        if row.cells != header:
            yield Value(row.number, row.cell(letters), row.cell(points))


def _split(lines: list[str], delimiter: str) -> list[_Line]:
    rows = []
    for number, line in enumerate(lines, 1):
        if delimiter == " ":
            cells = re.sub("[=:]", " ", line).split()
        else:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        cells = [cell.strip().strip("\"'“”") for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(_Line(number, cells))
    return rows


def _points_column(
    header: list[str], rows: list[_Line], letters: int, numbers: list[int], width: int
) -> int:
    """Tell the points from columns of counts, row numbers and marks for vowels."""
    counts = {column for column, label in enumerate(header) if _COUNT_LABEL.search(label)}
    labelled = [n for n, label in enumerate(header) if _POINTS_LABEL.search(label) and n != letters]
    named = min(labelled, key=counts.__contains__, default=None)
    if len(header) == width or (len(header) > width and _is_label(header[letters])):
        if named is not None:
            return named
        numbers = [column for column in numbers if column not in counts] or numbers

    tiles = [row for row in rows if _is_letter(row.cell(letters))]
    if len(numbers) > 1 and numbers[0] < letters and _are_row_numbers(rows, numbers[0]):
        numbers = numbers[1:]
    if len(numbers) > 2 and {number_in(row.cell(numbers[-1])) for row in tiles} <= {0, 1}:
        numbers = numbers[:-1]
    found = set(numbers) if len(numbers) == 1 else _cheapest(rows, letters, numbers, width)

    advice = "Add a header that names every column, such as `letter,count,points,vowel`."
    if len(header) < width and named in numbers and found != {named}:
        raise ValueError(
            f"line {rows[0].number}: the header names {len(header)} columns, but the rows have "
            f"{width}. {advice}"
        )
    if len(found) != 1:
        raise ValueError(
            f"line {rows[0].number}: more than one column could hold the points. {advice}"
        )
    return found.pop()


def _cheapest(rows: list[_Line], letters: int, numbers: list[int], width: int) -> set[int]:
    """In every edition of the game, blanks, As and Es are more plentiful than valuable."""
    cheapest = set()
    for row in rows:
        if row.cell(letters).lower() not in ("a", "e", "?", "blank"):
            continue
        cells = [row.cell(column) for column in numbers]
        if len(row.cells) < width:  # A blank may lack the letter's other case, and the vowel mark.
            cells = row.cells[letters + 1 :]
        values = [value for value in map(number_in, cells) if value is not None]
        if len(values) == len(numbers) and values.count(min(values)) == 1:
            cheapest.add(numbers[values.index(min(values))])
    return cheapest


def _are_row_numbers(rows: list[_Line], column: int) -> bool:
    cells = [row.cell(column) for row in rows]
    return any(cells == [str(n + first) for n in range(len(rows))] for first in (0, 1))


def _is_label(cell: str) -> bool:
    return cell.lower() in ("letter", "letters", "tile")


def _is_letter(cell: str) -> bool:
    return cell.isalpha() and len(cell) == 1


def _is_pair(row: _Line) -> bool:
    return len(row.cells) == 2 and _is_letter(row.cells[0])


def _is_data(row: _Line) -> bool:
    return any(map(_is_letter, row.cells)) and _has_number(row)


def _has_number(row: _Line) -> bool:
    return any(map(NUMBER.fullmatch, row.cells))
