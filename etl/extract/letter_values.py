"""Reads tile values: a built-in set's name, or a file of lines, CSV or either form of JSON."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from etl.errors import NotFoundError, SettingError, SourceError
from etl.extract.files import read_file, text_of
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import tile_for

FILE_LIMIT = 64_000
POINTS_LIMIT = 10_000

_FORMS = 'Write `A 1` lines, CSV, JSON {"A": 1} or JSON {"1": ["A", "E"]}.'
_NOT_LETTERS = {"", "?", "*", "_", "-", "blank", "blanks", "(blank)", "joker", "space", "total"}
_POINTS_LABEL = re.compile(r"point|value|score|pts|worth|wert|punkt|valeur", re.I)
_COUNT_LABEL = re.compile(r"count|quantity|qty|number|amount|freq|distrib|tiles|anzahl", re.I)
_NUMBER = re.compile(r"[-+−]?[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?")


class _Value(NamedTuple):
    line: int
    letter: str
    points: str


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_letter_values(setting: str) -> tuple[str, dict[str, int]]:
    """A name to remember the values by, and the points of each tile."""
    if setting.lower() in TILE_SETS:
        return setting.lower(), TILE_SETS[setting.lower()]
    path = Path(setting).expanduser().absolute()
    try:
        text = text_of(read_file(path, FILE_LIMIT), str(path), FILE_LIMIT)
        is_json = text.lstrip().startswith(("{", "["))
        return str(path), _points(_json_values(text) if is_json else _table_values(text))
    except NotFoundError:
        raise SettingError(
            f"{setting!r} is neither a file nor a tile set. The sets are {', '.join(TILE_SETS)}."
        ) from None
    except SourceError as error:
        raise SettingError(str(error)) from None
    except (ValueError, RecursionError, csv.Error) as error:
        raise SettingError(f"{path}, {error}") from None


def _points(values: Iterable[_Value]) -> dict[str, int]:
    points: dict[str, int] = {}
    lines: dict[str, int] = {}
    for line, letter, text in values:
        if letter.strip().lower() in _NOT_LETTERS:
            if letter.strip() or not text.strip("0") or text == "None":
                continue
            raise ValueError(f"line {line}: {text} points are given to no letter.")
        tile = tile_for(letter.strip())
        if len(tile) != 1 or not tile.isalpha():
            raise ValueError(f"line {line}: {letter[:20]!r} is not a single letter.")
        value = _whole(text.strip())
        if value is None:
            raise ValueError(
                f"line {line}: {tile} is worth {text[:20]!r}, but points cannot be negative or "
                f"fractional. Give a whole number from 0 to {POINTS_LIMIT}."
            )
        if points.setdefault(tile, value) != value:
            raise ValueError(
                f"line {line}: {tile} is worth {value} here, "
                f"but {points[tile]} on line {lines[tile]}. Keep one."
            )
        lines.setdefault(tile, line)
    if not points:
        raise ValueError(f"line 1: no letter has a value. {_FORMS}")
    return points


def _whole(text: str) -> int | None:
    """Spreadsheets write 2 as 2.0 or 2,0 too. But 2.000 could be two or two thousand."""
    if not _NUMBER.fullmatch(text) or re.search("[.,][0-9]{3}$", text):
        return None
    number = float(text.replace(",", ".").replace("−", "-"))
    return int(number) if number.is_integer() and 0 <= number <= POINTS_LIMIT else None


def _json_values(text: str) -> Iterator[_Value]:
    try:
        # Objects become tuples of pairs, because a dict would hide a repeated key.
        pairs = json.loads(text, object_pairs_hook=tuple)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: the JSON is malformed ({error.msg}).") from None
    if not isinstance(pairs, tuple):
        raise ValueError(f"line 1: the JSON is not an object. {_FORMS}")
    strings = re.finditer(r'"(?:[^"\\]|\\.)*"', text)

    def line_of(string: Any) -> int:
        """The parser keeps no positions, but strings come up here in the order of the file."""
        found = next((found for found in strings if json.loads(found[0]) == string), None)
        return text.count("\n", 0, found.start() if found else 0) + 1

    for key, value in pairs:
        line = line_of(key)
        if not _NUMBER.fullmatch(key.strip()):
            yield _Value(line, key, str(value))
        elif isinstance(value, str):
            yield from (_Value(line, letter, key) for letter in re.sub(r"[\s,]", "", value))
        elif isinstance(value, list) and all(isinstance(letter, str) for letter in value):
            yield from (_Value(line_of(letter), letter, key) for letter in value)
        else:
            raise ValueError(f"line {line}: {key} points are not given a list of letters.")


def _table_values(text: str) -> Iterator[_Value]:
    tables = (_rows(text, delimiter) for delimiter in ("\t", ";", ",", "|", " "))
    rows = max(tables, key=lambda rows: sum(map(_is_data, rows)))
    data = list(filter(_is_data, rows))
    if not data:
        return
    typical = data[len(data) // 2].cells
    letters = next(column for column, cell in enumerate(typical) if _is_letter(cell))
    numbers = [column for column, cell in enumerate(typical) if _NUMBER.fullmatch(cell)]

    def is_meant_as_data(row: _Row) -> bool:
        """Even if it is wrong. What comes before the first such row is a title or a header."""
        letter = _cell(row, letters)
        is_short = 0 < len(letter) <= 2 or letter.lower() in _NOT_LETTERS - {""}
        return is_short and len(row.cells) <= max(len(row.cells) for row in data)

    start = next(n for n, row in enumerate(rows) if is_meant_as_data(row) or row in data[1:2])
    header, rows = rows[start - 1].cells if start else [], rows[start:]
    points = _points_column(header, rows, letters, numbers)
    for row in rows:
        if row.cells != header:
            yield _Value(row.line, _cell(row, letters), _cell(row, points))


def _rows(text: str, delimiter: str) -> list[_Row]:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        line = re.sub(r'^[\s"]*(#(?![,;\t])|//).*|\s(#|//)\s.*|^sep=.$', "", line)
        if delimiter == " ":
            cells = re.sub("[=:]", " ", line).split()
        else:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        if any(cells := [cell.strip().strip("\"'“”") for cell in cells]):
            rows.append(_Row(number, cells))
    return rows


def _points_column(header: list[str], rows: list[_Row], letters: int, numbers: list[int]) -> int:
    """Tell the points from a column of counts or of row numbers."""
    counts = {column for column, label in enumerate(header) if _COUNT_LABEL.search(label)}
    named = [n for n, label in enumerate(header) if _POINTS_LABEL.search(label) and n != letters]
    if named and len(header) == len(rows[0].cells):
        return min(named, key=counts.__contains__)
    numbers = [column for column in numbers if column not in counts] or numbers
    if len(numbers) > 1 and numbers[0] < letters:
        numbered = [_cell(row, numbers[0]) for row in rows]
        if any(numbered == [str(n + first) for n in range(len(rows))] for first in (0, 1)):
            numbers = numbers[1:]
    if len(numbers) == 1:
        return numbers[0]
    # In every edition of the game, blanks, As and Es are more plentiful than valuable.
    cheapest = set()
    for row in rows:
        cells = {column: _cell(row, column) for column in numbers}
        is_cheap = _cell(row, letters).lower() in ("a", "e", "?", "blank")
        if is_cheap and all(map(str.isdecimal, cells.values())):
            least = min(map(int, cells.values()))
            cheapest |= {column for column in numbers if int(cells[column]) == least}
    if len(cheapest) != 1:
        raise ValueError(
            f"line {rows[0].line}: more than one column could hold the points. "
            "Add a header such as `letter,points,count`."
        )
    return cheapest.pop()


def _cell(row: _Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _is_letter(cell: str) -> bool:
    return cell.isalpha() and len(cell) == 1


def _is_data(row: _Row) -> bool:
    return any(map(_is_letter, row.cells)) and any(map(_NUMBER.fullmatch, row.cells))
