"""From the bytes of a letter-values file to the points of each tile."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from etl.core.errors import SourceError
from etl.formats.letters.tables import BLANKS, NUMBER, Value, number_in, table_values
from etl.formats.packing import unpack
from etl.formats.text import decode, refuse_markup
from etl.scoring.tiles import tile_for

LETTER_VALUES_LIMIT = 64_000
POINTS_LIMIT = 10_000

_FORMS = 'Write `A 1` lines, CSV, JSON {"A": 1} or JSON {"1": ["A", "E"]}.'
_JSON_START = re.compile(r'(?:\s++|(?://|#)[^\n]*+|/\*.*?\*/)*+(\{|\[\s*[\[\]{"\d])', re.S)
# Such as CH, L·L and C'H, which some programs put in brackets or stand a digit in for.
_DOUBLE_TILE = re.compile(r"[\[|]?[^\W\d_][·.'’]?[^\W\d_][\]|]?|[1-9]")
_TURKISH = {"ı": "I", "i": "İ"}


@dataclass(frozen=True)
class LetterValues:
    points: dict[str, int]
    double_tiles: list[str]  # Such as CH. They are left out.
    encoding: str


def parse_letter_values(data: bytes, name: str) -> LetterValues:
    text, encoding = decode(unpack(data, name, LETTER_VALUES_LIMIT), name)
    refuse_markup(text, name)
    try:
        values = list(_json_values(text) if _JSON_START.match(text) else table_values(text))
        doubles = [value for value in values if _DOUBLE_TILE.fullmatch(tile_for(value.letter))]
        points = _points(sorted(set(values) - set(doubles)))
    except (ValueError, RecursionError) as error:
        raise SourceError(f"{name}, {error}") from None
    return LetterValues(points, list(dict.fromkeys(value.letter for value in doubles)), encoding)


def _points(values: list[Value]) -> dict[str, int]:
    points: dict[str, int] = {}
    lines: dict[str, int] = {}
    in_capitals = _TURKISH if any(value.letter == "ı" for value in values) else {}
    for line, letter, text in values:
        if letter.lower() in ("", "total", *BLANKS):
            if letter or not text.strip("0"):
                continue
            raise ValueError(f"line {line}: {text[:20]} points are given to no letter.")
        tile = in_capitals.get(letter) or tile_for(letter)
        if len(tile) != 1 or not tile.isalpha():
            raise ValueError(f"line {line}: {letter[:20]!r} is not a single letter.")
        value = _whole(text, f"line {line}: {tile}")
        if points.setdefault(tile, value) != value:
            raise ValueError(
                f"line {line}: {tile} is worth {value} here, "
                f"but {points[tile]} on line {lines[tile]}. Keep one."
            )
        lines.setdefault(tile, line)
    if not points:
        raise ValueError(f"line 1: no letter has a value. {_FORMS}")
    return points


def _whole(text: str, subject: str) -> int:
    number, worth = number_in(text), f"is worth {text[:20]!r}"
    if number is None:
        problem = f"{worth}, which is not a number" if text else "has no value"
    elif re.search("[.,][0-9]{3}$", text):
        problem = f"{worth}, which could be units or thousands"
    elif number > POINTS_LIMIT:
        problem = f"{worth}, but points cannot be that large"
    elif number < 0 or not number.is_integer():
        problem = f"{worth}, but points cannot be negative or fractional"
    else:
        return int(number)
    raise ValueError(f"{subject} {problem}. Give a whole number from 0 to {POINTS_LIMIT}.")


def _json_values(text: str) -> Iterator[Value]:
    try:
        # Objects become tuples of pairs, because a dict would hide a repeated key.
        pairs = json.loads(text, object_pairs_hook=tuple)
    except json.JSONDecodeError as error:
        is_comment = text.startswith(("//", "/*", "#"), error.pos)
        cause = "has a comment, which it may not" if is_comment else f"is malformed ({error.msg})"
        raise ValueError(f"line {error.lineno}: the JSON {cause}.") from None
    if not isinstance(pairs, tuple):
        raise ValueError(f"line 1: the JSON is not an object. {_FORMS}")
    strings = re.finditer(r'"(?:[^"\\]|\\.)*+"', text)

    def line_of(string: Any) -> int:
        """The parser keeps no positions, but strings come up here in the order of the file."""
        found = next((found for found in strings if json.loads(found[0]) == string), None)
        return text.count("\n", 0, found.start() if found else 0) + 1

    for key, value in pairs:
        line, key = line_of(key), key.strip()
        if not NUMBER.fullmatch(key):
            yield Value(line, key, "" if value is None else str(value).strip())
        elif isinstance(value, str):
            yield from (Value(line, letter, key) for letter in re.sub(r"[\s,]", "", value))
        elif isinstance(value, list) and all(isinstance(letter, str) for letter in value):
            yield from (Value(line_of(letter), letter.strip(), key) for letter in value)
        else:
            raise ValueError(f"line {line}: {key[:20]} points are not given a list of letters.")
