"""Finds the entries of a word list that is JSON."""

import json
import re
from typing import Any

from etl.parse.tables import most
from etl.parse.words import json_keys
from etl.parse.words.limits import AmbiguousError, limit_size

_FIELDS_SHOWN = 12
_NOT_TEXT = "?"  # Stands for a number or a null, which is then counted as not all letters.

_OPENING = re.compile(
    r"""
    \s*
    (?: \{                    # An object,
      | \[ \s*                # or an array that goes on with
        (?: ["\[\]{]          # a string or a bracket,
          | \d+ \s* [,\]]     # a number,
          | \Z                # or nothing, because it is cut short.
        )
    )
    """,
    re.VERBOSE,
)
_COMMENTS_ABOVE_AN_OBJECT = re.compile(
    r"""
    \A (?: \s*+ // .*+ )++             # Lines of comment,
    (?= \s*+ \{ \s*+ "[^"]*+" \s*+ : )  # above a first key. An array there is read as source code.
    """,
    re.VERBOSE,
)
_BETWEEN_JSON_LINES = re.compile(r"[]}] *\n\s*[{[]")


def is_json(text: str) -> bool:
    """Whether text opens as JSON does, and not with a title in brackets.

    >>> is_json('["puck"]'), is_json("[English]")
    (True, False)
    """
    return bool(_OPENING.match(text) or _COMMENTS_ABOVE_AN_OBJECT.match(text))


def entries_in_json(text: str, column: str | None) -> tuple[list[str], str]:
    """The entries, and a description of the layout."""
    limit_size(pieces=sum(map(text.count, ",:[{")))
    try:
        entries, layout = _entries(_parse(text), column)
    except (ValueError, RecursionError) as error:
        raise AmbiguousError(f"its JSON is cut short or malformed ({error})") from None
    return list(map(_as_text, entries)), layout


def _parse(text: str) -> Any:
    """The value of JSON, or an array of the values of JSON Lines."""
    text = _COMMENTS_ABOVE_AN_OBJECT.sub(_line_breaks, text)
    if _BETWEEN_JSON_LINES.search(text):
        return [json.loads(line) for line in re.findall(r"\S.*", text)]
    return json.loads(text)


def _line_breaks(comments: re.Match[str]) -> str:
    """All that is kept of comments, so that an error's line number is still right."""
    return "\n" * comments[0].count("\n")


def _as_text(entry: Any) -> str:
    return entry.strip().replace("\n", " ") if isinstance(entry, str) else _NOT_TEXT


def _entries(value: Any, column: str | None) -> tuple[list[Any], str]:
    if isinstance(value, dict):
        return _object_entries(value, column)
    if value and all(isinstance(item, dict) for item in value):
        return _record_entries(value, column)
    if value and all(isinstance(item, list) for item in value):
        return _row_entries(value, column), "a JSON array of rows"
    return value, "a JSON array"


def _record_entries(records: list[dict[str, Any]], column: str | None) -> tuple[list[Any], str]:
    keys = list(records[0])
    key = keys[_field_index(keys, column)] if column else json_keys.word_key(records[0])
    return [record.get(key) for record in records], f"a JSON array of objects, by {key!r}"


def _row_entries(rows: list[list[Any]], column: str | None) -> list[Any]:
    """Each row's cell in the given column, or else its first text."""
    if column:
        index = _field_index(rows[0], column)
        data = rows if column.isdecimal() else rows[1:]  # A column's name is in a header.
        return [row[index] if index < len(row) else None for row in data]
    texts = [[cell for cell in row if isinstance(cell, str)] for row in rows]
    if most(map(_has_a_second_word, texts)):
        raise AmbiguousError("its inner arrays hold several words each. Give --words-column")
    return [row[0] if row else None for row in texts]


def _has_a_second_word(row: list[str]) -> bool:
    """Whether a row's second text could be the word as well as its first.

    >>> _has_a_second_word(["cat", "chat"]), _has_a_second_word(["cat", "a pet"])
    (True, False)
    """
    return len(row) > 1 and row[1].isalpha()


def _object_entries(value: dict[str, Any], column: str | None) -> tuple[list[Any], str]:
    if json_keys.is_grouped(value):
        entries = []
        for group in value.values():
            group_entries, _ = _entries(group, column)
            entries += group_entries
        return entries, "JSON arrays by letter or length"

    lists = json_keys.list_keys(value, column)
    if len(lists) > 1:
        raise AmbiguousError(f"it holds several lists: {', '.join(lists)}. Give --words-column")
    if lists:
        return _wrapped_entries(value, lists[0], column)

    if _has_words_in_its_values(value, column):
        entries, _ = _entries(list(value.values()), column)
        return entries, "the values of a JSON object"
    return list(value), "the keys of a JSON object"


def _wrapped_entries(value: dict[str, Any], key: str, column: str | None) -> tuple[list[Any], str]:
    """The entries under one key, and a description that names the lists that are left out."""
    inner_column = None if json_keys.is_chosen(key, column) else column
    entries, layout = _entries(value[key], inner_column)
    left_out = [f", without {other!r}" for other in json_keys.containers(value) if other != key]
    return entries, f"{layout} under {key!r}{''.join(left_out)}"


def _has_words_in_its_values(value: dict[str, Any], column: str | None) -> bool:
    """Whether an object's keys are only numbers, or --words-column picks a field of its values.

    >>> _has_words_in_its_values({"1": "puck"}, None), _has_words_in_its_values({"puck": 1}, None)
    (True, False)
    """
    if column and json_keys.has_only_containers(value):
        return True
    return all(key.isdigit() for key in value)


def _field_index(fields: list[Any], column: str) -> int:
    """The index of the field that --words-column gives, by its name or its number."""
    names = list(map(str, fields))
    for index, name in enumerate(names):
        if column.lower() in (name.lower(), str(index + 1)):
            return index
    shown = ", ".join(names[:_FIELDS_SHOWN])
    raise AmbiguousError(f"--words-column {column} is none of its fields: {shown}")
