"""Finds the lines of a file of names that are headers, titles, headings or comments."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from etl.parse.name_cells import is_full_name
from etl.parse.name_labels import is_row_of_labels, label_of
from etl.parse.name_tables import Columns
from etl.parse.tables import TableRow, most

_MOST_WORDS_IN_A_NAME = 5  # As in Juan Carlos de la Cruz.
_LONGEST_PARTICLE = 3  # As in van or der.
_COMMENT = re.compile(
    r"""  [\s"]*+ \# (?! \s?\d | [,;|\t"] | N/A | [A-Z/0]+! ) .*  # Not `#30 Connor` or `#REF!`.
        | sep=.                                                # Excel's note of the delimiter.
    """,
    re.VERBOSE,
)
_ENDS_IN_A_COLON = re.compile(r'.*:[\s,;"*]*+')
_SIGN = re.compile(r"\d|\s[^\w\s]|[^\w\s'’.-]")  # Not the punctuation of a name.


def is_comment_or_lead_in(line: str) -> bool:
    return bool(_COMMENT.fullmatch(line) or _ENDS_IN_A_COLON.fullmatch(line))


def heading_lines(
    lines: list[str], rows: list[TableRow], names: dict[int, str], columns: Columns
) -> list[int]:
    """The numbers of the lines that hold no name, though `names` may have one for them."""
    blocks = _blocks(lines, rows)
    return [
        *_header_rows(rows, names, columns),
        *_rows_of_labels(rows, columns),
        *_openers(lines, blocks, names, columns),
        *_repeated_headings(blocks, names),
    ]


def has_text(line: str) -> bool:
    return any(map(str.isalnum, line))


def _header_rows(rows: list[TableRow], names: dict[int, str], columns: Columns) -> Iterator[int]:
    """The numbers of the lines that are a table's header, or stand above it."""
    for row in rows if columns.header else []:
        # The header may come again, and the first may be that of a later section.
        is_a_row_of_names = row.is_wide and is_full_name(names[row.number])
        is_above = row.number < columns.header and not is_a_row_of_names
        if is_above or names[row.number] == names[columns.header]:
            yield row.number


def _rows_of_labels(rows: list[TableRow], columns: Columns) -> Iterator[int]:
    """Under a header, `Quill, Goalie, G, L` is a row, and a second header shows in its column."""
    for row in rows:
        if not (columns.header and row.is_wide) and is_row_of_labels(" ".join(row.cells)):
            yield row.number


def _openers(
    lines: list[str], blocks: list[list[TableRow]], names: dict[int, str], columns: Columns
) -> Iterator[int]:
    """The numbers of the lines that head the file or a block of it."""
    first_line = next((number for number, line in enumerate(lines, 1) if has_text(line)), 0)
    for (opener, *rest), next_block in pairwise([*blocks, []]):
        if opener.is_wide and columns.header:
            continue
        name = names[opener.number]
        is_set_off = not rest and len(next_block) > 1
        is_title = is_set_off and opener.number == first_line and not opener.is_wide
        below = [names[row.number] for row in (next_block if is_set_off else rest)]
        opens_full_names = most(map(is_full_name, filter(None, below)))
        if is_title or label_of(name) or (opens_full_names and _is_unlike_a_full_name(name)):
            yield opener.number


def _repeated_headings(blocks: list[list[TableRow]], names: dict[int, str]) -> Iterator[int]:
    """The lines that are set off before a block, where most other blocks are headed like that.

    A lone goalie between two blocks is no heading, since the first block has none.
    """
    shapes = {}  # By the line's number.
    block_count = 0
    for before, block in pairwise([[], *blocks]):
        if len(block) > 1 and most(names[row.number] for row in block):
            block_count += 1
            if len(before) == 1 and not before[0].is_wide:
                shapes[before[0].number] = _shape_of(before[0], names)
    counts = Counter(shapes.values())
    for number, shape in shapes.items():
        others_alike, other_blocks = counts[shape] - 1, block_count - 1
        if others_alike > other_blocks / 2:
            yield number


def _shape_of(row: TableRow, names: dict[int, str]) -> tuple[bool, bool]:
    """Whether the line has a figure or a sign, and whether it could be a full name."""
    has_sign = _SIGN.search(" ".join(row.cells)) is not None
    return has_sign, is_full_name(names[row.number])


def _blocks(lines: list[str], rows: list[TableRow]) -> list[list[TableRow]]:
    """The runs of rows between blank lines, underlines and comments."""

    def is_in_a_block(row: TableRow) -> bool:
        line = lines[row.number - 1]
        return has_text(line) and not _COMMENT.fullmatch(line)

    return [list(block) for is_block, block in groupby(rows, is_in_a_block) if is_block]


def _is_unlike_a_full_name(text: str) -> bool:
    """Whether it is a lone word, or a phrase such as `Sleepers to watch`."""
    words = text.split()
    has_a_common_word = any(word.islower() and len(word) > _LONGEST_PARTICLE for word in words)
    is_phrase = len(words) > 2 and has_a_common_word and not text.islower()
    return len(words) == 1 or len(words) > _MOST_WORDS_IN_A_NAME or is_phrase
