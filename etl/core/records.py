"""The plain values that pass from fetching to checking to saving."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, Literal, NamedTuple

from etl.core.errors import SourceError

Basis = Literal["listed", "played"]
Name = tuple[str, str]  # first, last
Row = dict[str, Any]  # Of a table or a view, by column.
Day = date  # For a class that has a field named `date`.
Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


class Problem(NamedTuple):
    """Something that went wrong in a run. The subject is a job, or a team and a season."""

    subject: str
    message: str


class Standing(NamedTuple):
    """A team's row in the standings."""

    team: str
    team_name: str
    division: str | None = None
    conference: str | None = None
    nhl_points: int | None = None


@dataclass(frozen=True)
class Standings:
    """A season's teams, as the source had them on a date."""

    season: int
    date: date
    teams: Mapping[str, Standing]
    requested_on: Day | None = None  # The day of the request, by the source's clock.


@dataclass(frozen=True)
class Calendar:
    """The source's list of seasons."""

    current_date: date | None  # Not today, but the last day with standings.
    standings_ends: Mapping[int, date]


class Entry(NamedTuple):
    """A player as one roster has him."""

    first_name: str
    last_name: str
    position_code: str | None

    @property
    def name(self) -> Name:
        return self.first_name, self.last_name


Entries = Mapping[int, Entry]  # By player.


class Bio(NamedTuple):
    """What a reply says of a player himself. Each field is a column of `base_players`."""

    birth_country: str | None = None
    birth_date: date | None = None
    sweater_number: int | None = None


@dataclass(frozen=True)
class Roster:
    """One team's reply."""

    entries: Entries
    bios: Mapping[int, Bio] = field(default_factory=dict)  # By player.
    skipped: tuple[str, ...] = ()  # Describes each record that could not be used.
    games_per_start: float | None = None  # The skaters' games for each start by a goalie.
    bios_error: str | None = None  # Why the bios could not be asked for.


@dataclass(frozen=True)
class FetchedSeason:
    """What the source gave, or the error in its place. Only the teams asked for are here."""

    standings: Standings | SourceError
    rosters: Mapping[str, Roster | SourceError] = field(default_factory=dict)
    refusal: str | None = None  # Why the server wants no more requests, if so.
    had_outage: bool = False  # So many requests failed in a row that the rest were not made.


@dataclass(frozen=True)
class ReadingOptions:
    """What the user says that a word list is. None leaves it to be guessed."""

    encoding: str | None = None
    column: str | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class WordListOrigin:
    """Where a word list came from, and all that decides whether it must be read again."""

    source: str  # `default`, a file's path, or a URL as it may be shown.
    url_sha256: str | None  # Tells apart two URLs that are shown alike.
    sha256: str
    etag: str | None
    last_modified: str | None
    tiles_name: str
    tile_points: dict[str, int]
    options: ReadingOptions
    rules_version: int

    def has_same_source(self, other: "WordListOrigin") -> bool:
        return (self.source, self.url_sha256) == (other.source, other.url_sha256)


@dataclass(frozen=True)
class StoredList:
    origin: WordListOrigin
    word_count: int
