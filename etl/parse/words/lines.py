"""Splits a word list into lines, takes out its comments, and picks the lines to judge it by."""

import re
from itertools import groupby
from typing import NamedTuple

from etl.parse.tables import join_quoted_lines
from etl.parse.words.limits import limit_size

TOP = 1000  # Lines in which to look for the end of a licence.

_SAMPLE_SIZE = 1000  # Roughly, in lines.
_ENOUGH_LONE_LINES = 6  # To judge a list that has a gap after every line.
_FEWEST_TO_HALVE = 8  # A shorter sample needs all of its lines.
_CLIP = 2000  # Characters of a line that are enough to judge it by.

_LINE_BREAKS = "\n\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_NO_BREAK_SPACE = "\xa0"
_ZERO_WIDTH_SPACE = "\u200b"

_BLOCK_COMMENT = re.compile(r"\A\s*/\*.*?\*/", re.DOTALL)
_COMMENT = re.compile(
    r"""
      [\s"]*+ (?: \# | // | % | -- | ! )  # A comment's sign, which a spreadsheet may have quoted,
    | [\s"]*+ ; [;\s]* \s \w              # a semicolon and a space, unlike the row `;puck`,
    | [\s,;|"]*+ $                        # a row of empty cells,
    | sep=. $                             # or Excel's note of the delimiter.
    """,
    re.VERBOSE,
)
_RULER = re.compile(r"[-=*_~]{3,}")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_CUT_WORD = re.compile(r"[\t,;| ]+\S{0,40}$")


class Block(NamedTuple):
    """A run of lines between gaps."""

    start: int  # The index of its first line.
    lines: list[str]


def split_lines(text: str) -> list[str]:
    text = join_quoted_lines(_BLOCK_COMMENT.sub("", text))
    text = text.replace(_NO_BREAK_SPACE, " ").replace(_ZERO_WIDTH_SPACE, "")
    limit_size(pieces=sum(map(text.count, _LINE_BREAKS)))
    lines = text.splitlines()
    limit_size(entries=len(lines) - lines.count("") - TOP)
    return lines


def take_out_comments(lines: list[str]) -> list[str]:
    """Trim the lines in place, and leave gaps for comments, rulers and underlined headings.

    Returns those that could have held a word.

    >>> lines = ["Gear", "----", " puck", "# more soon"]
    >>> take_out_comments(lines), lines
    (['Gear', '# more soon'], ['', '', 'puck', ''])
    """
    comments = []

    def take_out(index: int) -> None:
        if could_hold_a_word(lines[index]):
            comments.append(lines[index])
        lines[index] = ""

    not_bare_words = [index for index, line in enumerate(lines) if not line.isalpha() and line]
    for index in not_bare_words:
        lines[index] = lines[index].strip(" ")
        if _RULER.fullmatch(lines[index].strip()):
            if _starts_a_block(lines, index - 1):
                take_out(index - 1)
            take_out(index)
        elif _COMMENT.match(lines[index]):
            take_out(index)
    return comments


def could_hold_a_word(text: str) -> bool:
    """Whether text has two letters together, so that leaving it out is worth reporting.

    >>> could_hold_a_word("#goal"), could_hold_a_word("4,n")
    (True, False)
    """
    return _TWO_LETTERS.search(text) is not None


def _starts_a_block(lines: list[str], index: int) -> bool:
    """Whether a line is the first, or comes after a gap, as a heading does.

    >>> [_starts_a_block(["Gear", "puck", "", "Plays"], index) for index in (0, 1, 3)]
    [True, False, True]
    """
    return index == 0 or (index > 0 and not lines[index - 1])


def blocks(lines: list[str]) -> list[Block]:
    found = []
    start = 0
    for is_filled, group in groupby(lines, key=bool):
        run = list(group)
        if is_filled:
            found.append(Block(start, run))
        start += len(run)
    return found


def top_lines(lines: list[str]) -> list[str]:
    """The lines that may hold a title, a licence or a header."""
    return [_clipped(line) for line in lines[:TOP]]


def typical_lines(lines: list[str]) -> list[str]:
    """The lines to judge a list's layout by, with no gaps."""
    is_long = len(lines) > TOP + _SAMPLE_SIZE
    sample = _spread_lines(lines) if is_long else _last_lines(lines)
    return [_clipped(line) for line in sample]


def _spread_lines(lines: list[str]) -> list[str]:
    step = len(lines) // _SAMPLE_SIZE
    if step % 2 == 0:
        step += 1  # An even step could find only the gaps of a double-spaced list.
    return [line for line in lines[TOP::step] if line]


def _last_lines(lines: list[str]) -> list[str]:
    """The end of a short file, where a licence at the top may outweigh the words.

    >>> _last_lines(["Free to use", "and to share", "", "puck", "rink"])
    ['puck', 'rink']
    """
    sample: list[str] = []
    for block in reversed(blocks(lines)):
        sample = block.lines + sample
        if len(block.lines) > 1 or len(sample) >= _ENOUGH_LONE_LINES:
            break
    if len(sample) < _FEWEST_TO_HALVE:
        return sample
    return sample[len(sample) // 2 :]


def _clipped(line: str) -> str:
    """Cut a long line between two words."""
    if len(line) <= _CLIP:
        return line
    return _CUT_WORD.sub("", line[:_CLIP])
