"""What the search box needs: the words for each team and country, and how to fold letters."""

import unicodedata
from dataclasses import dataclass

from etl.read.names import COUNTRIES, country_words, searchable, team_words
from etl.report.queries import Report

# The blocks Latin-1 Supplement, Latin Extended-A and Latin Extended-B.
_LATIN_LETTERS = "".join(map(chr, range(0xC0, 0x250)))


@dataclass(frozen=True)
class SearchWords:
    """The words for each code, and the plain spelling of letters, which the scripts read."""

    teams: dict[str, list[str]]
    countries: dict[str, list[str]]  # Empty if no player's birth country is known.
    plain_letters: dict[str, str]


def build_search_words(report: Report) -> SearchWords:
    names = "".join(player.row["full_name"] for player in report.players)
    has_countries = any(player.row["birth_country"] for player in report.players)
    return SearchWords(
        teams={row["team"]: team_words(row["team"], row["team_name"]) for row in report.teams},
        countries={code: country_words(code) for code in COUNTRIES} if has_countries else {},
        plain_letters=_plain_letters(_LATIN_LETTERS + names),
    )


def _plain_letters(text: str) -> dict[str, str]:
    """How `searchable` folds those letters of the text that are not just a plain one with accents.

    A browser can drop an accent by itself, but it has to be told the rest.

    >>> _plain_letters("Søren Weiß-Stützle")
    {'ß': 'ss', 'ø': 'o'}
    """
    letters = sorted(set(unicodedata.normalize("NFC", text.lower())))
    return {
        letter: searchable(letter)
        for letter in letters
        if letter.isalpha() and not unicodedata.normalize("NFD", letter)[0].isascii()
    }
