"""Decides whether lines with spaces in them are words with definitions, or rows of words."""

import re

from etl.parse.tables import most, share, unquoted
from etl.parse.words.layouts import DEFINED, Layout, grid_layout
from etl.parse.words.shapes import is_ascending, is_index, is_word, without_numbers

_LONGEST_SORTED_PHRASE = 3  # So few words may be in order by chance, as in `a hat trick`.
_MOST_SPACES_IN_A_PHRASE = 3  # As in `too many men penalty`.
_HEADWORDS_SHARE = 0.8  # Of lines that start with a word. A title or a total may not.
_DISTINCT_SHARE = 0.95  # Of headwords. A word with two meanings may have two lines.
_GLOSSES_SHARE = 0.8  # Of lines with several words after the first, in a sorted dictionary.
_DEFINITIONS_SHARE = 0.3  # Of lines that read like definitions. Many have no telltale word.

_SIGN_OF_A_SENTENCE = re.compile(
    r"""
      \b (?: an? | the | of | to | or | in | for | with | that | see ) \b  # A linking word,
    | [(\[<{.,;:]                                                          # or punctuation.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def spaced_layout(sample: list[str]) -> Layout | None:
    """Choose between the first word and every word, or give None if it may be prose or phrases."""
    grid = grid_layout(" ")
    words = grid.entries(sample)
    if _are_sorted_words(words):
        return grid
    if _starts_with_headwords(sample) and _goes_on_with_definitions(sample):
        return DEFINED
    if _are_too_long_for_phrases(sample) and _are_bare_words(words):
        return grid
    return None


def word_stands_out(line: str) -> bool:
    """Whether a line is an upper-case word, and then text that is not.

    >>> word_stands_out("PUCK disc"), word_stands_out("HAT TRICK")
    (True, False)
    """
    word, *rest = without_numbers(line)
    return unquoted(word).isupper() and any(part != part.upper() for part in rest)


def has_definition(line: str) -> bool:
    """Whether what follows a line's first word reads like a definition.

    >>> has_definition("puck a rubber disc"), has_definition("power play goal")
    (True, False)
    """
    _, *rest = without_numbers(line)
    is_sentence = len(rest) > 1 and _SIGN_OF_A_SENTENCE.search(" ".join(rest)) is not None
    return is_sentence or word_stands_out(line)


def _are_sorted_words(words: list[str]) -> bool:
    """Whether these are all words, in order, and too many to be a phrase.

    >>> _are_sorted_words(["deke", "goal", "net", "puck"]), _are_sorted_words(["hat", "trick"])
    (True, False)
    """
    return len(words) > _LONGEST_SORTED_PHRASE and all(map(is_word, words)) and is_ascending(words)


def _starts_with_headwords(sample: list[str]) -> bool:
    """Whether the lines start as a dictionary's do. Prose starts with a few words, in no order.

    >>> _starts_with_headwords(["rink the ice", "puck a disc"])
    True
    >>> _starts_with_headwords(["The puck is on", "the ice"])
    False
    """
    if DEFINED.share_of_words(sample) < _HEADWORDS_SHARE:
        return False
    firsts = DEFINED.entries(sample)
    if is_index(firsts) or all(map(str.isupper, firsts)):
        return True
    are_distinct = len(set(firsts)) >= _DISTINCT_SHARE * len(firsts)
    return are_distinct and all(map(str.islower, firsts))


def _goes_on_with_definitions(sample: list[str]) -> bool:
    """Whether enough lines have a definition after their first word.

    >>> _goes_on_with_definitions(["rink the ice", "puck a disc"])
    True
    >>> _goes_on_with_definitions(["aa ab ad", "qi to za"])
    False
    """
    spaced = [line for line in sample if " " in line]
    have_glosses = share(line.count(" ") > 1 for line in spaced) > _GLOSSES_SHARE
    if have_glosses and is_index(DEFINED.entries(sample)):
        return True
    defined = sum(map(has_definition, spaced))
    if defined == len(spaced):
        return True
    # One line among several may hold `to` or `in` by chance.
    return defined > 1 and defined >= _DEFINITIONS_SHARE * len(spaced)


def _are_too_long_for_phrases(sample: list[str]) -> bool:
    """Whether most lines have more words than a phrase does.

    >>> _are_too_long_for_phrases(["zoo ant owl cat emu"]), _are_too_long_for_phrases(["hat trick"])
    (True, False)
    """
    return most(line.count(" ") > _MOST_SPACES_IN_A_PHRASE for line in sample)


def _are_bare_words(words: list[str]) -> bool:
    """Whether these are all words, with nothing that would make a sentence of them.

    >>> _are_bare_words(["rink", "puck", "net"]), _are_bare_words(["shoot", "the", "puck"])
    (True, False)
    """
    return all(map(is_word, words)) and not _SIGN_OF_A_SENTENCE.search(" ".join(words))
