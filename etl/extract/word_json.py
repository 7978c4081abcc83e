"""Finds the entries of a word list that is JSON."""

import json
import re
from typing import Any

from etl.extract.word_layouts import WORD_LABELS, AmbiguousError

_LIST_LABELS = WORD_LABELS | {"data", "dictionary", "entries", "items", "list", "results"}
_ERROR_LABELS = {"code", "detail", "error", "errors", "message", "reason", "status", "success"}


def is_json(text: str) -> bool:
    """True unless an opening bracket belongs to a title, such as `[English]`."""
    return re.match(r'\s*(\{|\[\s*(["\[\]{]|\d+\s*[,\]]|\Z))', text) is not None


def entries_in_json(text: str) -> tuple[list[str], str]:
    """The entries, and a description of the layout."""
    try:
        entries, layout = _entries(_parse(text))
    except (ValueError, RecursionError) as error:
        raise AmbiguousError(f"its JSON is cut short or malformed ({error})") from None
    return [" ".join(entry.split()) if isinstance(entry, str) else "?" for entry in entries], layout


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return [json.loads(line) for line in text.split("\n") if line.strip()]


def _entries(value: Any) -> tuple[list[Any], str]:
    if isinstance(value, dict):
        return _object_entries(value)
    if value and all(isinstance(item, dict) for item in value):
        key = _word_key(value[0])
        return [item.get(key) for item in value], f"a JSON array of objects, by {key!r}"
    if value and all(isinstance(item, list) for item in value):
        texts = [[cell for cell in item if isinstance(cell, str)] for item in value]
        if sum(len(row) > 1 and row[1].isalpha() for row in texts) * 2 > len(texts):
            raise AmbiguousError("its inner arrays hold several words each. Give a flat array")
        return [row[0] if row else None for row in texts], "a JSON array of rows"
    return value, "a JSON array"


def _object_entries(value: dict[str, Any]) -> tuple[list[Any], str]:
    inner = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    if value.keys() <= _ERROR_LABELS and not all(type(item) is int for item in value.values()):
        raise AmbiguousError("it is a server's error message in JSON")
    if inner == value and all(len(key) == 1 or key.isdigit() for key in value):
        groups = (_entries(group)[0] for group in inner.values())
        return [entry for group in groups for entry in group], "JSON arrays by letter or length"
    if len(value) <= 12:  # Few enough keys to be a wrapper, rather than the words themselves.
        has_metadata = inner != value or len(value) <= 3
        named = [key for key in inner if key.lower() in _LIST_LABELS and has_metadata]
        wrapped = named or [key for key in inner if len(inner[key]) > 20 or len(value) == 1]
        if len(wrapped) > 1:
            raise AmbiguousError(f"it holds several lists ({', '.join(wrapped)}). Keep one")
        if wrapped:
            entries, layout = _entries(inner[wrapped[0]])
            return entries, f"{layout} under {wrapped[0]!r}"
    if all(key.isdigit() for key in value):
        return list(value.values()), "the values of a JSON object"
    return list(value), "the keys of a JSON object"


def _word_key(record: dict[str, Any]) -> str:
    texts = [key for key, value in record.items() if isinstance(value, str)]
    keys = [key for key in texts if key.lower() in WORD_LABELS][:1] or texts
    if len(keys) != 1:
        raise AmbiguousError('it is unclear which field holds the word. Name it "word"')
    return keys[0]
