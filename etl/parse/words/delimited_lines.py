"""Decides whether lines with a delimiter hold one column of words, or a word in every cell."""

from collections.abc import Sequence
from itertools import chain

from etl.parse.tables import cells, is_figure, most, share
from etl.parse.words.layouts import Layout, grid_layout
from etl.parse.words.shapes import is_ascending, is_index, is_word

_PARTS_OF_SPEECH = {"n", "v", "adj", "adv", "noun", "verb", "adjective", "adverb"}
_WORDS_SHARE = 0.8  # A column of words may have the odd phrase.
_CASE_GAP = 0.5  # Between two columns' shares of upper case, if case sets the words apart.
_FEWEST_IN_A_ROW = 3  # Two cells may be a word and a note.
_MOST_TEXT_COLUMNS = 4  # In a word with its notes. Wider rows are rows of words.


def word_column(sample: list[str], delimiter: str) -> int:
    r"""The first column of text. Between tabs, a definition may come before it.

    >>> word_column(["1,puck,noun"], ","), word_column(["a rubber disc\tPUCK"], "\t")
    (1, 1)
    """
    rows = [cells(line, delimiter) for line in sample]
    columns = list(zip(*rows, strict=False))
    text_columns = [index for index, column in enumerate(columns) if _holds_text(column)]
    if delimiter == "\t":
        for index in text_columns:
            if most(map(is_word, columns[index])):
                return index
    return text_columns[0] if text_columns else 0


def delimited_layout(sample: list[str], delimiter: str, one_column: Layout) -> Layout | None:
    """Choose between one column and every cell, or give None if either could be meant."""
    rows = [list(filter(_is_text, cells(line, delimiter))) for line in sample]
    if _is_one_row_below_a_title(rows):
        rows = rows[-1:]
    firsts = [row[0] for row in rows if row]
    seconds = [row[1] for row in rows if len(row) > 1]
    if not _are_both_words(firsts, seconds) or _are_tags(seconds):
        return one_column
    if _is_set_apart_by_capitals(firsts, seconds):
        return one_column
    if _is_grid(rows):
        return grid_layout(delimiter)
    if _is_glossary(firsts, seconds, delimiter) or _is_sorted_by_first(firsts, seconds, delimiter):
        return one_column
    return None


def _is_text(cell: str) -> bool:
    return bool(cell) and not is_figure(cell)


def _holds_text(column: Sequence[str]) -> bool:
    """Whether most of a column's cells are text, and neither empty nor figures.

    >>> _holds_text(["puck", "rink", ""]), _holds_text(["12", "7", "n/a"])
    (True, False)
    """
    return most(map(_is_text, column))


def _is_one_row_below_a_title(rows: list[list[str]]) -> bool:
    """Whether the last row is a list of words, and each row above it is one cell that is no word.

    >>> _is_one_row_below_a_title([["My words"], ["rink", "puck", "deke"]])
    True
    >>> _is_one_row_below_a_title([["net"], ["rink", "puck", "deke"]])
    False
    """
    *above, last = rows
    are_titles = all(len(row) == 1 and not is_word(row[0]) for row in above)
    return are_titles and len(last) >= _FEWEST_IN_A_ROW


def _are_both_words(firsts: list[str], seconds: list[str]) -> bool:
    """Whether each of two columns could be the words.

    >>> _are_both_words(["puck"], ["palet"]), _are_both_words(["puck"], ["a rubber disc"])
    (True, False)
    """
    return most(map(is_word, firsts)) and share(map(is_word, seconds)) >= _WORDS_SHARE


def _are_tags(column: list[str]) -> bool:
    """Whether a column sorts the words into kinds: it repeats itself, or names parts of speech.

    >>> _are_tags(["gear", "gear"]), _are_tags(["noun", "verb"]), _are_tags(["puck", "rink"])
    (True, True, False)
    """
    distinct = set(column)
    return len(distinct) <= len(column) / 2 or distinct <= _PARTS_OF_SPEECH


def _is_set_apart_by_capitals(firsts: list[str], seconds: list[str]) -> bool:
    """Whether the first column is in upper case, and the second is not.

    >>> _is_set_apart_by_capitals(["PUCK", "RINK"], ["disc", "ice"])
    True
    """
    return share(map(str.isupper, firsts)) - share(map(str.isupper, seconds)) >= _CASE_GAP


def _is_grid(rows: list[list[str]]) -> bool:
    """Whether every cell is a word: there is one row, or the rows are wide, or in order across.

    >>> _is_grid([["deke", "goal"], ["net", "puck"]]), _is_grid([["dog", "chien"], ["cat", "chat"]])
    (True, False)
    """
    are_wide = most(len(row) > _MOST_TEXT_COLUMNS for row in rows)
    return len(rows) == 1 or are_wide or is_ascending(list(chain.from_iterable(rows)))


def _is_glossary(firsts: list[str], seconds: list[str], delimiter: str) -> bool:
    r"""Whether words in lower case each have a tab and a capitalised definition after them.

    >>> _is_glossary(["puck", "deke"], ["Disc", "Feint"], "\t")
    True
    """
    return delimiter == "\t" and "".join(firsts).islower() and all(map(str.istitle, seconds))


def _is_sorted_by_first(firsts: list[str], seconds: list[str], delimiter: str) -> bool:
    """Whether the rows are sorted by their first column, and are no grid that is sorted downwards.

    >>> firsts = ["ant", "bee", "cat", "dog", "elk"]
    >>> _is_sorted_by_first(firsts, ["ameise", "biene", "katze", "hund", "elch"], ",")
    True
    >>> _is_sorted_by_first(firsts, ["fox", "gnu", "hen", "owl", "yak"], ",")
    False
    """
    second_goes_on_from_first = seconds[0] >= firsts[-1]
    if not is_index(firsts) or second_goes_on_from_first:
        return False
    # With both in order, either could be the words. A tab says that the second is a definition.
    return delimiter == "\t" or not is_ascending(seconds)
