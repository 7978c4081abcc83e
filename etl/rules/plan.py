"""Which seasons and teams are due, on which basis, and when to stop asking."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from etl.core.errors import SettingError, SourceError, UnavailableError
from etl.core.records import Basis, Calendar, FetchedSeason, Standings
from etl.core.seasons import label, parse_seasons
from etl.rules.gaps import WHOLE_SEASON
from etl.rules.stored import StoredLeague, StoredSeason

# How long `run` goes on asking about a known gap.
GAP_RETRY_PERIOD = timedelta(days=7)


@dataclass(frozen=True)
class Request:
    """What the user asked for. `run` is the default."""

    is_backfill: bool = False
    seasons: str | None = None  # As typed, such as 2015..2024.
    refresh: bool = False
    force: bool = False

    def wants(self, season: int) -> bool:
        return self.seasons is None or season in parse_seasons(self.seasons)


@dataclass(frozen=True)
class SeasonPlan:
    """One season to load. `current` is the latest standings, whichever season this is."""

    season: int
    basis: Basis
    current: Standings
    stored_season: StoredSeason
    request: Request
    standings_end: date | None = None  # None for the current season, whose standings are in hand.
    skipped_teams: frozenset[str] = frozenset()

    @property
    def is_past(self) -> bool:
        return self.season < self.current.season

    def teams_due(self, standings: Standings | SourceError) -> list[str]:
        if isinstance(standings, SourceError) or standings.season != self.season:
            return []
        return sorted(standings.teams.keys() - self.skipped_teams)


def seasons_due(
    current: Standings,
    basis: Basis,
    calendar: Calendar,
    league: StoredLeague,
    request: Request,
    now: datetime,
) -> list[SeasonPlan]:
    """The seasons to load, newest first. `basis` is that of the current one."""
    plans = [SeasonPlan(current.season, basis, current, league.season(current.season), request)]
    ends = {
        season: stored_season.standings_date
        for season, stored_season in league.seasons.items()
        if stored_season.is_followed and stored_season.standings_date
    }
    ends |= calendar.standings_ends
    past = sorted((season for season in ends if season < current.season), reverse=True)
    if not any(map(request.wants, [current.season, *past])):
        raise SettingError(
            f"The source has no such season. It has {label(min(past, default=current.season))} to "
            f"{label(current.season)}, and there was no 2004-05."
        )
    for season in past:
        stored_season = league.season(season)
        skipped_teams = _teams_to_skip(stored_season, request, now)
        if _is_due(stored_season, skipped_teams, request):
            plans.append(
                SeasonPlan(
                    season, "played", current, stored_season, request, ends[season], skipped_teams
                )
            )
    return [plan for plan in plans if request.wants(plan.season)]


def current_season_after(plan: SeasonPlan, stored_current_season: int) -> int:
    """History from an old copy of the source does not turn the current season back."""
    return max(plan.current.season, stored_current_season) if plan.is_past else plan.season


def reason_to_stop(
    plan: SeasonPlan, fetched: FetchedSeason, fetched_before: FetchedSeason | None
) -> str | None:
    """Why no more seasons should be asked for after this one, or None to go on.

    One past season may be broken by itself. The current one, or two in a row, mean an outage.
    """
    if fetched.refusal:
        return fetched.refusal
    is_second_in_a_row = fetched_before is not None and _was_unavailable(fetched_before)
    if _was_unavailable(fetched) and (is_second_in_a_row or not plan.is_past):
        return "the source is down"
    return None


def _was_unavailable(fetched: FetchedSeason) -> bool:
    """Whether the season could not be had, because the server failed or was silent."""
    if fetched.had_outage:
        return True
    if isinstance(fetched.standings, SourceError):
        return isinstance(fetched.standings, UnavailableError)
    failures = sum(isinstance(reply, UnavailableError) for reply in fetched.rosters.values())
    return failures == len(fetched.standings.teams)


def _teams_to_skip(stored_season: StoredSeason, request: Request, now: datetime) -> frozenset[str]:
    if request.refresh:
        return frozenset()
    final = {team for team, state in stored_season.teams.items() if state.is_final}
    if request.is_backfill:
        return frozenset(final - stored_season.gaps.keys())
    given_up = {
        team
        for team, gap in stored_season.gaps.items()
        if gap.is_permanent and now - gap.first_seen_at >= GAP_RETRY_PERIOD
    }
    return frozenset(final | given_up)


def _is_due(stored_season: StoredSeason, skipped_teams: frozenset[str], request: Request) -> bool:
    has_open_teams = bool(stored_season.active_teams.keys() - skipped_teams)
    if request.is_backfill:
        return has_open_teams or bool(stored_season.gaps) or not stored_season.teams
    return has_open_teams and stored_season.is_followed and WHOLE_SEASON not in skipped_teams
