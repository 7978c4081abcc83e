"""Finds the entries of a word list that is text, below any comments, title, licence or header."""

import re
from itertools import compress, count
from operator import not_

from etl.extract.words import limits, top
from etl.extract.words.layouts import PLAIN, Layout, decide_layout, given_column, hunspell_layout

_TOP = 1000  # Lines in which to look for the end of a licence.
_CLIP = 2000  # Characters of a line that are enough to judge it by.

_BLOCK_COMMENT = re.compile(r"\A\s*/\*.*?\*/", re.S)
_CELL_OF_LINES = re.compile(r'(?<=[,;\t])"(?:[^"]|""){1,2000}+"(?=[,;\t\n]|\Z)')
_COMMENT = re.compile(r'[\s"]*+(#|//|;[;\s]*\s\w|%|--|!)|[\s,;|"]*+$|sep=.$')
_RULER = re.compile(r"[-=*_~]{3,}")


def entries_in_text(text: str, name: str, column: str | None) -> tuple[list[str], str, list[str]]:
    """The entries, a description of the layout, and the lines that stood above the words."""
    lines = _lines(text)
    start, layout = _find_words(lines, name, column)
    above = list(filter(None, lines[:start]))
    lines = list(filter(None, lines[start:]))
    if layout.separator:
        limits.check_pieces(text.count(layout.separator))
    elif layout.split:
        limits.check_lengths(lines, limits.LINE_LIMIT, "a line")
    return layout.entries(lines), layout.description, above


def _find_words(lines: list[str], name: str, column: str | None) -> tuple[int, Layout]:
    """The number of the first line that holds an entry, and the layout from there on."""
    first, sample = list(map(_clipped, lines[:_TOP])), list(map(_clipped, _sample(lines)))
    is_table = re.search(r"\.[ct]sv\b", name, re.I) is not None
    if column and not column.isdecimal():
        return top.named_header(first, column)
    header = top.header(first)
    if column:
        layout = given_column(sample, int(column) - 1)
        return header[0] if header else top.start(first, layout, sample, is_table), layout
    if hunspell := hunspell_layout(first, sample, name):
        return hunspell
    if header:
        return header
    layout = decide_layout(sample) if sample else PLAIN
    return top.start(first, layout, sample, is_table, is_whole=len(lines) < _TOP), layout


def _lines(text: str) -> list[str]:
    """Trimmed lines, in which comments, rulers and underlined headings have become gaps."""
    text = _BLOCK_COMMENT.sub("", text).replace("\xa0", " ").replace("\u200b", "")
    if '"' in text:
        text = _CELL_OF_LINES.sub(lambda cell: cell[0].replace("\n", " "), text)
    limits.check_pieces(sum(map(text.count, "\n\v\f\x1c\x1d\x1e\x85\u2028\u2029")))
    lines = text.splitlines()
    limits.check_count(len(lines) - lines.count("") - _TOP)
    odd = compress(count(), map(not_, map(str.isalpha, lines)))  # Most lines are just a word.
    for number, line in ((number, lines[number]) for number in odd if lines[number]):
        if _RULER.fullmatch(line.strip()):
            lines[number] = ""
            if number == 1 or (number > 1 and not lines[number - 2]):
                lines[number - 1] = ""
        else:
            lines[number] = "" if _COMMENT.match(line) else line.strip(" ")
    return lines


def _sample(lines: list[str]) -> list[str]:
    """Typical lines. In a short file those are the last, as a licence may outweigh the words."""
    if len(lines) > 2 * _TOP:
        return list(filter(None, lines[_TOP :: len(lines) // _TOP | 1]))
    sample: list[str] = []
    for _, block in reversed(top.blocks(lines)):
        sample = block + sample
        if len(block) > 1 or len(sample) > 5:
            break
    return sample[len(sample) // 2 :] if len(sample) > 7 else sample


def _clipped(line: str) -> str:
    """Cut between two words, where there are any."""
    if len(line) <= _CLIP:
        return line
    start = line[:_CLIP]
    cut = max(map(start.rfind, "\t,;|"))
    return start[: cut if cut > 0 else start.rfind(" ")]
