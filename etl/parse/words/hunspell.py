"""Knows a Hunspell dictionary: a count, and then a stem on each line, with flags and fields."""

import re

from etl.parse.tables import share
from etl.parse.words.layouts import Layout

_FLAGGED_SHARE = 0.2  # Many stems take no affix, and so have no flags.

_COUNT = re.compile(r"[0-9]+\s*(#.*)?")
_STEM_WITH_FLAGS = re.compile(r"[^\s/]+/\S+")
_STEM_WITH_FIELD = re.compile(r"\S+[ \t](st|po|ph|al|is):\S")
_END_OF_STEM = re.compile(
    r"""
      /              # Flags,
    | \t             # a note,
    | [ ] [a-z]{2}:  # a field, such as `po:noun`,
    | [ ] \#         # or a comment.
    """,
    re.VERBOSE,
)


def _stem(line: str) -> list[str]:
    is_comment = line.startswith(("\t", "/"))
    return [] if is_comment else _END_OF_STEM.split(line)[:1]


HUNSPELL = Layout("a Hunspell dictionary, which holds only stems and no inflected forms", _stem)


def is_hunspell(top: list[str], sample: list[str], name: str) -> bool:
    """Whether a file shows more than one sign of being a Hunspell dictionary.

    >>> is_hunspell(["1", "puck/S"], ["puck/S"], "en.txt")
    True
    >>> is_hunspell(["puck"], ["puck"], "en.dic")
    False
    """
    has_fields = any(map(_STEM_WITH_FIELD.match, top + sample))
    has_flags = share(map(_STEM_WITH_FLAGS.fullmatch, sample)) >= _FLAGGED_SHARE
    is_named_so = re.search(r"\.dic\b", name, re.I) is not None
    signs = [starts_with_count(top), has_fields, has_flags or is_named_so]
    return signs.count(True) > 1


def starts_with_count(lines: list[str]) -> bool:
    """Whether the first line is a number alone.

    >>> starts_with_count(["2", "puck", "rink"]), starts_with_count(["2 puck"])
    (True, False)
    """
    return bool(lines) and _COUNT.fullmatch(lines[0]) is not None
