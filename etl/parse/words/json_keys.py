"""Decides what the keys of a JSON object are: words, groups, fields, or a server's error."""

import re
from typing import Any

from etl.parse.words.limits import AmbiguousError
from etl.parse.words.shapes import WORD_LABEL

_MOST_WRAPPER_KEYS = 12  # Few enough to be a wrapper or a message, rather than the words.
_MOST_PARTS = 3  # Of a wrapper that holds only lists and objects, such as `meta` and `data`.
_MOST_NOTES = 20  # On one word. A longer list is a list of words.

_LIST_LABEL = re.compile(rf"{WORD_LABEL}|data|dictionary|entries|items|list|results", re.I)
_ERROR_LABEL = re.compile(
    r"""
      (?: error | status | fault ) _?                        # Such as `errors` or `status_code`,
      (?: s | code | message | msg | description | string )?
    | code | details? | message | msg | reason | success     # or a label that stands alone.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BESIDE_AN_ERROR = re.compile(
    r"""
      data | instance | ok | path | time(?:stamp)? | title | trace | type  # A common field,
    | .* (?: id | url )                                # or one such as `request_id` or `help_url`.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def containers(value: dict[str, Any]) -> dict[str, Any]:
    """The members of an object that are arrays or objects themselves."""
    return {key: item for key, item in value.items() if isinstance(item, list | dict)}


def has_only_containers(value: dict[str, Any]) -> bool:
    return all(isinstance(item, list | dict) for item in value.values())


def is_grouped(value: dict[str, Any]) -> bool:
    """Whether an object holds its words in groups, by their first letter or their length.

    >>> is_grouped({"p": ["puck"], "r": ["rink"]}), is_grouped({"puck": ["noun"]})
    (True, False)
    """
    return has_only_containers(value) and all(len(key) == 1 or key.isdigit() for key in value)


def list_keys(value: dict[str, Any], column: str | None) -> list[str]:
    """The keys under which an object wraps lists of words. A server's error is refused.

    >>> list_keys({"version": 2, "words": ["puck"]}, None), list_keys({"puck": 4}, None)
    (['words'], [])
    """
    if len(value) > _MOST_WRAPPER_KEYS:
        return []
    inner = containers(value)
    named = [key for key in inner if is_chosen(key, column)]
    if not named and _could_be_a_wrapper(value):
        named = [key for key in inner if _LIST_LABEL.fullmatch(key)]
    if not any(inner[key] for key in named):
        _refuse_error_message(value)
    if named:
        return named
    if len(value) == 1 or _holds_only_word_lists(value) or _describes_its_lists(value):
        return list(inner)
    return [key for key in inner if len(inner[key]) > _MOST_NOTES]


def is_chosen(key: str, column: str | None) -> bool:
    """Whether --words-column names this key."""
    return key.lower() == (column or "").lower()


def word_key(record: dict[str, Any]) -> str:
    """The field of a record that holds its word: the one so labelled, or its only text.

    >>> word_key({"pos": "noun", "word": "puck"}), word_key({"ord": "hus", "n": 4})
    ('word', 'ord')
    """
    texts = {key: item for key, item in record.items() if isinstance(item, str)}
    for key in texts:
        if re.fullmatch(WORD_LABEL, key, re.I):
            return key
    _refuse_error_message(texts)
    if len(texts) != 1:
        raise AmbiguousError("it is unclear which field holds the word. Give --words-column")
    return next(iter(texts))


def _could_be_a_wrapper(value: dict[str, Any]) -> bool:
    """Whether a key such as `data` would be a label here, and not one word among others.

    >>> _could_be_a_wrapper({"version": 2, "data": ["puck"]})
    True
    >>> _could_be_a_wrapper({"data": ["n"], "deke": ["v"], "goal": ["n"], "puck": ["n"]})
    False
    """
    return len(value) <= _MOST_PARTS or not has_only_containers(value)


def _holds_only_word_lists(value: dict[str, Any]) -> bool:
    """Whether an object's arrays hold words. Notes on its keys would be fewer, or repeat.

    >>> _holds_only_word_lists({"easy": ["puck", "goal"], "hard": ["zamboni"]})
    True
    >>> _holds_only_word_lists({"puck": ["noun"], "skate": ["noun", "verb"]})
    False
    """
    if not has_only_containers(value):
        return False
    arrays = [item for item in value.values() if isinstance(item, list)]
    items = [str(item) for array in arrays for item in array[:_MOST_NOTES]]
    are_distinct = len(set(items)) == len(items)
    return are_distinct and len(items) > len(value) and all(map(str.isalpha, items))


def _describes_its_lists(value: dict[str, Any]) -> bool:
    """Whether arrays of words stand beside notes. Keys that are words have values of one kind.

    >>> _describes_its_lists({"description": "Common nouns", "nouns": ["apple", "table"]})
    True
    >>> _describes_its_lists({"puck": "a disc", "rink": "the ice", "skate": ["noun", "verb"]})
    False
    """
    inner = containers(value)
    words = [item for array in inner.values() if isinstance(array, list) for item in array]
    return len(inner) < len(value) <= len(words) and all(isinstance(word, str) for word in words)


def _refuse_error_message(value: dict[str, Any]) -> None:
    if _is_error_message(value):
        raise AmbiguousError("it is a server's error message in JSON")


def _is_error_message(value: dict[str, Any]) -> bool:
    """Whether at least half of an object's keys are those of an error, and are not counted words.

    >>> _is_error_message({"error": "Not Found", "path": "/words"})
    True
    >>> _is_error_message({"error": 12, "path": 7})
    False
    """
    are_counts = all(type(item) is int for item in value.values())  # True and False are not.
    if are_counts or not any(map(_ERROR_LABEL.fullmatch, value)):
        return False
    usual = [key for key in value if _ERROR_LABEL.fullmatch(key) or _BESIDE_AN_ERROR.fullmatch(key)]
    return len(usual) >= len(value) / 2
