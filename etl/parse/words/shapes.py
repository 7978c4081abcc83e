"""What words look like, alone and in a list. The guesses at a layout are built on these."""

import re
from itertools import pairwise

from etl.parse.tables import share

WORD_LABEL = "entry|headword|lemma|mot|term|word|wordlist|words|wort"
MARKS = "%!#+$"  # What tournament lists and 12dicts put after a word.

_IN_ORDER_SHARE = 0.9  # Not all, since lists are sorted under many collations.
_MOST_IN_ORDER_BY_CHANCE = 4  # Five words fall into order once in 120 times.

_WORD = re.compile(
    rf"""
    [^\W\d_]                                # A letter,
    (?: [^\W\d_] | [-'’.\u0300-\u036f] )*+  # then letters, accents, and punctuation as in `it's`,
    [{MARKS}]*                              # then any marks.
    """,
    re.VERBOSE,
)
_NUMBER_OR_BULLET = re.compile(
    r"""
      [-+#(]? \d [\d.,'e%+-]* [.):]?  # A count, a share or a rank: `1,200`, `2e-5` or `(3)`,
    | [-*•]                           # or a bullet.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_word(entry: str) -> bool:
    """Whether an entry is shaped like a word, though it may not be legal.

    >>> is_word("o'clock"), is_word("QI#"), is_word("hat trick")
    (True, True, False)
    """
    return _WORD.fullmatch(entry) is not None


def is_ascending(words: list[str]) -> bool:
    """Whether words are in alphabetical order, or nearly.

    >>> is_ascending(["goal", "Puck", "rink"]), is_ascending(["puck", "goal", "rink"])
    (True, False)
    """
    in_order = (word.lower() <= following.lower() for word, following in pairwise(words))
    return share(in_order) >= _IN_ORDER_SHARE


def is_index(words: list[str]) -> bool:
    """Whether too many words are in order for it to be chance, as a dictionary's headwords are.

    >>> is_index(["deke", "goal", "net", "puck", "rink"]), is_index(["goal", "puck"])
    (True, False)
    """
    return len(set(words)) > _MOST_IN_ORDER_BY_CHANCE and is_ascending(words)


def without_numbers(line: str) -> list[str]:
    """The parts of a line between its spaces, less numbers and bullets. There is always one.

    >>> without_numbers("1. hat trick 4"), without_numbers("12")
    (['hat', 'trick'], [''])
    """
    return [part for part in line.split() if not _NUMBER_OR_BULLET.fullmatch(part)] or [""]
