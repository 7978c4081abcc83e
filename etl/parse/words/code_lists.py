"""Finds the entries of a word list that is an array in source code."""

import re

from etl.parse.words.limits import AmbiguousError, limit_size

_START = 50_000  # Characters in which the array must open, below any licence.
_ADVICE = """Give --words-pattern, such as '"([a-z]+)"'"""

# Repeats are possessive or bounded, so that no file takes long to match.
_STRING = r"""(?:
      " (?: [^"\\\n] | \\. )*+ "  # In double quotes,
    | ' (?: [^'\\\n] | \\. )*+ '  # in single quotes,
    | ` [^`\n]*+ `                # or in backticks.
)"""
_GAP = r"""(?:
      [\s\\]++                     # White space, or a backslash that continues a line,
    | (?: // | \# | -- ) [^\n]*+   # a comment to the end of the line,
    | /\* (?s: .{0,40000}? ) \*/   # or a block comment.
)*+"""
_OPENING = re.compile(
    rf"""
    (?: \A {_GAP}                                   # At the start of the file,
      | (?: = | <- | \b return \b | \b default \b ) # or where a value is given,
        [\w\s.:<>\[\]!&(]{{0,60}}?                  # perhaps after a type or a call,
    )
    [\[({{]                                         # a bracket opens
    (?= {_GAP} {_STRING} {_GAP} , {_GAP} {_STRING} ) # on two strings.
    """,
    re.VERBOSE,
)
_DECLARATION = re.compile(
    rf"""
      {_GAP}
      (?: (?: export | const | let | var | public | static | final ) [ ]+ )+  # Keywords,
      [\w:<>\[\] ]{{1,60}} =  # then a name and a type that are given a value,
    | <\?php                  # or the tag that opens PHP.
    """,
    re.VERBOSE,
)
_ITEM = re.compile(
    rf"""
    {_GAP} ( {_STRING} ) {_GAP}  # A string,
    (?: , | (?= [\])}}] ) )      # and then a comma or the closing bracket.
    """,
    re.VERBOSE,
)
_CLOSING = re.compile(rf"{_GAP} [\])}}]", re.VERBOSE)
_ANOTHER_ARRAY = re.compile(
    r"""
      ["'`] \s{0,200} , \s{0,200} ["'`]  # A comma between two strings,
    | [\[(] \s{0,200} ["'`]              # or a bracket that opens on one.
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(
    r"""
      \\u (?P<code_point> [0-9a-fA-F]{4} )  # As in caf\u00e9,
    | \\x (?P<byte> [0-9a-fA-F]{2} )        # caf\xe9,
    | \\ (?P<quote> ['"] )                  # or o\'clock.
    """,
    re.VERBOSE,
)


def is_code(text: str) -> bool:
    """Whether text opens an array of strings, or starts by declaring a variable.

    >>> is_code("WORDS = ['puck', 'rink']"), is_code("puck = a rubber disc")
    (True, False)
    """
    start = text[:_START]
    return bool(_OPENING.search(start) or _DECLARATION.match(start))


def entries_in_code(text: str) -> tuple[list[str], str]:
    """The entries, and a description of the layout."""
    opening = _OPENING.search(text[:_START])
    if not opening:
        raise AmbiguousError(f"it is source code with no plain array of words. {_ADVICE}")
    limit_size(entries=text.count(","))

    entries = []
    position = opening.end()
    while item := _ITEM.match(text, position):
        entries.append(_contents(item[1]))
        position = item.end()

    closing = _CLOSING.match(text, position)
    if not closing:
        line = text.count("\n", 0, position) + 1
        raise AmbiguousError(
            f"its array in source code is cut short, or holds more than words, near line {line}. "
            f"{_ADVICE}"
        )
    if _ANOTHER_ARRAY.search(text, closing.end()):
        raise AmbiguousError(f"it is source code with more than one array. {_ADVICE}")
    return entries, "an array in source code"


def _contents(string: str) -> str:
    """What a string in source code holds, without its quotes and escapes."""
    contents = string[1:-1]
    if "\\" in contents:
        contents = _ESCAPE.sub(_unescaped, contents)
    return contents.strip()


def _unescaped(escape: re.Match[str]) -> str:
    if escape["quote"]:
        return escape["quote"]
    return chr(int(escape["code_point"] or escape["byte"], 16))
