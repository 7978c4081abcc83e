"""Judges a season's replies before anything is stored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from etl.core.errors import NotFoundError, SourceError
from etl.core.records import Entries, FetchedSeason, Problem, Roster, Standings
from etl.core.seasons import label
from etl.rules import rosters as holds
from etl.rules.gaps import Finding, as_answer, is_confirmed, settle
from etl.rules.plan import SeasonPlan
from etl.rules.standings import MOST_RETIRED_AT_ONCE, team_states, teams_lacking
from etl.rules.stored import WHOLE_SEASON, Gap, StoredRosters, TeamState

_HOURS = f"{holds.CONFIRMATION_DELAY.total_seconds() / 3600:g} hours"


@dataclass(frozen=True)
class ValidatedSeason:
    """`teams` and `gaps` are the whole season's, as they are to stand."""

    teams: Mapping[str, TeamState]
    gaps: Mapping[str, Gap]
    problems: list[Problem]
    standings: Standings | None = None
    rosters: Mapping[str, Entries] = field(default_factory=dict)  # Those that are accepted.
    birth_countries: Mapping[int, str] = field(default_factory=dict)
    held: int = 0
    has_gaps_from_this_run: bool = False


def validate_season(
    plan: SeasonPlan, fetched: FetchedSeason, stored: StoredRosters, now: datetime
) -> ValidatedSeason:
    standings = fetched.standings
    if isinstance(standings, SourceError):
        return _refused(plan, _failed(plan, WHOLE_SEASON, standings), now)
    if doubt := _doubt_standings(plan, standings, stored):
        return _refused(plan, doubt, now)

    teams = team_states(plan, standings, now)
    rosters = {team: reply for team, reply in fetched.rosters.items() if isinstance(reply, Roster)}
    wanted = {
        team: _keep_stored_players(plan, team, roster, stored) for team, roster in rosters.items()
    }
    held = {} if plan.request.force else _holds(plan, rosters, wanted, teams, stored, now)
    findings = [*_lacking(plan, standings, teams), *held.values()]
    findings += [
        _failed(plan, team, reply)
        for team, reply in fetched.rosters.items()
        if isinstance(reply, SourceError)
    ]

    accepted, countries = {}, dict[int, str]()
    for team, roster in rosters.items():
        if team in held:
            continue
        is_worse = _is_worse(plan, team, roster, wanted[team], stored.entries.get(team, {}))
        flaws = list(_flaws(plan, team, roster, is_worse))
        findings += flaws
        if not is_worse:
            accepted[team] = wanted[team]
            countries |= roster.birth_countries
            stays_final = teams[team].is_final and not holds.shortfall(roster)
            teams[team] = TeamState(plan.basis, plan.is_past and (stays_final or not flaws))

    new_gaps, problems = settle(findings, plan.stored.gaps, now)
    unanswered = standings.teams.keys() - accepted.keys()
    old_gaps = {team: gap for team, gap in plan.stored.gaps.items() if team in unanswered}
    return ValidatedSeason(
        teams=teams,
        gaps=old_gaps | new_gaps,
        problems=[_problem(plan, finding) for finding in problems],
        standings=standings,
        rosters=accepted,
        birth_countries=countries,
        held=len(held),
        has_gaps_from_this_run=bool(held or (plan.is_past and new_gaps)),
    )


def _refused(plan: SeasonPlan, finding: Finding, now: datetime) -> ValidatedSeason:
    """A season whose standings cannot be used changes in nothing but its gaps."""
    gaps, problems = settle([finding], plan.stored.gaps, now)
    return ValidatedSeason(
        teams=plan.stored.teams,
        gaps={**plan.stored.gaps, **gaps},
        problems=[_problem(plan, problem) for problem in problems],
        has_gaps_from_this_run=bool(gaps),
    )


def _doubt_standings(
    plan: SeasonPlan, standings: Standings, stored: StoredRosters
) -> Finding | None:
    if standings.season != plan.season:
        cause = f"The standings of {plan.standings_end} are for {label(standings.season)} instead."
        return Finding(WHOLE_SEASON, cause, _retry(plan, WHOLE_SEASON))
    is_short = plan.is_past and 2 * len(standings.teams) < stored.teams_next_season
    if is_short and not plan.request.force:
        cause = (
            f"The standings are held: they have {len(standings.teams)} teams, where the next "
            f"season has {stored.teams_next_season}."
        )
        return Finding(WHOLE_SEASON, cause, _way_out(plan), "held")
    return None


def _keep_stored_players(
    plan: SeasonPlan, team: str, roster: Roster, stored: StoredRosters
) -> Entries:
    """A skipped record could be anyone, so that reply removes nobody of its own basis."""
    if not roster.skipped:
        return roster.entries
    before = stored.entries.get(team, {})
    if plan.stored.team(team).roster_basis != plan.basis:
        listed = stored.last_listed.get(team, {}) if plan.basis == "listed" else {}
        before = {id: entry for id, entry in before.items() if id in listed}
    return {**before, **roster.entries}


