"""Finds the name in one cell: where it ends, and what around it is only a team or a position."""

import re
from collections.abc import Sequence

from etl.parse.hockey_terms import CODE, FULL_TEAM_NAME, POSITION_CODE, SPELLED_OUT, TERM
from etl.parse.name_labels import label_of
from etl.parse.tables import CELL_LIMIT, most, share

NAME_LIMIT = 200  # In characters.

_FEWEST_PLAIN = 0.25  # The share of a `Last, First` file that has one word on each side.

_END_OF_NAME = re.compile(
    r"""
      \( [^()]*+ \)?                           # Round brackets, with what they hold.
    | (?<![\w.+-]) [\w.+-]*+ (?: @ | :// ) \S*  # An e-mail address, or a link.
    | \d+ (?: st | nd | rd | th )? -?          # A figure.
    | \[ . \]                                  # A footnote, or a ticked box.
    | (?<! [\w.] ) - | - (?! \w )              # A dash that is no hyphen.
    | \s and \s
    | [^\w\s,.'’‘`´‐‑\u0300-\u036f\u0900-\u0e7f-]  # Any sign but these, and but accents.
    """,
    re.VERBOSE,
)
_INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u2060]|\x1b\[[\d;]*m")  # Or a terminal's colours.
_NICKNAME = re.compile(r'(?<=\w) ["“][^"”]+["”](?= \w)')
_COMMA_BEFORE_SUFFIX = re.compile(r",(?= (Jr|Sr|II|III|IV)\b)")
_LAST_FIRST = re.compile(r"[^\s,]+, ([^\s,]+)( \w\.?)?")
_ONLY_TERMS = re.compile(rf"{TERM}(?:[ ,-]+{TERM})*+")
# The first that leaves two words is taken, so the order keeps Steve Ott whole.
# A team is not looked for at the start of `Dal Colle, Michael` or of `VAN DER GULIK`.
_TERMS_AT_THE_ENDS = [
    re.compile(pattern)
    for pattern in (
        rf"^{POSITION_CODE} (?=\S\S[^a-z]*$)",  # C STEVE OTT
        rf"(?<!,) {CODE}$",  # C McDavid EDM
        rf"^{POSITION_CODE} (?=\S\S)",  # C Steve Ott, but not R J Umberger
        rf"(?<!,) (?:{FULL_TEAM_NAME}|{TERM})$",  # Connor McDavid Edmonton Oilers
        rf"^(?!(VAN|DAL) [A-Z]{{2}})(?:{CODE}|{SPELLED_OUT}) (?=\S\S)(?!.*,)",  # EDM Connor McDavid
    )
]


def name_in(cell: str, is_last_first: bool = False) -> str:
    """The cell's first part that could be a name. A lone word yields to a later full name.

    >>> name_in("Hart: Connor Hellebuyck (G)"), name_in("C - Ovechkin, Washington")
    ('Connor Hellebuyck', 'Ovechkin')
    """
    parts = parts_of(cell, is_last_first)
    candidates = [part for part in parts if not is_team_or_position(part)]
    if not candidates:  # Dallas and St. Louis are names too, but the St. Louis Blues are not.
        return parts[0] if parts and not re.match(FULL_TEAM_NAME, parts[0]) else ""
    if " " in candidates[0]:
        return candidates[0]
    return next(filter(is_full_name, candidates), candidates[0])


def parts_of(cell: str, is_last_first: bool = False) -> list[str]:
    """The stretches of words between the signs, each without its teams, positions and remark."""
    return [_without_remark(part) for part in _stretches(cell, is_last_first)]


def remarks_in(cell: str, is_last_first: bool) -> list[str]:
    """The last words that `parts_of` drops, any of which may have been a mistyped surname."""
    return [part.split()[-1] for part in _stretches(cell, is_last_first) if _has_remark(part)]


def _has_remark(part: str) -> bool:
    """Whether a word in lower case follows a full name, as in `Anna Quill probable`."""
    name, _, last_word = part.rpartition(" ")
    follows_a_name = last_word.islower() and len(part) <= NAME_LIMIT and is_full_name(name)
    return follows_a_name and not label_of(part)


def _without_remark(part: str) -> str:
    return _without_terms(part.rpartition(" ")[0]) if _has_remark(part) else part


def _stretches(cell: str, is_last_first: bool) -> list[str]:
    text = _COMMA_BEFORE_SUFFIX.sub("", _INVISIBLE.sub("", cell[:CELL_LIMIT]))
    parts = []
    for stretch in _END_OF_NAME.split(_NICKNAME.sub("", text)):
        pieces = stretch.replace("_", " ").split(",")
        if is_last_first:
            pieces[:2] = [", ".join(pieces[:2])]
        parts += [" ".join(piece.split()).lstrip(". ,").rstrip(", ") for piece in pieces]
    return [_without_terms(part) for part in parts if any(map(str.isalpha, part))]


def _without_terms(part: str) -> str:
    """Drop teams and positions from both ends, while two words remain."""
    if len(part) > NAME_LIMIT or is_team_or_position(part):
        return part
    for term in _TERMS_AT_THE_ENDS:
        shorter = term.sub("", part)
        if shorter != part and " " in shorter:
            return _without_terms(shorter)
    return part


def is_team_or_position(text: str) -> bool:
    return bool(_ONLY_TERMS.fullmatch(text))


def is_full_name(name: str) -> bool:
    """Whether it has several words, and capitals where a name would have them."""
    words = name.split()
    has_capitals = len(words) > 1 and words[0][0].isupper() and not words[-1].islower()
    return has_capitals and not is_team_or_position(name)


def are_last_first(cells: Sequence[str]) -> bool:
    """Whether the cells of several words are mostly like `Crosby, Sidney`.

    `Eriksson Ek, Joel` looks just like `Sidney Crosby, Halifax`, so the plain ones decide.
    """
    voters = [cell for cell in cells if " " in cell and name_in(cell)]
    have_commas = most(", " in name_in(cell, is_last_first=True) for cell in voters)
    return have_commas and share(map(_is_plainly_last_first, voters)) >= _FEWEST_PLAIN


def _is_plainly_last_first(cell: str) -> bool:
    """`Giroux, C` is, but not `Crosby, Pittsburgh`, nor a row of a CSV file or of names."""
    names = [part for part in parts_of(cell, is_last_first=True) if not is_team_or_position(part)]
    is_a_row = re.search(r",\S", cell) or (len(names) > 1 and cell.count(",") > 1)
    if is_a_row or not names:
        return False
    found = _LAST_FIRST.fullmatch(names[0])
    return found is not None and (len(found[1]) == 1 or not is_team_or_position(found[1]))
