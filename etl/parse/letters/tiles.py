"""Checks the letters and points that a file gives, whatever its form."""

import re
from collections.abc import Iterable

from etl.parse.letters.tokens import Value, number_in
from etl.scoring.tiles import tile_for

POINTS_LIMIT = 10_000

_NO_LETTERS = {"?", "*", "_", "-", "blank", "blanks", "(blank)", "joker", "space", "total"}
_DOUBLE_TILE = re.compile(
    r"""  [\[|]? [^\W\d_] [·.'’]? [^\W\d_] [\]|]?  # CH, L·L or C'H, in brackets or not.
        | [1-9]                                    # Some programs stand a digit in for one.
    """,
    re.VERBOSE,
)
_TURKISH_CAPITALS = {"ı": "I", "i": "İ"}


def is_double_tile(text: str) -> bool:
    """Whether the text is one tile of two letters, such as CH."""
    return _DOUBLE_TILE.fullmatch(tile_for(text)) is not None


def is_no_letter(text: str) -> bool:
    """Whether the text stands for the blank tile or a total, where a letter would be."""
    return text.lower() in _NO_LETTERS


def points_by_tile(values: Iterable[Value]) -> dict[str, int]:
    """The points of each tile. A wrong or conflicting value is a `ValueError`."""
    values = sorted(values)
    is_turkish = any(value.letter == "ı" for value in values)
    capitals = _TURKISH_CAPITALS if is_turkish else {}
    points: dict[str, int] = {}
    first_lines: dict[str, int] = {}
    for line, letter, text in values:
        if not letter and text and number_in(text) != 0:
            raise ValueError(f"line {line}: {text[:20]} points are given to no letter. Add it.")
        if not letter or is_no_letter(letter):
            continue
        tile = capitals.get(letter) or tile_for(letter)
        if len(tile) != 1 or not tile.isalpha():
            raise ValueError(
                f"line {line}: {letter[:20]!r} is not a single letter. Put commas between "
                "letters, and begin a note with #."
            )
        value = _whole_number(text, f"line {line}: {tile}")
        if points.setdefault(tile, value) != value:
            raise ValueError(
                f"line {line}: {tile} is worth {value} here, "
                f"but {points[tile]} on line {first_lines[tile]}. Keep one."
            )
        first_lines.setdefault(tile, line)
    return points


def _whole_number(text: str, subject: str) -> int:
    number = number_in(text)
    worth = f"is worth {text[:20]!r}"
    if not text:
        problem = "has no value"
    elif number is None:
        problem = f"{worth}, which is not a number"
    elif re.search("[.,][0-9]{3}$", text):
        problem = f"{worth}, which could be units or thousands"
    elif number > POINTS_LIMIT:
        problem = f"{worth}, but points cannot be that large"
    elif number < 0 or not number.is_integer():
        problem = f"{worth}, but points cannot be negative or fractional"
    else:
        return int(number)
    raise ValueError(f"{subject} {problem}. Give a whole number from 0 to {POINTS_LIMIT}.")
