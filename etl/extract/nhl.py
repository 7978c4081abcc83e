"""The NHL's API, over HTTP or in a folder: which paths to ask, and what their replies mean."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar
from urllib.parse import urlsplit

from etl.errors import NotFoundError, SettingError, SourceError
from etl.extract import replies
from etl.extract.background import start_all
from etl.extract.files import check_url, read_file
from etl.masking import mask
from etl.records import Basis, Calendar, Roster, Standings
from etl.seasons import label
from etl.settings import is_url

REPLY_LIMIT = 5_000_000

# From this season on, the roster endpoint leaves out many who played.
FIRST_CLUB_STATS_SEASON = 20232024

_OTHER_CODES = {stored: other for other, stored in replies.STORED_CODES.items()}

Parsed = TypeVar("Parsed")


class Transport(Protocol):
    """Gives the bytes at an API path, such as `v1/standings/now`, or raises SourceError."""

    @property
    def workers(self) -> int: ...

    @property
    def is_down(self) -> bool: ...

    def address(self, path: str) -> str: ...

    def read(self, path: str) -> bytes: ...


class Folder:
    """Laid out like the API, with `.json` added."""

    workers = 0
    is_down = False

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def address(self, path: str) -> str:
        return f"{self._folder}/{path}.json"

    def read(self, path: str) -> bytes:
        return read_file(Path(self.address(path)), REPLY_LIMIT)


class Web:
    def __init__(self, base_url: str, rate_limit: float) -> None:
        from etl.extract import http  # requests is slow to import, and a folder does without.

        self._base = urlsplit(base_url)
        self._http = http.Http(http.Patience(), rate_limit)
        self.workers = self._http.workers

    @property
    def is_down(self) -> bool:
        return self._http.outage is not None

    def address(self, path: str) -> str:
        return self._base._replace(path=f"{self._base.path.rstrip('/')}/{path}").geturl()

    def read(self, path: str) -> bytes:
        return self._http.get(self.address(path), REPLY_LIMIT, looks_whole=_is_json).body


class NhlSource:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    @property
    def is_down(self) -> bool:
        return self._transport.is_down

    def current(self) -> tuple[Standings, Calendar]:
        """The latest standings, whose season is the current one, and the list of seasons."""
        tasks: list[Callable[[], Any]] = [
            partial(self._fetch, "v1/standings/now", replies.parse_standings),
            partial(self._fetch, "v1/standings-season", replies.parse_calendar),
        ]
        standings, calendar = start_all(tasks, self._transport.workers)
        return standings.result(), calendar.result()

    def standings(self, season: int, day: date) -> Standings:
        standings = self._fetch(f"v1/standings/{day}", replies.parse_standings)
        if standings.season != season:
            raise SourceError(f"The standings of {day} are for {label(standings.season)} instead.")
        return standings

    def rosters(
        self, season: int, teams: Sequence[str], basis: Basis
    ) -> Iterator[tuple[str, Future[Roster]]]:
        """Start fetching each team's roster. Its future raises SourceError if that fails."""
        tasks = [partial(self._roster, season, team, basis) for team in teams]
        return zip(teams, start_all(tasks, self._transport.workers), strict=True)

    def _roster(self, season: int, team: str, basis: Basis) -> Roster:
        try:
            return self._roster_by_code(season, team, basis)
        except NotFoundError:
            if team not in _OTHER_CODES:
                raise
            return self._roster_by_code(season, _OTHER_CODES[team], basis)

    def _roster_by_code(self, season: int, team: str, basis: Basis) -> Roster:
        path = f"v1/roster/{team}/{season}"
        if basis == "listed":
            return self._players(path, replies.parse_listed_roster)
        if season < FIRST_CLUB_STATS_SEASON:
            return self._players(path, replies.parse_roster)
        try:
            countries = self._fetch(path, replies.parse_roster).birth_countries
        except NotFoundError:
            countries = {}
        played = self._players(f"v1/club-stats/{team}/{season}/2", replies.parse_club_stats)
        return replace(played, birth_countries=countries)

    def _players(self, path: str, parse: Callable[[Any], Roster]) -> Roster:
        roster = self._fetch(path, parse)
        if not roster.entries:
            why = f"has no usable record; {roster.skipped[0]}" if roster.skipped else "is empty"
            raise SourceError(f"{mask(self._transport.address(path))}: the roster {why}.")
        return roster

    def _fetch(self, path: str, parse: Callable[[Any], Parsed]) -> Parsed:
        try:
            return parse(replies.parse_json(self._transport.read(path)))
        except replies.MalformedError as error:
            raise SourceError(f"{mask(self._transport.address(path))}: {error}.") from error


def open_nhl(source: str, rate_limit: float) -> NhlSource:
    """Check the setting. Nothing is asked of the source yet."""
    if is_url(source):
        check_url(source, "--nhl-source")
        return NhlSource(Web(source, rate_limit))
    folder = Path(source).expanduser().absolute()
    if not folder.is_dir():
        raise SettingError(
            f"The NHL source {folder} does not exist or is not a folder. "
            "Give --nhl-source a URL, or a folder that holds v1/standings/now.json."
        )
    return NhlSource(Folder(folder))


def _is_json(body: bytes) -> bool:
    try:
        replies.parse_json(body)
    except replies.MalformedError:
        return body.lstrip().startswith(b"<")  # A web page is wrong, but it is not cut short.
    return True
