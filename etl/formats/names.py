"""Reads a file of names: one to a line, in a table's column, or in a JSON array."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from etl.core.errors import SourceError
from etl.formats.name_tables import find_name_table, is_label, is_team_code
from etl.formats.packing import unpack
from etl.formats.tables import join_quoted_lines
from etl.formats.text import decode, refuse_markup

NAMES_LIMIT = 20_000_000  # In bytes.
NAME_LIMIT = 200  # In characters.

_MOST_CAPITALISED_WORDS = 5  # In one name. Six are three names with nothing between them.
_COMMENT = re.compile(
    r"""  ^ [\s"]*+ \# (?! [\d,;|\t"] ) .*  # A whole line, but not `#30 Connor McDavid`.
        | [ ] \# [ ] [^,;|\t]* $            # The end of a line.
        | ^ sep=. $                         # Excel's note of the delimiter.
    """,
    re.VERBOSE,
)
_TOTAL = re.compile(r"\W*+((grand|team) )?totals?\b", re.IGNORECASE)
_JSON_START = re.compile(r'\s*+(\{\s*"|\[\s*["\[\]{])')
_BETWEEN_NAMES = re.compile(r"[,;|/]")
_CONJUNCTION = re.compile(r" (and|&) ")
_WORD = re.compile(r"[^\W\d_][^\s\d]*")
_SUFFIX = re.compile(r"\s*(Jr|Sr|II|III|IV)\.?\s*")
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class NameList:
    names: list[str]
    skipped: list[str]  # Lines with text, but no name.
    encoding: str


def parse_names(data: bytes, source: str, letters: Iterable[str]) -> NameList:
    """The names in a file. `letters` are the tiles that they will be scored with."""
    text, encoding = decode(unpack(data, source, NAMES_LIMIT), source, letters)
    refuse_markup(text, source)
    names, skipped = [], []
    find_names = _json_names if _JSON_START.match(text) else _names
    try:
        for place, line, found in find_names(text):
            name = " ".join(found.split()).strip('",; ')
            if _LETTER.search(name) and not _TOTAL.match(name):
                _check_is_one_name(name, place)
                names.append(name)
            elif re.search(r"\w", line):
                skipped.append(line)
    except ValueError as error:
        raise SourceError(f"{source}, {error}") from None
    return NameList(names, skipped, encoding)


def _json_names(text: str) -> Iterator[tuple[str, str, str]]:
    """As `_names`, for an array of strings."""
    try:
        array = json.loads(text)
    except (ValueError, RecursionError):
        array = None
    if not isinstance(array, list) or not all(isinstance(item, str) for item in array):
        raise ValueError("line 1: the JSON is not an array of names. Put one name on each line.")
    for number, name in enumerate(array, 1):
        yield f"item {number}", name, name


def _names(text: str) -> Iterator[tuple[str, str, str]]:
    """For each line but a sure header: its place in the file, its text, and its name or nothing."""
    lines = join_quoted_lines(text).split("\n")
    uncommented = [_COMMENT.sub("", line) for line in lines]
    table = find_name_table(uncommented)
    for number, (line, content) in enumerate(zip(lines, uncommented, strict=True), 1):
        if number == table.header_line and not table.is_header_a_guess:
            continue
        name = table.name_in(content, number) if content and not _TOTAL.match(content) else ""
        yield f"line {number}", line, "" if is_label(name) else name


def _check_is_one_name(name: str, place: str) -> None:
    if len(name) > NAME_LIMIT:
        raise ValueError(f"{place}: it has over {NAME_LIMIT} characters.")
    if not is_one_name(name):
        raise ValueError(
            f"{place}: {name[:60]!r} is more than one name. Put one name on each line, or make "
            "the file a table whose header calls one column `name`."
        )


def is_one_name(text: str) -> bool:
    """Whether the text is a name, perhaps with its surname first, and with nothing but figures.

    >>> is_one_name("Eriksson Ek, Joel, 14"), is_one_name("Miller, JT")
    (True, True)
    >>> is_one_name("Cale Makar, Jack Hughes"), is_one_name("Cale Makar, COL")
    (False, False)
    """
    if _CONJUNCTION.search(text):
        return False
    parts = [part.strip() for part in _BETWEEN_NAMES.split(text) if not _SUFFIX.fullmatch(part)]
    match [part for part in parts if _LETTER.search(part)]:
        case []:
            return True
        case [name]:
            return sum(word[0].isupper() for word in _WORD.findall(name)) <= _MOST_CAPITALISED_WORDS
        case [surname, first_name]:
            are_both_full = all(len(_WORD.findall(part)) > 1 for part in (surname, first_name))
            is_team = is_team_code(first_name) and not surname.isupper()
            return not are_both_full and not is_team
        case _:
            return False
