"""Which paths of the NHL's API to ask, and what their replies mean."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from etl.errors import (
    NotFoundError,
    SettingError,
    SourceError,
    UnavailableError,
    UnusableReplyError,
)
from etl.extract.background import start_all
from etl.extract.nhl import replies
from etl.extract.nhl.snapshots import open_snapshot
from etl.extract.nhl.transport import Transport
from etl.extract.urls import check_url
from etl.masking import mask
from etl.records import Basis, Calendar, Fault, FetchedSeason, Roster, Standings
from etl.rules.plan import SeasonPlan
from etl.settings import Settings, is_url

# From this season on, the roster endpoint leaves out many who played.
FIRST_CLUB_STATS_SEASON = 20232024

_OTHER_CODES = {stored: other for other, stored in replies.STORED_CODES.items()}

Parsed = TypeVar("Parsed")


def open_nhl(settings: Settings) -> Transport:
    """Check the setting. Nothing is asked of the source yet."""
    rate_limit, timeout = settings.requests_a_second(), settings.timeout_seconds()
    if is_url(settings.nhl_source):
        from etl.extract.nhl.web import Web  # requests is slow to import, and files do without.

        check_url(settings.nhl_source, "--nhl-source")
        return Web(settings.nhl_source, rate_limit, timeout)
    path = Path(settings.nhl_source).expanduser().absolute()
    if not path.exists():
        raise SettingError(
            f"The NHL source {mask(str(path))} does not exist. "
            "Give --nhl-source a URL, or a folder or a zip that holds v1/standings/now.json."
        )
    return open_snapshot(path)


def fetch_current(nhl: Transport) -> tuple[Standings, Calendar]:
    """The latest standings, whose season is the current one, and the list of seasons."""
    tasks: list[Callable[[], Any]] = [
        partial(_fetch, nhl, "v1/standings/now", replies.parse_standings),
        partial(_fetch, nhl, "v1/standings-season", replies.parse_calendar),
    ]
    standings, calendar = start_all(tasks, nhl.workers)
    try:
        return standings.result(), calendar.result()
    except SourceError as error:
        raise SourceError(
            f"{error} Nothing was changed. Check the network and --nhl-source, or try it "
            "offline with `make demo` or `nhl-scrabble-etl demo`."
        ) from error


def fetch_season(
    nhl: Transport, plan: SeasonPlan, advance: Callable[[float], None] = lambda share: None
) -> FetchedSeason:
    """`advance` is told what share of the teams has arrived."""
    standings = plan.current
    if plan.standings_end:
        try:
            standings = _fetch(nhl, f"v1/standings/{plan.standings_end}", replies.parse_standings)
        except SourceError as error:
            return FetchedSeason(_fault(error))
    teams = plan.teams_due(standings) if standings.season == plan.season else []
    tasks = [partial(_roster, nhl, plan.season, team, plan.basis) for team in teams]
    rosters, faults = {}, {}
    for number, reply in enumerate(start_all(tasks, nhl.workers)):
        advance(number / len(teams))
        try:
            rosters[teams[number]] = reply.result()
        except SourceError as error:
            faults[teams[number]] = _fault(error)
    return FetchedSeason(standings, rosters, faults)


def _roster(nhl: Transport, season: int, team: str, basis: Basis) -> Roster:
    try:
        return _roster_by_code(nhl, season, team, basis)
    except NotFoundError:
        if team not in _OTHER_CODES:
            raise
        return _roster_by_code(nhl, season, _OTHER_CODES[team], basis)


def _roster_by_code(nhl: Transport, season: int, team: str, basis: Basis) -> Roster:
    path = f"v1/roster/{team}/{season}"
    if basis == "listed":
        return _fetch(nhl, path, replies.parse_listed_roster)
    if season < FIRST_CLUB_STATS_SEASON:
        return _fetch(nhl, path, replies.parse_roster)
    played = _fetch(nhl, f"v1/club-stats/{team}/{season}/2", replies.parse_club_stats)
    try:
        return replace(played, birth_countries=_fetch(nhl, path, replies.parse_birth_countries))
    except (NotFoundError, UnusableReplyError):
        return played
    except SourceError as error:
        return replace(played, countries_fault=str(error))


def _fetch(nhl: Transport, path: str, parse: Callable[[Any], Parsed]) -> Parsed:
    try:
        return parse(replies.parse_json(nhl.read(path)))
    except replies.MalformedError as error:
        kind = NotFoundError if isinstance(error, replies.EmptyError) else UnusableReplyError
        raise kind(f"{nhl.address(path)}: {error}.") from error


def _fault(error: SourceError) -> Fault:
    if isinstance(error, NotFoundError):
        return Fault("missing", str(error))
    return Fault("unavailable" if isinstance(error, UnavailableError) else "other", str(error))
