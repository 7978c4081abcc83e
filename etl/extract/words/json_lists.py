"""Finds the entries of a word list that is JSON."""

import json
import re
from typing import Any

from etl.extract.words import limits
from etl.extract.words.layouts import WORD_LABELS, AmbiguousError

_LIST_LABELS = WORD_LABELS | {"data", "dictionary", "entries", "items", "list", "results"}
_ERROR_LABELS = re.compile(
    r"(error|status|fault)_?(s|code|message|msg|description|string)?"
    r"|code|details?|message|msg|reason|success",
    re.I,
)
_BESIDE_AN_ERROR = re.compile(
    r"data|instance|ok|path|time(stamp)?|title|trace|type|.*(id|url)", re.I
)
_FEW_KEYS = 12  # Few enough to be a wrapper or a message, rather than the words themselves.
_AN_ERROR = "it is a server's error message in JSON"


def is_json(text: str) -> bool:
    """True unless an opening bracket belongs to a title, such as `[English]`."""
    return re.match(r'\s*(\{|\[\s*(["\[\]{]|\d+\s*[,\]]|\Z))', text) is not None


def entries_in_json(text: str, column: str | None) -> tuple[list[str], str]:
    """The entries, and a description of the layout."""
    limits.check_pieces(sum(map(text.count, ",:[{")))
    try:
        entries, layout = _entries(_parse(text), column)
    except (ValueError, RecursionError) as error:
        raise AmbiguousError(f"its JSON is cut short or malformed ({error})") from None
    limits.check_count(len(entries))
    texts = (entry if isinstance(entry, str) else "?" for entry in entries)
    return [text if text.isalpha() else text.strip().replace("\n", " ") for text in texts], layout


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return [json.loads(line) for line in text.split("\n") if line.strip()]


def _entries(value: Any, column: str | None) -> tuple[list[Any], str]:
    if isinstance(value, dict):
        return _object_entries(value, column)
    if value and all(isinstance(item, dict) for item in value):
        key = _named_key(value[0], column) if column else _word_key(value[0])
        return [item.get(key) for item in value], f"a JSON array of objects, by {key!r}"
    if value and all(isinstance(item, list) for item in value):
        return _row_entries(value, column), "a JSON array of rows"
    return value, "a JSON array"


def _row_entries(rows: list[list[Any]], column: str | None) -> list[Any]:
    if column:
        is_named = not column.isdecimal()
        index = (
            list(map(str, rows[0])).index(_named_key(rows[0], column))
            if is_named
            else int(column) - 1
        )
        return [row[index] if index < len(row) else None for row in rows[is_named:]]
    texts = [[cell for cell in row if isinstance(cell, str)] for row in rows]
    if sum(len(row) > 1 and row[1].isalpha() for row in texts) * 2 > len(texts):
        raise AmbiguousError(
            "its inner arrays hold several words each. Give a flat array, or --words-column"
        )
    return [row[0] if row else None for row in texts]


def _object_entries(value: dict[str, Any], column: str | None) -> tuple[list[Any], str]:
    inner = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    if inner == value and all(len(key) == 1 or key.isdigit() for key in value):
        groups = (_entries(group, column)[0] for group in inner.values())
        return [entry for group in groups for entry in group], "JSON arrays by letter or length"
    if len(value) <= _FEW_KEYS:
        has_metadata = inner != value or len(value) <= 3
        chosen = [key for key in inner if key.lower() == (column or "").lower()]
        named = chosen or [key for key in inner if key.lower() in _LIST_LABELS and has_metadata]
        if not any(inner[key] for key in named) and _is_error(value):
            raise AmbiguousError(_AN_ERROR)
        wrapped = named or [key for key in inner if len(inner[key]) > 20 or len(value) == 1]
        if len(wrapped) > 1:
            raise AmbiguousError(
                f"it holds several lists ({', '.join(wrapped)}). Name one with --words-column"
            )
        if wrapped:
            entries, layout = _entries(inner[wrapped[0]], None if chosen else column)
            return entries, f"{layout} under {wrapped[0]!r}"
    if column and inner == value:
        return _entries(list(value.values()), column)
    if all(key.isdigit() for key in value):
        return list(value.values()), "the values of a JSON object"
    return list(value), "the keys of a JSON object"


def _is_error(value: dict[str, Any]) -> bool:
    """A list of words with their counts may hold `error` too."""
    errors = sum(bool(_ERROR_LABELS.fullmatch(key)) for key in value)
    usual = errors + sum(bool(_BESIDE_AN_ERROR.fullmatch(key)) for key in value)
    are_counts = all(type(item) is int for item in value.values())
    return errors > 0 and 2 * usual >= len(value) and not are_counts


def _word_key(record: dict[str, Any]) -> str:
    texts = [key for key, value in record.items() if isinstance(value, str)]
    if labelled := [key for key in texts if key.lower() in WORD_LABELS]:
        return labelled[0]
    if any(map(_ERROR_LABELS.fullmatch, texts)) and _is_error(record):
        raise AmbiguousError(_AN_ERROR)
    if len(texts) != 1:
        raise AmbiguousError(
            "it is unclear which field holds the word. Name it with --words-column"
        )
    return texts[0]


def _named_key(record: dict[str, Any] | list[Any], column: str) -> str:
    keys = list(map(str, record))
    for number, key in enumerate(keys, 1):
        if column.lower() in (key.lower(), str(number)):
            return key
    raise AmbiguousError(f"--words-column {column} is none of its fields: {', '.join(keys[:12])}")
