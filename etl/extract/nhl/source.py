"""Which paths of the NHL's API to ask, and what their replies mean."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from etl.core.errors import (
    NotFoundError,
    SettingError,
    SourceError,
    UnusableReplyError,
)
from etl.core.masking import mask
from etl.core.records import Basis, Calendar, FetchedSeason, Roster, Standings
from etl.core.settings import NhlSettings
from etl.extract.nhl import replies
from etl.extract.nhl.snapshots import open_snapshot
from etl.extract.nhl.transport import Transport
from etl.extract.threads import map_in_threads
from etl.rules.plan import SeasonPlan

# From this season on, the roster endpoint leaves out many who played.
FIRST_CLUB_STATS_SEASON = 20232024

_OTHER_CODES = {stored: other for other, stored in replies.STORED_CODES.items()}

Parsed = TypeVar("Parsed")


def open_nhl(settings: NhlSettings) -> Transport:
    """The source that the settings name. Nothing is asked of it yet."""
    source = settings.source
    if not isinstance(source, Path):
        from etl.extract.nhl.web import Web  # requests is slow to import, and files do without.

        return Web(source, settings.rate_limit, settings.timeout)
    if not source.exists():
        raise SettingError(
            f"The NHL source {mask(str(source))} does not exist. "
            "Give --nhl-source a URL, or a folder or a zip that holds v1/standings/now.json."
        )
    return open_snapshot(source)


def fetch_current(nhl: Transport) -> tuple[Standings, Calendar]:
    """The latest standings, whose season is the current one, and the list of seasons."""
    try:
        standings = _fetch(nhl, "v1/standings/now", replies.parse_standings)
        return standings, _fetch(nhl, "v1/standings-season", replies.parse_calendar)
    except SourceError as error:
        raise SourceError(
            f"{error} Nothing was changed. Check the network and --nhl-source, or try it "
            "offline with `make demo` or `nhl-scrabble-etl demo`."
        ) from error


def fetch_season(
    nhl: Transport, plan: SeasonPlan, show_share_done: Callable[[float], None]
) -> FetchedSeason:
    """A season's standings, and the rosters that are due. An error takes the place of its reply."""
    standings = _standings(nhl, plan)
    teams = plan.teams_due(standings)
    arriving = map_in_threads(lambda team: _roster(nhl, plan, team), teams, nhl.workers)
    rosters: dict[str, Roster | SourceError] = {}
    for team, roster in zip(teams, arriving, strict=True):
        show_share_done(len(rosters) / len(teams))
        rosters[team] = roster
    refusal = nhl.refusal()
    had_outage = nhl.clear_outage()  # The next season gives the source a fresh chance.
    return FetchedSeason(standings, rosters, refusal, had_outage)


def _standings(nhl: Transport, plan: SeasonPlan) -> Standings | SourceError:
    """A season's last standings, or the error in their place."""
    if not plan.standings_end:
        return plan.current
    try:
        return _fetch(nhl, f"v1/standings/{plan.standings_end}", replies.parse_standings)
    except SourceError as error:
        return error


def _roster(nhl: Transport, plan: SeasonPlan, team: str) -> Roster | SourceError:
    """A team's roster, or the error in its place. Two old clubs have a second code to try."""
    try:
        return _roster_by_code(nhl, plan.season, team, plan.basis)
    except NotFoundError as error:
        if team in _OTHER_CODES:
            return _roster(nhl, plan, _OTHER_CODES[team])
        return error
    except SourceError as error:
        return error


def _roster_by_code(nhl: Transport, season: int, team: str, basis: Basis) -> Roster:
    path = f"v1/roster/{team}/{season}"
    if basis == "listed" or season < FIRST_CLUB_STATS_SEASON:
        return _fetch(nhl, path, replies.parse_roster)
    played = _fetch(nhl, f"v1/club-stats/{team}/{season}/2", replies.parse_club_stats)
    # Club stats have no bios, so the roster is asked for those.
    try:
        return replace(played, bios=_fetch(nhl, path, replies.parse_bios))
    except (NotFoundError, UnusableReplyError):
        return played
    except SourceError as error:
        return replace(played, bios_error=str(error))


def _fetch(nhl: Transport, path: str, parse: Callable[[Any], Parsed]) -> Parsed:
    try:
        return parse(replies.parse_json(nhl.read(path)))
    except replies.MalformedError as error:
        kind = NotFoundError if isinstance(error, replies.EmptyError) else UnusableReplyError
        raise kind(f"{nhl.address(path)}: {error}.") from error
