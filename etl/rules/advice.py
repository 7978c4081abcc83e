"""The sentences that follow a problem's cause: what was kept, and what happens next."""

from etl.rules.gaps import WHOLE_SEASON
from etl.rules.plan import SeasonPlan


def what_stays(plan: SeasonPlan, team: str) -> str:
    if team == WHOLE_SEASON:
        return ""
    has_roster = plan.stored_season.team(team).roster_basis
    return "Its last good roster stays." if has_roster else "It has no roster yet."


def who_retries(plan: SeasonPlan, team: str, has_gap: bool = False) -> str:
    states = (
        plan.stored_season.active_teams.values()
        if team == WHOLE_SEASON
        else [plan.stored_season.team(team)]
    )
    if plan.is_past and states and all(state.is_final for state in states):
        return "`backfill` asks again." if has_gap else "`backfill --refresh` asks again."
    gap = plan.stored_season.gaps.get(team)
    is_followed = plan.stored_season.is_followed and not (gap and gap.is_permanent)
    return "`backfill` asks again." if plan.is_past and not is_followed else "`run` asks again."


def how_to_accept(plan: SeasonPlan) -> str:
    command = "backfill" if plan.request.is_backfill else "run"
    return f"If the source is right, `{command} --force` accepts it."