def _holds(
    plan: SeasonPlan,
    rosters: Mapping[str, Roster],
    wanted: Mapping[str, Entries],
    teams: Mapping[str, TeamState],
    stored: StoredRosters,
    now: datetime,
) -> dict[str, Finding]:
    players = {team: entries.keys() for team, entries in wanted.items()}
    last_listed = {team: names.keys() for team, names in stored.last_listed.items()}
    reasons = holds.too_small(players, last_listed) if plan.basis == "listed" else {}
    reasons |= holds.borrowed(
        {team: roster.entries.keys() for team, roster in rosters.items() if team not in reasons},
        {team: was.keys() for team, was in stored.entries.items() if not teams[team].retired_at},
    )

    held = {}
    for team, roster in rosters.items():
        reason, outlook = reasons.get(team), _way_out(plan)
        if not reason and plan.basis == "played":
            before = stored.entries.get(team, {})
            reason = holds.loss(roster, wanted[team], before, teams[team].is_final)
        elif not reason and not is_confirmed(plan.stored.gaps.get(team), players[team], now):
            reason = holds.upheaval(players[team], last_listed.get(team, set()))
            outlook = f"A run {_HOURS} after the first sight of it accepts it. {outlook}"
        if reason:
            cause = f"The roster is held: {reason}."
            outlook = f"{_what_stays(plan, team)} {outlook}"
            held[team] = Finding(team, cause, outlook, "held", as_answer(players[team]))
    return held


def _is_worse(
    plan: SeasonPlan, team: str, roster: Roster, entries: Entries, stored: Entries
) -> bool:
    """Incomplete club stats are stored only if there is no better roster."""
    if plan.request.force or not holds.shortfall(roster):
        return False
    return plan.stored.team(team).is_final or len(stored) > len(entries)


def _flaws(plan: SeasonPlan, team: str, roster: Roster, is_worse: bool) -> Iterator[Finding]:
    """What keeps a roster that is not held from being final."""
    causes = [f"Skipped {record}." for record in roster.skipped]
    if shortfall := holds.shortfall(roster):
        causes.insert(0, shortfall)
    if is_worse:
        fate = _what_stays(plan, team)
    elif roster.skipped and plan.stored.team(team).roster_basis == plan.basis:
        fate = "That reply removed nobody."
    else:
        fate = "The rest is stored."
    for cause in causes:
        outlook = f"{fate} {_retry(plan, team, has_gap=True)}"
        answer = as_answer(roster.entries.keys())
        yield Finding(team, cause, outlook, "incomplete", answer, plan.basis == "played")
    if roster.countries_error and not is_worse:
        outlook = f"The club stats are stored without new birth countries. {_retry(plan, team)}"
        yield Finding(team, roster.countries_error, outlook)


def _lacking(
    plan: SeasonPlan, standings: Standings, teams: Mapping[str, TeamState]
) -> Iterator[Finding]:
    lacking = teams_lacking(teams, standings)
    if len(lacking) > MOST_RETIRED_AT_ONCE:
        cause = f"The standings lack {len(lacking)} teams ({', '.join(lacking)})."
        outlook = f"Their rosters stay. {_retry(plan, WHOLE_SEASON, has_gap=True)}"
        yield Finding(WHOLE_SEASON, cause, outlook, "incomplete", " ".join(lacking), plan.is_past)
        return
    for team in lacking:
        cause = "It is no longer in the standings."
        if not teams[team].is_final:
            outlook = f"Its roster stays until a run {_HOURS} later, or --force, retires it."
            yield Finding(team, cause, outlook, "missing", "not in the standings")
        elif plan.request.refresh:
            yield Finding(team, cause, "Its final roster stays.")


def _failed(plan: SeasonPlan, team: str, error: SourceError) -> Finding:
    """What is missing is a gap only where the data is the poorer for it."""
    if team == WHOLE_SEASON:
        states = plan.stored.active_teams.values()
        is_lacking = not states or not all(state.is_final for state in states)
    else:
        state = plan.stored.team(team)
        is_lacking = not state.is_final if plan.is_past else state.roster_basis != plan.basis
    outlook = f"{_what_stays(plan, team)} {_retry(plan, team)}".strip()
    if isinstance(error, NotFoundError) and is_lacking:
        return Finding(team, str(error), outlook, "missing", may_last=plan.basis == "played")
    return Finding(team, str(error), outlook)


def _what_stays(plan: SeasonPlan, team: str) -> str:
    if team == WHOLE_SEASON:
        return ""
    has_roster = plan.stored.team(team).roster_basis
    return "Its last good roster stays." if has_roster else "It has no roster yet."


def _retry(plan: SeasonPlan, team: str, has_gap: bool = False) -> str:
    states = plan.stored.active_teams.values() if team == WHOLE_SEASON else [plan.stored.team(team)]
    if plan.is_past and states and all(state.is_final for state in states):
        return "`backfill` asks again." if has_gap else "`backfill --refresh` asks again."
    gap = plan.stored.gaps.get(team)
    is_followed = plan.stored.is_followed and not (gap and gap.is_known)
    return "`backfill` asks again." if plan.is_past and not is_followed else "`run` asks again."


def _way_out(plan: SeasonPlan) -> str:
    command = "backfill" if plan.request.is_backfill else "run"
    return f"If the source is right, `{command} --force` accepts it."


def _problem(plan: SeasonPlan, finding: Finding) -> Problem:
    return Problem(f"{finding.team} {label(plan.season)}".strip(), finding.message)
