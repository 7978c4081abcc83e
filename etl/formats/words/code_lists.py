"""Finds the entries of a word list that is an array in source code."""

import re

from etl.formats.words.limits import AmbiguousError, limit_size

_START = 50_000  # Characters in which the array must open, below any licence.

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`)"""
_GAP = r"(?:[\s\\]++|(?://|#|--)[^\n]*+|/\*(?s:.{0,40000}?)\*/)*+"
_TWO_STRINGS = rf"{_GAP}{_STRING}{_GAP},{_GAP}{_STRING}"
_OPENING = re.compile(
    rf"(?:\A{_GAP}|(?:=|<-|\breturn\b|\bdefault\b)[\w\s.:<>\[\]!&(]{{0,60}}?)[\[({{](?={_TWO_STRINGS})"
)
_DECLARATION = re.compile(
    rf"\A{_GAP}(?:(?:export|const|let|var|public|static|final) +)+[\w:<>\[\] ]{{1,60}}=|\A<\?php"
)
_ITEM = re.compile(rf"{_GAP}({_STRING}){_GAP}(?:,|(?=[\])}}]))")
_CLOSING = re.compile(rf"{_GAP}[\])}}]")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(['\"]))")
_ADVICE = """Give --words-pattern, such as '"([a-z]+)"'"""


def is_code(text: str) -> bool:
    return bool(_OPENING.search(text[:_START]) or _DECLARATION.match(text[:_START]))


def entries_in_code(text: str) -> tuple[list[str], str]:
    """The entries, and a description of the layout."""
    if not (opening := _OPENING.search(text[:_START])):
        raise AmbiguousError(f"it is source code with no plain array of words. {_ADVICE}")
    limit_size(entries=text.count(","))
    entries, position = [], opening.end()
    while item := _ITEM.match(text, position):
        entry = item[1][1:-1]
        entries.append(_ESCAPE.sub(_unescaped, entry) if "\\" in entry else entry)
        position = item.end()
    if not (closing := _CLOSING.match(text, position)):
        line = text.count("\n", 0, position) + 1
        raise AmbiguousError(
            f"its array in source code is cut short, or holds more than words, near line {line}. "
            f"{_ADVICE}"
        )
    if re.search(r"""["'`]\s{0,200},\s{0,200}["'`]|[\[(]\s{0,200}["'`]""", text[closing.end() :]):
        raise AmbiguousError(f"it is source code with more than one array. {_ADVICE}")
    return [entry.strip() for entry in entries], "an array in source code"


def _unescaped(escape: re.Match[str]) -> str:
    return escape[3] or chr(int(escape[1] or escape[2], 16))
