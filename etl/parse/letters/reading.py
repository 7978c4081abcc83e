"""From the bytes of a letter-values file to the points of each tile."""

from dataclasses import dataclass

from etl.core.errors import SourceError
from etl.parse.letters.json_values import FORMS, is_json, values_in_json
from etl.parse.letters.lines import values_in_lines
from etl.parse.letters.tiles import is_double_tile, points_by_tile
from etl.parse.packing import unpack
from etl.parse.text import decode, refuse_markup

LETTER_VALUES_LIMIT = 64_000  # In bytes.


@dataclass(frozen=True)
class LetterValues:
    points: dict[str, int]
    double_tiles: list[str]  # Such as CH. They are left out.
    encoding: str


def parse_letter_values(data: bytes, name: str) -> LetterValues:
    text, encoding = decode(unpack(data, name, LETTER_VALUES_LIMIT), name)
    refuse_markup(text, name)
    try:
        values = list(values_in_json(text) if is_json(text) else values_in_lines(text))
        points = points_by_tile(value for value in values if not is_double_tile(value.letter))
    except (ValueError, RecursionError) as error:
        raise SourceError(f"{name}, {error}") from None
    if not points:
        raise SourceError(f"{name}, line 1: no letter has a value. {FORMS}")
    double_tiles = dict.fromkeys(value.letter for value in values if is_double_tile(value.letter))
    return LetterValues(points, list(double_tiles), encoding)
