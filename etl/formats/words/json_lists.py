"""Finds the entries of a word list that is JSON."""

import json
import re
from typing import Any

from etl.formats.tables import TableRow, share
from etl.formats.words.layouts import WORD_LABEL
from etl.formats.words.limits import AmbiguousError, limit_size

_LIST_LABEL = re.compile(rf"{WORD_LABEL}|data|dictionary|entries|items|list|results", re.I)
_ERROR_LABEL = r"(error|status|fault)_?(s|code|message|msg|description|string)?|code|details?"
_ERROR_LABEL += "|message|msg|reason|success"
_BESIDE_AN_ERROR = r"data|instance|ok|path|time(stamp)?|title|trace|type|.*(id|url)"
_FEW_KEYS = 12  # Few enough to be a wrapper or a message, rather than the words themselves.


def is_json(text: str) -> bool:
    """True unless an opening bracket belongs to a title, such as `[English]`."""
    return re.match(r'\s*(\{|\[\s*(["\[\]{]|\d+\s*[,\]]|\Z))', text) is not None


def entries_in_json(text: str, column: str | None) -> tuple[list[str], str]:
    """The entries, and a description of the layout."""
    limit_size(pieces=sum(map(text.count, ",:[{")))
    is_json_lines = re.search(r"[]}] *\n\s*[{[]", text)
    try:
        value = [*map(json.loads, re.findall(r"\S.*", text))] if is_json_lines else json.loads(text)
        entries, layout = _entries(value, column)
    except (ValueError, RecursionError) as error:
        raise AmbiguousError(f"its JSON is cut short or malformed ({error})") from None
    texts = (entry if isinstance(entry, str) else "?" for entry in entries)
    return [text if text.isalpha() else text.strip().replace("\n", " ") for text in texts], layout


def _entries(value: Any, column: str | None) -> tuple[list[Any], str]:
    if isinstance(value, dict):
        return _object_entries(value, column)
    if value and all(isinstance(item, dict) for item in value):
        keys = list(value[0])
        key = keys[_field(keys, column)] if column else _word_key(value[0])
        return [item.get(key) for item in value], f"a JSON array of objects, by {key!r}"
    if not value or not all(isinstance(item, list) for item in value):
        return value, "a JSON array"
    if column:
        index = _field(value[0], column)
        rows = [row[index : index + 1] for row in value[0 if column.isdecimal() else 1 :]]
    else:
        rows = [[cell for cell in row if isinstance(cell, str)] for row in value]
    if share(len(row) > 1 and row[1].isalpha() for row in rows) > 0.5:
        raise AmbiguousError("its inner arrays hold several words each. Give --words-column")
    return [row[0] if row else None for row in rows], "a JSON array of rows"


def _object_entries(value: dict[str, Any], column: str | None) -> tuple[list[Any], str]:
    inner = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    if inner == value and all(len(key) == 1 or key.isdigit() for key in value):
        groups = (_entries(group, column)[0] for group in inner.values())
        return [entry for group in groups for entry in group], "JSON arrays by letter or length"
    if len(value) <= _FEW_KEYS:
        has_metadata = inner != value or len(value) <= 3
        chosen = [key for key in inner if key.lower() == (column or "").lower()]
        named = chosen or [key for key in inner if _LIST_LABEL.fullmatch(key) and has_metadata]
        if not any(inner[key] for key in named):
            _refuse_error_message(value)
        items = [str(item) for it in inner.values() if isinstance(it, list) for item in it[:20]]
        are_lists = all(map(str.isalpha, items)) and len(set(items)) == len(items) > len(value)
        is_all = (are_lists and inner == value) or len(value) == 1
        lists = named or [key for key in inner if is_all or len(inner[key]) > 20]
        if len(lists) > 1:
            raise AmbiguousError(f"it holds several lists: {', '.join(lists)}. Give --words-column")
        if lists:
            entries, layout = _entries(inner[lists[0]], None if chosen else column)
            others = "".join(f", without {key!r}" for key in inner if key != lists[0])
            return entries, f"{layout} under {lists[0]!r}{others}"
    if (column and inner == value) or all(key.isdigit() for key in value):
        return _entries(list(value.values()), column)[0], "the values of a JSON object"
    return list(value), "the keys of a JSON object"


def _refuse_error_message(value: dict[str, Any]) -> None:
    """A list of words with their counts may hold the word `error` too."""
    keys, are_counts = TableRow(0, list(value)), all(type(item) is int for item in value.values())
    usual = keys.columns_matching(f"{_ERROR_LABEL}|{_BESIDE_AN_ERROR}")
    if keys.columns_matching(_ERROR_LABEL) and 2 * len(usual) >= len(value) and not are_counts:
        raise AmbiguousError("it is a server's error message in JSON")


def _word_key(record: dict[str, Any]) -> str:
    texts = {key: value for key, value in record.items() if isinstance(value, str)}
    if labelled := [key for key in texts if re.fullmatch(WORD_LABEL, key, re.I)]:
        return labelled[0]
    _refuse_error_message(texts)
    if len(texts) != 1:
        raise AmbiguousError("it is unclear which field holds the word. Give --words-column")
    return next(iter(texts))


def _field(fields: list[Any], column: str) -> int:
    names = list(map(str, fields))
    for index, name in enumerate(names):
        if column.lower() in (name.lower(), str(index + 1)):
            return index
    raise AmbiguousError(f"--words-column {column} is none of its fields: {', '.join(names[:12])}")
