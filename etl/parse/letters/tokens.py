"""Splits a line of letter values into its letters, its numbers and its words."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

LETTER_LABEL = r"letters?|tile|buchstaben?|lettres?|bokstav"
POINTS_LABEL = r".*(point|value|score|pts|worth|wert|punkt|valeur|poäng).*|pt"
COUNT_LABEL = r".*(count|quantity|qty|number|amount|freq|distrib|tiles|anzahl|antal).*"

_TOKEN = re.compile(
    r"""
    (?P<NUMBER>
        (?: (?<! [\w)\]] ) [-–−] )?                # A dash that touches no letter is a minus.
        (?: (?<!\w) \d+ (?: [.,] \d+ )? [eE] [-+]? \d+ (?!\w)  # 1.0E+01, from a spreadsheet.
          | \d+ (?: [.,/] \d+ )? [¼-¾]?            # 10, and fractions, which are refused later.
          | (?<! [\w.)\]] ) \. \d+ ) )
    | (?P<BLANK>
        \? (?= \W* \d ) | [*_] (?= \W* 0 )         # Before its points, a sign is the blank tile.
        | (?i: \b (?: blanks? | joker ) \b ) )
    | (?P<WORD>
        (?i: \b n/a \b ) | \#N/A | \#DIV/0!        # What a spreadsheet has in place of a number.
        | [^\W\d_]+ (?: ['’·] [^\W\d_]+ )* )       # A letter too, or a tile such as L·L.
    """,
    re.VERBOSE,
)
_COUNT = re.compile(r"×\s*\d+|\b\d+\s*×|(?<=[\s(,;])x\d+|\b\d+x\b|(?i:\b\d+ tiles?\b)")
_LETTER_TOUCHING_ITS_POINTS = re.compile(r"\b[^\W\d_x]\d|\d[^\W\d_x]\b")


class Kind(Enum):
    LETTER = auto()
    BLANK = auto()
    NUMBER = auto()
    WORD = auto()


class Token(NamedTuple):
    kind: Kind
    text: str


class Value(NamedTuple):
    """The points that a line gives to a letter. Both are as written, and not yet checked."""

    line: int
    letter: str
    points: str


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    tokens: list[Token]

    def texts(self, kind: Kind) -> list[str]:
        return [token.text for token in self.tokens if token.kind is kind]

    @property
    def letters(self) -> list[str]:
        return self.texts(Kind.LETTER)

    @property
    def numbers(self) -> list[str]:
        return self.texts(Kind.NUMBER)

    @property
    def words(self) -> list[str]:
        """Its words, except a unit such as `points`."""
        return [word for word in self.texts(Kind.WORD) if not is_unit(word)]

    @property
    def gives_points(self) -> bool:
        return bool(self.letters and self.numbers)

    def begins_with(self, kind: Kind) -> bool:
        return bool(self.tokens) and self.tokens[0].kind is kind


def tokens_in(text: str) -> list[Token]:
    """The letters, blanks, numbers and words of a text. Punctuation and counts are left out.

    >>> [token.text for token in tokens_in("A x9 (1 point), B-3, C -3")]
    ['A', '1', 'point', 'B', '3', 'C', '-3']
    """
    if not _LETTER_TOUCHING_ITS_POINTS.search(text):  # In `w4 x8`, the x is a letter.
        text = _COUNT.sub(" ", text)
    tokens = []
    for match in _TOKEN.finditer(text):
        is_letter = len(match[0]) == 1 and match[0].isalpha()
        tokens.append(Token(Kind.LETTER if is_letter else Kind[str(match.lastgroup)], match[0]))
    return tokens


def with_groups_split(line: Line) -> Line:
    """Where the points come first, capitals written together are a group of letters.

    >>> with_groups_split(Line(1, "", tokens_in("2 POINTS: DG"))).letters
    ['D', 'G']
    """
    is_about_blanks = bool(line.texts(Kind.BLANK)) and len(line.numbers) == 1
    ends_with_number = bool(line.tokens) and line.tokens[-1].kind is Kind.NUMBER
    if not line.begins_with(Kind.NUMBER) or ends_with_number or is_about_blanks:
        return line
    if line.letters and len(line.numbers) == 1:  # In `5: CH, Q`, the letters are listed apart.
        return line
    tokens = []
    for token in line.tokens:
        if token.kind is Kind.WORD and token.text.isupper() and not is_unit(token.text):
            tokens += [Token(Kind.LETTER, letter) for letter in token.text]
        else:
            tokens.append(token)
    return replace(line, tokens=tokens)


def with_prose_as_words(line: Line) -> Line:
    """In a file of capitals, a small letter among words is a word too, unless it comes first.

    >>> with_prose_as_words(Line(1, "", tokens_in("Q 10, a rare tile"))).letters
    ['Q']
    """
    if not line.words:
        return line
    tokens = line.tokens[:1]
    for token in line.tokens[1:]:
        is_prose = token.kind is Kind.LETTER and token.text.islower()
        tokens.append(Token(Kind.WORD, token.text) if is_prose else token)
    return replace(line, tokens=tokens)


def is_unit(word: str) -> bool:
    return re.fullmatch(POINTS_LABEL, word, re.IGNORECASE) is not None


def number_in(text: str) -> float | None:
    """The number that the text is, if it is one.

    >>> number_in("2"), number_in("2,0"), number_in("2E+00"), number_in("two")
    (2.0, 2.0, 2.0, None)
    """
    if not re.fullmatch(r"[-+–−]?(\d++([.,]\d++)?|[.,]\d++)([eE][-+]?\d++)?", text):
        return None
    return float(re.sub("[–−]", "-", text).replace(",", "."))
