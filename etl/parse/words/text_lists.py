"""Finds the entries of a word list that is text, below any comments, title, licence or header."""

import re

from etl.parse.tables import cells, most
from etl.parse.words.guessing import decide_layout
from etl.parse.words.headers import read_table, read_table_with_label
from etl.parse.words.hunspell import refuse_hunspell
from etl.parse.words.layouts import Layout, column_layout
from etl.parse.words.limits import LINE_LIMIT, AmbiguousError, limit_lengths, limit_size
from etl.parse.words.lines import (
    could_hold_a_word,
    split_lines,
    take_out_comments,
    top_lines,
    typical_lines,
)
from etl.parse.words.shapes import WORD_LABEL
from etl.parse.words.titles import first_entry_index

_NOTE_LENGTH = 30  # Notes are kept only to be counted, and for one to be shown.


def entries_in_text(
    text: str, name: str, column: str | None
) -> tuple[list[str], str, dict[str, list[str]]]:
    """The entries, a description of the layout, and by reason, the text that is left out."""
    lines = split_lines(text)
    comments = take_out_comments(lines)
    start, layout = _find_words(lines, name, column)
    left_out = {"comments": comments, "above the words": list(filter(None, lines[:start]))}
    lines = list(filter(None, lines[start:]))

    if layout.separator:
        limit_size(pieces=text.count(layout.separator))
    elif layout.split:
        limit_lengths(lines, LINE_LIMIT, "a line")
    entries = layout.entries(lines)

    takes_part_of_each_line = layout.split and not layout.separator
    if takes_part_of_each_line:
        left_out["notes beside the words"] = _notes(lines, entries)
    return entries, layout.description, left_out


def _find_words(lines: list[str], name: str, column: str | None) -> tuple[int, Layout]:
    """The index of the first line that holds an entry, and the layout from there on."""
    top = top_lines(lines)
    if column and not column.isdecimal():
        return _named_column(top, column)

    delimiter, header, _ = read_table(top)
    sample = typical_lines(lines[header.number :] if header else lines)
    if not column:
        refuse_hunspell(top, sample, name)
    labelled_columns = header.columns_matching(WORD_LABEL) if header else []
    if column:
        layout = _numbered_column(sample, delimiter, int(column))
    elif labelled_columns:
        layout = column_layout(delimiter, labelled_columns[0])
    else:
        layout = decide_layout(sample)

    if header:
        return header.number, layout
    return first_entry_index(top, layout, sample, name), layout


def _named_column(top: list[str], column: str) -> tuple[int, Layout]:
    """Where the words start, and their layout, when --words-column gives a header's label."""
    label = re.escape(column)
    delimiter, header, _ = read_table_with_label(top, label)
    if header and (columns := header.columns_matching(label)):
        return header.number, column_layout(delimiter, columns[0])
    raise AmbiguousError(f"no header has --words-column {column!r}")


def _numbered_column(sample: list[str], delimiter: str, number: int) -> Layout:
    """The layout when --words-column gives a number. Spaces delimit if nothing else does."""
    if not _splits_as_far_as(number, sample, delimiter):
        delimiter = " "
    layout = column_layout(delimiter, number - 1)
    if sample and not any(layout.entries(sample)):
        raise AmbiguousError(f"lines like {sample[0][:60]!r} have no --words-column {number}")
    return layout


def _splits_as_far_as(number: int, sample: list[str], delimiter: str) -> bool:
    """Whether a delimiter splits most lines, and into at least this number of cells.

    >>> _splits_as_far_as(2, ["1,puck"], ","), _splits_as_far_as(1, ["puck 1"], ",")
    (True, False)
    """
    widths = [len(cells(line, delimiter)) for line in sample]
    return most(width > 1 and width >= number for width in widths)


def _notes(lines: list[str], entries: list[str]) -> list[str]:
    """What stands beside each line's entry, if there could be a word in it."""
    notes = []
    for line, entry in zip(lines, entries, strict=True):
        rest = line.replace(entry, "", 1)
        if could_hold_a_word(rest):
            notes.append(rest.strip(' \t,;|:"')[:_NOTE_LENGTH])
    return notes
