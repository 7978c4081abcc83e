"""Judges the first lines of a word list: where a title, a licence or a header ends.

A real word is never given up on looks alone: it must also break the list's case or its order.
"""

import re
from itertools import groupby

from etl.extract.words.layouts import (
    DEFINED,
    DELIMITERS,
    MARKS,
    WORD_LABELS,
    AmbiguousError,
    Layout,
    cells,
    column_layout,
    is_ascending,
    is_word,
    unquoted,
)

_LICENCE = re.compile(r"copyright|©|licen[cs]e|permission|warrant|redistribut|public domain", re.I)
_TITLE = re.compile(r"\bwords?\b|wordlist|dictionary|lexicon|edition|version|http|\d{4}", re.I)
_TITLE_WORDS = WORD_LABELS | {"csw", "dictionary", "licence", "license", "nwl", "sowpods", "twl"}
_OTHER_LABELS = re.compile(r"count|def|freq|id$|index|length|meaning|points|pos$|rank|score", re.I)
_MOST_TITLES = 3  # Lines above a header that may look like words.


def header(lines: list[str]) -> tuple[int, Layout] | None:
    """Where the rows start, and their layout, if a header above them names the column of words."""
    for number, line in enumerate(lines):
        for delimiter in filter(line.__contains__, DELIMITERS):
            labels = _labels(line, delimiter)
            label = next((label for label in labels if label in WORD_LABELS), None)
            others = [other for other in labels if other and other != label]
            if not label or not others or len(labels) > 30:
                continue
            if not all(re.fullmatch(r"[^\W\d][\w#()/%-]*( \S+){0,2}", other) for other in others):
                continue
            layout = column_layout(delimiter, labels.index(label))
            if _is_among_rows(lines[:number], layout, delimiter, others):
                return None
            is_first_of_many = not any(lines[:number]) and any(lines[number + 1 :])
            if is_first_of_many or any(map(_OTHER_LABELS.match, others)):
                return number + 1, layout
    return None


def named_header(lines: list[str], name: str) -> tuple[int, Layout]:
    """As `header`, for the label that the user gives."""
    for delimiters in (DELIMITERS, " "):  # A title may hold the label as one of its words.
        for number, line in enumerate(lines):
            for delimiter in delimiters:
                labels = _labels(line, delimiter)
                has_columns = len(labels) > 1 or delimiter == " "
                if name.lower() in labels and has_columns:
                    return number + 1, column_layout(delimiter, labels.index(name.lower()))
    first = next(filter(None, lines), "")[:60]
    raise AmbiguousError(f"no header has --words-column {name!r}. Its first line is {first!r}")


def start(
    lines: list[str], layout: Layout, sample: list[str], is_table: bool, is_whole: bool = False
) -> int:
    """The number of the first line that holds an entry. `is_whole` says that no lines follow."""
    judge = _Judge(layout, sample)
    runs = blocks(lines)
    while len(runs) > 1 and judge.is_preamble(runs[0][1], runs[1][1]):
        del runs[0]
    numbered = [(first + n, line) for first, block in runs for n, line in enumerate(block)]
    for index, (number, line) in enumerate(numbered):
        if judge.is_prose(line):
            continue
        is_header = is_table and judge.is_label(line)
        below = [line for _, line in numbered[index + 1 : index + 21]]
        is_named = judge.is_label(line) or _LICENCE.search(line) or _TITLE.search(line)
        if not is_header and not (is_named and judge.breaks_order(line, below)):
            return number
        is_table = False  # A table has only one header.
    return len(lines) if numbered and is_whole else 0


def blocks(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Each run of lines between gaps, with the number of its first line."""
    runs = (list(run) for filled, run in groupby(enumerate(lines), lambda n: bool(n[1])) if filled)
    return [(run[0][0], [line for _, line in run]) for run in runs]


def _labels(line: str, delimiter: str) -> list[str]:
    return [unquoted(cell).lower() for cell in cells(line, delimiter)]


def _is_among_rows(above: list[str], layout: Layout, delimiter: str, others: list[str]) -> bool:
    """Whether a line that could be a header is just the row for the word `term`."""
    rows = [line for line in above if line and is_word(layout.first_entry(line))]
    if len(rows) > _MOST_TITLES:
        return True
    follows_a_row = (
        bool(rows) and rows[-1] == above[-1] and sum(map(bool, cells(rows[-1], delimiter))) > 1
    )
    return follows_a_row and (any(" " in other for other in others) or rows[-1].islower())


class _Judge:
    """Holds lines against the layout and the case of the list's typical ones."""

    def __init__(self, layout: Layout, sample: list[str]) -> None:
        self._layout = layout
        typical = layout.entries(sample[1:])
        self._is_upper = len(typical) > 1 and all(map(str.isupper, typical))

    def is_preamble(self, block: list[str], below: list[str]) -> bool:
        if len(block) == 1:
            return self.is_prose(block[0]) or self._is_heading(block[0], below)
        if self._layout == DEFINED and _LICENCE.search(" ".join(block)):
            return len(block) < 40 and not is_ascending(self._layout.entries(block))
        return self.is_prose(block[0]) and sum(map(self.is_prose, block)) * 2 > len(block)

    def is_prose(self, line: str) -> bool:
        entry = self._layout.first_entry(line)
        if self._is_upper and entry.istitle() and not entry.isupper():
            return True
        return " " in line and not entry.rstrip(MARKS).isalpha()

    def is_label(self, line: str) -> bool:
        return self._layout.first_entry(line).lower() in _TITLE_WORDS

    def breaks_order(self, line: str, below: list[str]) -> bool:
        following = self._layout.entries(below)
        entry = self._layout.first_entry(line)
        return is_ascending(following) and entry.lower() > following[0].lower()

    def _is_heading(self, line: str, below: list[str]) -> bool:
        """For a line with a gap under it."""
        if self._layout.first_entry(line).islower():
            return False
        return bool(
            _LICENCE.search(line)
            or (" " in line and len(below) > 1 and _TITLE.search(line))
            or (" " in below[0] and self.is_prose(below[0]))
            or (len(below) > 4 and self.breaks_order(line, below[:20]))
        )
