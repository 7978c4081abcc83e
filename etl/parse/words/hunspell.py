"""Refuses a Hunspell dictionary: a count, and then a stem on each line, with flags and fields."""

import re

from etl.parse.tables import share
from etl.parse.words.limits import AmbiguousError

_FLAGGED_SHARE = 0.2  # Many stems take no affix, and so have no flags.

_COUNT = re.compile(r"[0-9]+\s*(#.*)?")
_STEM_WITH_FLAGS = re.compile(r"[^\s/]+/\S+")
_STEM_WITH_FIELD = re.compile(r"\S+[ \t](st|po|ph|al|is):\S")
# A stem is followed by its flags, a note, a field such as `po:noun`, a comment or nothing.
_STEMS = r"^([^/\s]+)(/|\t| [a-z]{2}:| #|\s*$)"


def refuse_hunspell(top: list[str], sample: list[str], name: str) -> None:
    if _is_hunspell(top, sample, name):
        raise AmbiguousError(
            "it is a Hunspell dictionary, which holds only stems, so CATS would not be legal. "
            f"Give a list of every form, or take the stems with --words-pattern '{_STEMS}'"
        )


def _is_hunspell(top: list[str], sample: list[str], name: str) -> bool:
    """Whether a file shows more than one sign of being a Hunspell dictionary.

    >>> _is_hunspell(["1", "puck/S"], ["puck/S"], "en.txt")
    True
    >>> _is_hunspell(["puck"], ["puck"], "en.dic")
    False
    """
    has_fields = any(map(_STEM_WITH_FIELD.match, top + sample))
    has_flags = share(map(_STEM_WITH_FLAGS.fullmatch, sample)) >= _FLAGGED_SHARE
    is_named_so = re.search(r"\.dic\b", name, re.I) is not None
    starts_with_count = bool(top) and _COUNT.fullmatch(top[0]) is not None
    return [starts_with_count, has_fields, has_flags or is_named_so].count(True) > 1
