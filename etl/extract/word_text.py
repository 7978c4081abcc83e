"""Finds the entries of a word list that is text, below any comments, title, licence or header."""

import re
from itertools import groupby

from etl.extract.word_layouts import (
    DEFINED,
    DELIMITERS,
    PLAIN,
    WORD_LABELS,
    Layout,
    cells,
    column_layout,
    decide_layout,
    is_ascending,
    unquoted,
)

_TOP = 1000  # Lines in which to look for the end of a licence.

_BLOCK_COMMENT = re.compile(r"\A\s*/\*.*?\*/", re.S)
_CELL_OF_LINES = re.compile(r'(?<=[,;\t])"(?:[^"]|""){1,2000}"(?=[,;\t\n]|\Z)')
_COMMENT = re.compile(r'[\s"]*(#|//|;[;\s]*\s\w|%|--|!)|[\s,;|"]*$|sep=.$')
_RULER = re.compile(r"[-=*_~]{3,}")
_LICENCE = re.compile(r"copyright|©|licen[cs]e|permission|warrant|redistribut|public domain", re.I)
_TITLE = re.compile(r"\bwords?\b|wordlist|dictionary|lexicon|edition|version|http|\d{4}", re.I)
_TITLE_WORDS = WORD_LABELS | {"csw", "dictionary", "licence", "license", "nwl", "sowpods", "twl"}
_OTHER_LABELS = re.compile(r"count|def|freq|id$|index|length|meaning|points|pos$|rank|score", re.I)


def entries_in_text(text: str, is_table: bool) -> tuple[list[str], str, int]:
    """The entries, a description of the layout, and how many lines stood above the words."""
    lines = _lines(text)
    if header := _header(lines[:_TOP]):
        start, layout = header
    else:
        sample = _sample(lines)
        layout = decide_layout(sample) if sample else PLAIN
        start = _Top(layout, sample).start(lines[:_TOP], is_table)
    above = sum(map(bool, lines[:start]))
    del lines[:start]
    return layout.entries(filter(None, lines)), layout.description, above


def _lines(text: str) -> list[str]:
    """Trimmed lines, in which comments, rulers and underlined headings have become gaps."""
    text = _BLOCK_COMMENT.sub("", text).replace("\xa0", " ").replace("\u200b", "")
    if '"' in text:
        text = _CELL_OF_LINES.sub(lambda cell: cell[0].replace("\n", " "), text)
    lines = text.splitlines()
    for number, line in enumerate(lines):
        if line.isalpha():
            continue
        if _RULER.fullmatch(line.strip()):
            lines[number] = ""
            if number == 1 or (number > 1 and not lines[number - 2]):
                lines[number - 1] = ""
        else:
            lines[number] = "" if _COMMENT.match(line) else line.strip(" ")
    return lines


def _header(lines: list[str]) -> tuple[int, Layout] | None:
    """Where the rows start, and their layout, if a header names the column of words."""
    for number, line in enumerate(lines):
        for delimiter in filter(line.__contains__, DELIMITERS):
            labels = [unquoted(cell).lower() for cell in cells(line, delimiter)]
            label = next((label for label in labels if label in WORD_LABELS), None)
            others = [other for other in labels if other and other != label]
            if not label or not others or len(labels) > 30:
                continue
            if not all(re.fullmatch(r"[^\W\d][\w#()/%-]*( \S+){0,2}", other) for other in others):
                continue
            is_first_of_many = not any(lines[:number]) and any(lines[number + 1 :])
            if is_first_of_many or any(map(_OTHER_LABELS.match, others)):
                return number + 1, column_layout(delimiter, labels.index(label))
    return None


def _blocks(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Each run of lines between gaps, with the number of its first line."""
    runs = (list(run) for filled, run in groupby(enumerate(lines), lambda n: bool(n[1])) if filled)
    return [(run[0][0], [line for _, line in run]) for run in runs]


def _sample(lines: list[str]) -> list[str]:
    """Typical lines. In a short file those are the last, as a licence may outweigh the words."""
    if len(lines) > 2 * _TOP:
        return list(filter(None, lines[_TOP :: len(lines) // _TOP | 1]))
    sample: list[str] = []
    for _, block in reversed(_blocks(lines)):
        sample = block + sample
        if len(block) > 1 or len(sample) > 5:
            break
    return sample[len(sample) // 2 :] if len(sample) > 7 else sample


class _Top:
    """Judges the first lines of a file against its layout.

    A real word is never given up on looks alone: it must also break the list's case or its order.
    """

    def __init__(self, layout: Layout, sample: list[str]) -> None:
        self._layout = layout
        typical = layout.entries(sample[1:])
        self._is_upper = len(typical) > 1 and all(map(str.isupper, typical))

    def start(self, lines: list[str], is_table: bool) -> int:
        """The number of the first line that holds an entry."""
        blocks = _blocks(lines)
        while len(blocks) > 1 and self._is_preamble(blocks[0][1], blocks[1][1]):
            del blocks[0]
        top = [(first + n, line) for first, block in blocks for n, line in enumerate(block)]
        for index, (number, line) in enumerate(top):
            if self._is_prose(line):
                continue
            is_header = is_table and self._is_label(line)
            below = [line for _, line in top[index + 1 : index + 21]]
            is_named = self._is_label(line) or _LICENCE.search(line) or _TITLE.search(line)
            if not is_header and not (is_named and self._breaks_order(line, below)):
                return number
            is_table = False  # A table has only one header.
        return len(lines) if top and len(lines) < _TOP else 0

    def _is_preamble(self, block: list[str], below: list[str]) -> bool:
        if len(block) == 1:
            return self._is_prose(block[0]) or self._is_heading(block[0], below)
        if self._layout == DEFINED and _LICENCE.search(" ".join(block)):
            return len(block) < 40 and not is_ascending(self._layout.entries(block))
        return self._is_prose(block[0]) and sum(map(self._is_prose, block)) * 2 > len(block)

    def _is_heading(self, line: str, below: list[str]) -> bool:
        """For a line with a gap under it."""
        if self._layout.first_entry(line).islower():
            return False
        return bool(
            _LICENCE.search(line)
            or (" " in line and len(below) > 1 and _TITLE.search(line))
            or (" " in below[0] and self._is_prose(below[0]))
            or (len(below) > 4 and self._breaks_order(line, below[:20]))
        )

    def _is_prose(self, line: str) -> bool:
        entry = self._layout.first_entry(line)
        if self._is_upper and entry.istitle() and not entry.isupper():
            return True
        return " " in line and not entry.isalpha()

    def _is_label(self, line: str) -> bool:
        return self._layout.first_entry(line).lower() in _TITLE_WORDS

    def _breaks_order(self, line: str, below: list[str]) -> bool:
        following = self._layout.entries(below)
        entry = self._layout.first_entry(line)
        return is_ascending(following) and entry.lower() > following[0].lower()
