"""Whether standings are to be believed, and what they mean for the teams that they lack."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta

from etl.core.errors import SourceError
from etl.core.records import Calendar, Standings
from etl.core.seasons import label
from etl.rules.gaps import CONFIRMATION_DELAY
from etl.rules.plan import Request, SeasonPlan
from etl.rules.stored import StoredLeague, TeamState

# Time zones and a slow clock account for this much.
CLOCK_SLACK = timedelta(days=2)
# Real summers last over five months.
SHORTEST_SUMMER = timedelta(days=60)
# Teams fold or change their code one or two at a time. More than that is a broken reply.
MOST_RETIRED_AT_ONCE = 2


def validate_current(
    current: Standings, calendar: Calendar, league: StoredLeague, request: Request, now: datetime
) -> tuple[Standings, Calendar]:
    """Both, with their dates as far as they can be believed. Raises SourceError to hold them."""
    latest_possible = now.date() + CLOCK_SLACK
    if calendar.today and calendar.today > latest_possible:
        calendar = replace(calendar, today=None)
    if calendar.today:
        current = replace(current, date=min(current.date, calendar.today))

    # A season that was announced, but never gave a roster, is no yardstick.
    followed = (season for season, stored in league.seasons.items() if stored.is_followed)
    stored_season = max((s for s in followed if s <= league.current_season), default=0)
    stored_date = league.season(stored_season).standings_date
    if stored_date and not _lies_in(stored_season, stored_date):
        stored_date = None
    if stored_date and calendar.today and stored_date > latest_possible:
        stored_date = None  # It was believed on a day when there was no calendar to cap it.

    reason = _reason_to_hold(current, stored_season, stored_date, request)
    if reason and not request.force:
        raise SourceError(
            f"The source's standings ({label(current.season)}, {current.date}) {reason}, "
            "so nothing was changed. If they are right, --force accepts them."
        )
    return current, calendar


def team_states(plan: SeasonPlan, standings: Standings, now: datetime) -> dict[str, TeamState]:
    """Every team, stored or listed, as these standings leave it."""
    states = dict(plan.stored.teams)
    for team in standings.teams:
        states[team] = replace(plan.stored.team(team), missing_since=None, retired_at=None)
    lacking = teams_lacking(states, standings)
    may_retire = len(lacking) <= MOST_RETIRED_AT_ONCE
    for team in plan.stored.active_teams.keys() - standings.teams.keys():
        state = states[team]
        if state.is_final or not may_retire:
            continue
        since = state.missing_since or now
        if not state.roster_basis or plan.request.force or now - since >= CONFIRMATION_DELAY:
            states[team] = TeamState(retired_at=now)
        else:
            states[team] = replace(state, missing_since=since)
    return states


def teams_lacking(states: Mapping[str, TeamState], standings: Standings) -> list[str]:
    """The teams with a roster that the standings do not list."""
    absent = states.keys() - standings.teams.keys()
    return sorted(team for team in absent if states[team].roster_basis)


def _reason_to_hold(
    current: Standings, stored_season: int, stored_date: date | None, request: Request
) -> str | None:
    if not _lies_in(current.season, current.date):
        return "are dated outside their season"
    if current.season > stored_season:
        if stored_date and current.date - stored_date < SHORTEST_SUMMER:
            return (
                f"begin a new season under {SHORTEST_SUMMER.days} days after those stored "
                f"({label(stored_season)}, {stored_date})"
            )
        return None
    is_older = current.season < stored_season or current.date < (stored_date or date.min)
    # History may come from an old copy of the source.
    return "are older than those stored" if is_older and request.wants(current.season) else None


def _lies_in(season: int, day: date) -> bool:
    first_year, second_year = divmod(season, 10000)
    return first_year <= day.year <= second_year
