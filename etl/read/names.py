"""Names as they are searched, and the common names of teams and countries."""

import re
import tomllib
import unicodedata
from pathlib import Path

from anyascii import anyascii

_COMMON_NAMES = tomllib.loads(Path(__file__).with_name("common_names.toml").read_text("utf-8"))
COUNTRIES: dict[str, list[str]] = _COMMON_NAMES["countries"]

_IGNORED = re.compile(r"[-'’.\s\u0300-\u036f]")  # The range is the accents that stand alone.


def searchable(name: str) -> str:
    """Lower case, with accents folded and a name's own punctuation and spaces left out."""
    composed = unicodedata.normalize("NFC", name)
    folded = "".join(anyascii(char) if char.isalpha() else char for char in composed)
    return _IGNORED.sub("", folded).lower()


def search_terms(text: str) -> list[str]:
    """The text's words, as they are searched."""
    terms = (searchable(word) for word in text.replace(",", " ").split())
    return [term for term in terms if term]


def team_words(team: str, team_name: str) -> list[str]:
    """Every word that finds the team."""
    return search_terms(f"{team_name} {_COMMON_NAMES['teams'].get(team, '')}")


def country_words(country: str) -> list[str]:
    """Every word that finds a country's players: those of its names, and those for its people.

    >>> country_words("SWE")
    ['sweden', 'swedish', 'swede', 'swedes']
    """
    return search_terms(" ".join([*COUNTRIES[country], _COMMON_NAMES["nationalities"][country]]))


def country_code(typed: str) -> str:
    """The code of the country with that name. Anything else is taken to be a code."""
    codes = {searchable(name): code for code, names in COUNTRIES.items() for name in names}
    return codes.get(searchable(typed), typed.upper())
