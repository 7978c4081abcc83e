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
        start = _start(lines, layout, sample, is_table)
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
    for number, line in enumerate(lines[:-1]):
        for delimiter in filter(line.__contains__, DELIMITERS):
            labels = [unquoted(cell).lower() for cell in cells(line, delimiter)]
            label = next((label for label in labels if label in WORD_LABELS), None)
            others = [other for other in labels if other and other != label]
            if not label or not others or len(labels) > 30:
                continue
            if not all(re.fullmatch(r"[^\W\d][\w#()/%-]*( \S+){0,2}", other) for other in others):
                continue
            if not any(lines[:number]) or any(map(_OTHER_LABELS.match, others)):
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


def _start(lines: list[str], layout: Layout, sample: list[str], is_table: bool) -> int:
    """The number of the first line that holds an entry."""
    typical = layout.entries(sample[1:])
    is_upper = len(typical) > 1 and all(map(str.isupper, typical))

    def is_prose(line: str) -> bool:
        entry = layout.first_entry(line)
        if is_upper and entry.istitle() and not entry.isupper():
            return True
        return " " in line and not entry.isalpha()

    def is_title(line: str, below: list[str]) -> bool:
        """Whether a line that could be an entry is a title or a header instead."""
        entry, following = layout.first_entry(line), layout.entries(below[:20])
        if entry.lower() in _TITLE_WORDS and following and is_table:
            return True
        # The words are in order, and this line is not.
        stands_out = is_ascending(following) and entry.lower() > following[0].lower()
        is_named = entry.lower() in _TITLE_WORDS or _LICENCE.search(line) or _TITLE.search(line)
        return bool(stands_out and is_named)

    def is_preamble(block: list[str], below: list[str]) -> bool:
        if len(block) == 1 and not is_prose(block[0]):
            entry = layout.first_entry(block[0])
            is_alone = len(below) > 4 and not entry.islower() and is_ascending(below[:20])
            return (
                (is_prose(below[0]) and " " in below[0] and not entry.islower())
                or (is_alone and entry.lower() > layout.first_entry(below[0]).lower())
                or (" " in block[0] and _LICENCE.search(block[0]) is not None)
                or (" " in block[0] and _TITLE.search(block[0]) is not None and len(below) > 1)
            )
        if layout == DEFINED and _LICENCE.search(" ".join(block)):
            return len(block) < 40 and not is_ascending(layout.entries(block))
        return is_prose(block[0]) and sum(map(is_prose, block)) * 2 > len(block)

    blocks = _blocks(lines[:_TOP])
    while len(blocks) > 1 and is_preamble(blocks[0][1], blocks[1][1]):
        del blocks[0]
    top = [(first + n, line) for first, block in blocks for n, line in enumerate(block)]
    for index, (number, line) in enumerate(top):
        below = [line for _, line in top[index + 1 : index + 21]]
        if not is_prose(line) and not is_title(line, below):
            return number
        is_table = is_table and is_prose(line)  # A table has only one header.
    return 0
