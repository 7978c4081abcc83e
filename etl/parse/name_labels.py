"""The labels that head a column of names, in English, French, German and the Nordic languages."""

import re
from typing import Literal

from anyascii import anyascii

from etl.parse.name_cells import CELL_LIMIT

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
