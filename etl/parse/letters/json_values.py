"""Reads letter values from JSON, either by letter or by points."""

import json
import re
from collections.abc import Iterator

from etl.parse.letters.tokens import Value, number_in

FORMS = 'Write `A 1` lines, CSV, JSON {"A": 1} or JSON {"1": ["A", "E"]}.'

_START = re.compile(
    r"""  (?: \s++ | (?: // | \# ) [^\n]*+ | /\* .*? \*/ )*+  # Comments, to be refused later.
          ( \{ | \[ \s* [\[\]{"\d] )                          # Not the bracket of `[English]`.
    """,
    re.VERBOSE | re.DOTALL,
)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def values_in_json(text: str) -> Iterator[Value]:
    strings = _STRING.finditer(text)

    def line_of(string: str) -> int:
        """The parser keeps no positions, but strings come up here in the order of the file."""
        found = next((found for found in strings if json.loads(found[0]) == string), None)
        return text.count("\n", 0, found.start() if found else 0) + 1

    for key, value in _pairs(text):
        line = line_of(key)
        key = key.strip()
        if number_in(key) is None:
            yield Value(line, key, "" if value is None else str(value).strip())
        elif isinstance(value, str):
            yield from (Value(line, letter, key) for letter in re.sub(r"[\s,]", "", value))
        elif isinstance(value, list) and all(isinstance(letter, str) for letter in value):
            yield from (Value(line_of(letter), letter.strip(), key) for letter in value)
        else:
            raise ValueError(f"line {line}: {key[:20]} points are not given a list of letters.")


def _pairs(text: str) -> tuple[tuple[str, object], ...]:
    """The object's keys and values, as pairs, because a dict would hide a repeated key."""
    try:
        pairs = json.loads(text, object_pairs_hook=tuple)
    except json.JSONDecodeError as error:
        is_comment = text.startswith(("//", "/*", "#"), error.pos)
        cause = "has a comment, which it may not" if is_comment else f"is malformed ({error.msg})"
        raise ValueError(f"line {error.lineno}: the JSON {cause}.") from None
    if not isinstance(pairs, tuple):
        raise ValueError(f"line 1: the JSON is not an object. {FORMS}")
    return pairs
