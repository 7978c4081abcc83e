"""Finds where the words start, below any title or licence.

A line that could be a word is passed over only if it also breaks the list's case or order.
"""

import re

from etl.parse.tables import most
from etl.parse.words.layouts import DEFINED, Layout
from etl.parse.words.lines import TOP, blocks
from etl.parse.words.shapes import MARKS, WORD_LABEL, is_ascending

_LINES_TO_COMPARE = 29  # Below a line: enough to show whether the list is in order.
_FEWEST_BELOW_A_HEADING = 5  # Above fewer lines, a word before a gap is just a word.
_LICENCE_LINES = 40  # A longer block that mentions a licence is a dictionary that defines one.

_SIGN_OF_A_LICENCE = re.compile(
    r"""
      copyright | © | licen[cs]e | public[ ]domain  # Whose it is,
    | permission | warrant | redistribut            # or on what terms it is given.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SIGN_OF_A_TITLE = re.compile(
    r"""
      \b words? \b | wordlist | dictionary | lexicon  # What it is,
    | edition | version | \d{4}                       # which one,
    | http | ©                                        # or where it came from.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LABEL = re.compile(
    rf"""
      {WORD_LABEL} | dictionary | licen[cs]e  # A word that may head a list,
    | csw | nwl | sowpods | twl               # or the name of a tournament list.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def first_entry_index(top: list[str], layout: Layout, sample: list[str], name: str) -> int:
    """The index of the first of a file's top lines that holds an entry."""
    is_upper_case = _is_upper_case(layout.entries(sample[1:]))  # The first may be a title.
    may_have_header = _is_named_as_a_table(name)
    for index in range(_end_of_preamble(top, layout, is_upper_case), len(top)):
        line = top[index]
        if not line or _is_prose(line, layout, is_upper_case):
            continue
        below = top[index + 1 : index + 1 + _LINES_TO_COMPARE]
        is_header = may_have_header and _LABEL.fullmatch(layout.first_entry(line))
        if not is_header and not _is_title(line, below, layout):
            return index
        may_have_header = False  # A table has only one.
    # If a long file has no entry at its top, then what is there is no title either.
    return len(top) if len(top) < TOP else 0


def _is_upper_case(entries: list[str]) -> bool:
    """Whether a list has several entries, all in upper case.

    >>> _is_upper_case(["PUCK", "RINK"]), _is_upper_case(["PUCK"])
    (True, False)
    """
    return len(entries) > 1 and all(map(str.isupper, entries))


def _is_named_as_a_table(name: str) -> bool:
    """Whether a file's name says that it is a table, even if it has one column.

    >>> _is_named_as_a_table("words.csv.gz"), _is_named_as_a_table("words.txt")
    (True, False)
    """
    return re.search(r"\.[ct]sv\b", name, re.I) is not None


def _end_of_preamble(top: list[str], layout: Layout, is_upper_case: bool) -> int:
    """Where the first block starts that is no title or licence. The last block never is one."""
    found = blocks(top)
    for block in found[:-1]:
        if not _is_preamble(block.lines, layout, is_upper_case):
            return block.start
    return found[-1].start if found else 0


def _is_preamble(block: list[str], layout: Layout, is_upper_case: bool) -> bool:
    """Whether a block of lines is a title, or a paragraph of a licence.

    >>> from etl.parse.words.layouts import PLAIN
    >>> _is_preamble(["Free to use", "and to", "share"], PLAIN, is_upper_case=False)
    True
    >>> _is_preamble(["hat trick", "puck", "rink"], PLAIN, is_upper_case=False)
    False
    """
    are_prose = [_is_prose(line, layout, is_upper_case) for line in block]
    if len(block) == 1:
        return are_prose[0] or _announces_a_list(block[0])
    if layout == DEFINED and _SIGN_OF_A_LICENCE.search(" ".join(block)):
        # In this layout each line of a licence passes for a word and its definition.
        return len(block) < _LICENCE_LINES and not is_ascending(layout.entries(block))
    return are_prose[0] and most(are_prose)


def _is_prose(line: str, layout: Layout, is_upper_case: bool) -> bool:
    """Whether a line is several words and gives no entry, or is capitalised in an upper-case list.

    >>> from etl.parse.words.layouts import PLAIN
    >>> _is_prose("My list", PLAIN, is_upper_case=False)
    True
    >>> _is_prose("Answer", PLAIN, is_upper_case=True)
    True
    """
    entry = layout.first_entry(line)
    if is_upper_case and entry.istitle() and not entry.isupper():
        return True
    return " " in line and not entry.rstrip(MARKS).isalpha()


def _announces_a_list(line: str) -> bool:
    """Whether a line that stands alone names a list or its licence.

    >>> _announces_a_list("Collins Words 2019"), _announces_a_list("licence")
    (True, False)
    """
    if line.islower():
        return False
    is_title = " " in line and _SIGN_OF_A_TITLE.search(line) is not None
    return is_title or _SIGN_OF_A_LICENCE.search(line) is not None


def _is_title(line: str, below: list[str], layout: Layout) -> bool:
    """Whether a line looks like a title, and is out of order above a sorted list.

    >>> from etl.parse.words.layouts import PLAIN
    >>> _is_title("word", ["goal", "puck"], PLAIN), _is_title("word", ["yak", "zoo"], PLAIN)
    (True, False)
    """
    entry = layout.first_entry(line)
    filled = list(filter(None, below))
    following = layout.entries(filled)
    breaks_order = is_ascending(following) and entry.lower() > following[0].lower()
    if not breaks_order:
        return False
    if _LABEL.fullmatch(entry) or _is_heading(entry, below):
        return True
    # A sign that every line has, such as a year, does not mark a title.
    return bool(_SIGN_OF_A_TITLE.search(line)) and not all(map(_SIGN_OF_A_TITLE.search, filled))


def _is_heading(entry: str, below: list[str]) -> bool:
    """Whether an entry has a capital, and stands apart above a list.

    >>> _is_heading("Hockey", ["", "deke", "goal", "net", "puck", "rink"])
    True
    """
    is_above_a_list = len(below) - below.count("") >= _FEWEST_BELOW_A_HEADING
    return is_above_a_list and below[0] == "" and not entry.islower()
