"""The settings that say where data comes from, and the defaults of all settings."""

from dataclasses import dataclass

DEFAULT_DATABASE = "nhl_scrabble.db"
DEFAULT_NHL_SOURCE = "https://api-web.nhle.com"
DEFAULT_RATE_LIMIT = 2.0


@dataclass(frozen=True)
class Sources:
    """`words` and `word_tiles` are None to mean "as last loaded"."""

    nhl: str = DEFAULT_NHL_SOURCE
    words: str | None = None
    word_tiles: str | None = None
    rate_limit: float = DEFAULT_RATE_LIMIT


def is_url(source: str) -> bool:
    return "://" in source
