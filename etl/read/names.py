"""Names as they are searched, and the common names of teams and countries."""

import re
import tomllib
import unicodedata
from pathlib import Path

from anyascii import anyascii

_COMMON_NAMES = tomllib.loads(Path(__file__).with_name("common_names.toml").read_text("utf-8"))
COUNTRIES: dict[str, list[str]] = _COMMON_NAMES["countries"]


def searchable(name: str) -> str:
    """Lower case, with accents folded and a name's own punctuation and spaces left out."""
    letters = (anyascii(c) if c.isalpha() else c for c in unicodedata.normalize("NFC", name))
    return re.sub(r"[-'’.\s\u0300-\u036f]", "", "".join(letters)).lower()


def search_terms(text: str) -> list[str]:
    return list(filter(None, map(searchable, text.replace(",", " ").split())))


def team_words(team: str, team_name: str) -> list[str]:
    """Every word that finds the team."""
    return search_terms(f"{team_name} {_COMMON_NAMES['teams'].get(team, '')}")


def country_code(typed: str) -> str:
    """The code of the country with that name. Anything else is taken to be a code."""
    codes = {searchable(name): code for code, names in COUNTRIES.items() for name in names}
    return codes.get(searchable(typed), typed.upper())
