"""What extract hands to load: plain values, already checked and cleaned."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

Basis = Literal["listed", "played"]
Name = tuple[str, str]  # first, last


class Problem(NamedTuple):
    subject: str
    message: str


class Team(NamedTuple):
    code: str
    name: str
    division: str | None
    conference: str | None
    nhl_points: int | None


@dataclass(frozen=True)
class Standings:
    season: int
    date: date
    teams: tuple[Team, ...]


@dataclass(frozen=True)
class Calendar:
    """The source's own date, and the last day of each season's standings."""

    today: date | None
    standings_ends: Mapping[int, date]


class Entry(NamedTuple):
    """A player as one roster has him."""

    first_name: str
    last_name: str
    position_code: str | None


@dataclass(frozen=True)
class Roster:
    """One team's players by id. `skipped` describes the records that could not be used."""

    entries: Mapping[int, Entry]
    birth_countries: Mapping[int, str]
    skipped: tuple[str, ...] = ()


@dataclass(frozen=True)
class SeasonRosters:
    """A season as fetched. `rosters` lacks the teams that failed or were not asked for."""

    standings: Standings
    basis: Basis
    current_season: int
    rosters: Mapping[str, Roster]


@dataclass(frozen=True)
class WordListOrigin:
    """Where a word list came from, and all that decides whether it must be read again."""

    source: str
    sha256: str
    etag: str | None
    last_modified: str | None
    tiles_name: str
    tile_points: dict[str, int]
    rules_version: int
