"""The sentences that follow a problem's cause: what was kept, and what happens next."""

from etl.rules.gaps import WHOLE_SEASON
from etl.rules.plan import SeasonPlan


def what_stays(plan: SeasonPlan, team: str) -> str:
    """What the database goes on showing for a team whose reply was not used."""
    if team == WHOLE_SEASON:
        return ""
    if plan.stored_season.team(team).roster_basis:
        return "Its last good roster stays."
    return "It has no roster yet."


def who_retries(plan: SeasonPlan, team: str, has_gap: bool = False) -> str:
    """Which command will ask for the reply again."""
    stored_season = plan.stored_season
    if not plan.is_past:
        return "`run` asks again."
    if stored_season.is_final(team):
        return "`backfill` asks again." if has_gap else "`backfill --refresh` asks again."
    gap = stored_season.gaps.get(team)
    has_permanent_gap = gap is not None and gap.is_permanent
    if stored_season.is_followed and not has_permanent_gap:
        return "`run` asks again."
    return "`backfill` asks again."


def how_to_accept(plan: SeasonPlan) -> str:
    """How to overrule a hold."""
    command = "backfill" if plan.request.is_backfill else "run"
    return f"If the source is right, `{command} --force` accepts it."
