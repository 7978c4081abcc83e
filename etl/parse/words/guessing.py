"""Decides, once for a whole file, where in a line the word is."""

import re

from etl.parse.tables import DELIMITERS, most, share
from etl.parse.words.delimited_lines import delimited_layout, word_column
from etl.parse.words.layouts import COUNTED, PLAIN, Layout, column_layout
from etl.parse.words.limits import AmbiguousError
from etl.parse.words.shapes import is_word
from etl.parse.words.spaced_lines import has_definition, spaced_layout, word_stands_out

_BEFORE_NOTES = (" - ", " – ", " — ", ":", "=", "/", " #", " (")
_COMMON_SHARE = 0.2  # What one line in five has is part of the layout, and not an oddity.
_ALPHAGRAM_SHARE = 0.8  # Not all, since some words are their own alphagrams.


def decide_layout(sample: list[str]) -> Layout:
    """The layout of a file, from lines that are typical of it.

    >>> decide_layout(["1. puck", "2. rink"]).description
    'words with a number'
    """
    if not sample:
        return PLAIN
    if share(map(_has_alphagram_first, sample)) > _ALPHAGRAM_SHARE:
        raise _refusal(sample, "begin with alphagrams, not with the words")

    layout: Layout | None
    layout, delimiter = _layout_with_most_words(sample)
    if _needs_splitting_at_spaces(layout.entries(sample)):
        layout = spaced_layout(sample)
        if layout is None:
            raise _refusal(sample, "could be prose, phrases or definitions")
    elif delimiter and delimiter in DELIMITERS:
        layout = delimited_layout(sample, delimiter, layout)
        if layout is None:
            raise _refusal(sample, "have more than one column that could hold the words")
    return layout


def _layout_with_most_words(sample: list[str]) -> tuple[Layout, str | None]:
    """The best layout with one entry to a line, and its delimiter. The simplest wins a tie."""
    candidates: dict[Layout, str | None] = {PLAIN: None, COUNTED: None}
    for delimiter in (*DELIMITERS, *_BEFORE_NOTES):
        if _could_delimit(delimiter, sample):
            candidates[column_layout(delimiter, word_column(sample, delimiter))] = delimiter
    best = max(candidates, key=lambda layout: layout.share_of_words(sample))
    return best, candidates[best]


def _could_delimit(delimiter: str, sample: list[str]) -> bool:
    """Whether a sign is common enough to be a delimiter. A tab is never anything else.

    >>> _could_delimit(":", ["puck: a disc", "rink"]), _could_delimit(",", ["puck", "rink"])
    (True, False)
    """
    if delimiter == ":" and _colons_end_headings(sample):
        return False
    return delimiter == "\t" or share(delimiter in line for line in sample) >= _COMMON_SHARE


def _colons_end_headings(sample: list[str]) -> bool:
    """Whether most lines are bare words, and nothing ever follows a colon.

    >>> _colons_end_headings(["Gear:", "Puck", "Net"])
    True
    >>> _colons_end_headings(["Deke: a feint", "Puck", "Net"])
    False
    """
    return most(map(is_word, sample)) and all(line.endswith(":") for line in sample if ":" in line)


def _needs_splitting_at_spaces(entries: list[str]) -> bool:
    """Whether the entries with spaces in them are more than the odd phrase.

    >>> _needs_splitting_at_spaces(["puck", "hat trick", "power play", "rink"])
    False
    >>> _needs_splitting_at_spaces(["PUCK", "DEKE a feint", "RINK the ice", "NET"])
    True
    """
    if most(" " in entry for entry in entries):
        return True
    spaced = [entry for entry in entries if " " in entry]
    if len(spaced) <= 1:
        return False
    if len(spaced) / len(entries) >= _COMMON_SHARE:
        return most(map(has_definition, spaced))
    # A few phrases, such as `out of bounds`, may read like definitions. Only case tells them apart.
    return most(map(word_stands_out, spaced))


def _has_alphagram_first(line: str) -> bool:
    """Whether a line has a word's letters in another order before the word, as in a study list.

    >>> _has_alphagram_first("CKPU PUCK"), _has_alphagram_first("PUCK PUCK")
    (True, False)
    """
    match re.findall(r"[^\W\d_]+", line):
        case [first, second, *_]:
            return first != second and sorted(first) == sorted(second)
    return False


def _refusal(sample: list[str], doubt: str) -> AmbiguousError:
    return AmbiguousError(
        f"lines such as {sample[0][:60]!r} {doubt}. Say where the words are with "
        "--words-column, or take every one with --words-pattern '\\w+'"
    )
