"""The labels that head a column of names, in English, French, German and the Nordic languages."""

import re
from typing import Literal

from anyascii import anyascii

from etl.parse.hockey_terms import TEAM_CODE
from etl.parse.tables import CELL_LIMIT

# A whole name, its first or last part, or a heading that picks no column, such as `Team name`.
Label = Literal["whole", "first", "last", "other"]

_FIRST = re.compile(
    r"(\w+ )?((first|given|fore|f) ?name)( default)?|first|prenom|vorname|forna[mv]n|etunimi"
)
_LAST = re.compile(
    r"(\w+ )?((last|family|sur|l) ?name)( default)?|last|nom de famille|(nach|familien)name"
    r"|e[ft]terna[mv]n|sukunimi"
)
_NAME = re.compile(r"\b((full|player|spieler)?names?|noms?|namn|navn|nafn|nimi)\b")
_NOT_A_PERSON = re.compile(
    r"\b(team|club|equipe|verein|lag|league|owner|manager|company|school|middle|nick|user|file)\b"
)
_PEOPLE = re.compile(
    r"""
    ( ( player | skater | athlete | pick | selection | student | employee | guest | member | person
      | participant | joueur | joueuse | spieler(in)? | spelare | spillere? | pelaaja
      ) s? \b [ ]?
    )+
    """,
    re.VERBOSE,
)
_POSITIONS = re.compile(r"((forward|cent(er|re)|winger|defen[cs]e(m[ae]n)?|goal(ie|tender))s? ?)+")
# The other labels of a table of players: an abbreviation such as GP or +/-, or a common word.
_OTHER_LABEL = re.compile(
    rf"(?!{TEAM_CODE}$)[A-Z/+%#.-]{{1,3}}(/[A-Z]+)?"
    r"|(?i:team|pos|position|rank|age|games|goals|assists|points|wins|losses)"
)
_FEWEST_LABELS = 3
_MOST_UNKNOWN = 0.25  # The share of a header's words. `Goalie JT Miller` has more.


def label_of(cell: str) -> Label | None:
    """What a column holds, if this is its heading.

    >>> label_of("skaterFullName"), label_of("Prénom"), label_of("Team name"), label_of("G. Player")
    ('whole', 'first', 'other', None)
    """
    without_notes = anyascii(cell[:CELL_LIMIT]).partition("(")[0]
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", without_notes)
    text = " ".join(words).lower()
    if _FIRST.fullmatch(text):
        return "first"
    if _LAST.fullmatch(text):
        return "last"
    if _NAME.search(text):
        return "other" if _NOT_A_PERSON.search(text) else "whole"
    if _POSITIONS.fullmatch(text):
        return "other"
    return "whole" if _PEOPLE.fullmatch(text) else None


def is_role(label: str) -> bool:
    """Whether a label could as well be what a row says of its person, as `Student` could."""
    return label.lower() in ("first", "last") or _PEOPLE.fullmatch(label.lower()) is not None


def is_row_of_labels(text: str) -> bool:
    """Whether a line is a header, even if only spaces divide it.

    >>> is_row_of_labels("Goalie GP W L SV% Price"), is_row_of_labels("Goalie Price G 31")
    (True, False)
    """
    words = text[:CELL_LIMIT].split()
    if len(words) < _FEWEST_LABELS or any(map(str.isdecimal, words)):
        return False
    others = [word for word in words if not _OTHER_LABEL.fullmatch(word)]
    unknown = [word for word in others if not label_of(word)]
    labels_people = len(unknown) < len(others)
    return labels_people and len(unknown) <= _MOST_UNKNOWN * len(words)
