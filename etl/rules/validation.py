"""Decides what is to be stored of a season's replies, and what is wrong with the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from etl.core.errors import NotFoundError, SourceError
from etl.core.records import Entries, FetchedSeason, Problem, Roster, Standings
from etl.core.seasons import label
from etl.rules.advice import DELAY, how_to_accept, what_stays, who_retries
from etl.rules.gaps import WHOLE_SEASON, Gap, GapKind, as_answer, is_confirmed, next_gap
from etl.rules.plan import SeasonPlan
from etl.rules.rosters import duplicated, large_change, large_loss, missing_games, too_small
from etl.rules.standings import MOST_RETIRED_AT_ONCE, team_states, teams_lacking
from etl.rules.stored import StoredRosters, TeamState


@dataclass
class ValidatedSeason:
    """`validate_season` fills this in, and `save_season` stores it."""

    plan: SeasonPlan
    stored: StoredRosters
    now: datetime
    teams: dict[str, TeamState]  # Every team of the season, in the state that it is to have.
    standings: Standings | None = None  # None if they cannot be used.
    rosters: dict[str, Entries] = field(default_factory=dict)  # Those that are accepted.
    birth_countries: dict[int, str] = field(default_factory=dict)
    held: set[str] = field(default_factory=set)  # The teams whose rosters are held.
    problems: list[Problem] = field(default_factory=list)
    new_gaps: dict[str, Gap] = field(default_factory=dict)

    @property
    def gaps(self) -> dict[str, Gap]:
        """Those of this run, and the stored ones for which nothing better has come."""
        gaps = dict(self.plan.stored.gaps)
        if self.standings:
            unanswered = self.standings.teams.keys() - self.rosters.keys()
            gaps = {team: gap for team, gap in gaps.items() if team in unanswered}
        return gaps | self.new_gaps

    @property
    def has_progress(self) -> bool:
        """A hold counts, and so does a gap in history, because both are stored for a later run."""
        has_lasting_gap = self.new_gaps and (self.plan.is_past or not self.standings)
        return bool(self.rosters or self.held or has_lasting_gap)

    def add_problem(self, team: str, *sentences: str) -> None:
        subject = f"{team} {label(self.plan.season)}".strip()
        self.problems.append(Problem(subject, " ".join(filter(None, sentences))))

    def add_gap(
        self,
        team: str,
        kind: GapKind,
        cause: str,
        *advice: str,
        answer: str = "",
        may_be_permanent: bool = False,
    ) -> None:
        """A gap is a problem too, until it is known."""
        old = self.plan.stored.gaps.get(team)
        gap = next_gap(old, Gap(kind, cause, answer, self.now), may_be_permanent)
        self.new_gaps.setdefault(team, gap)
        if not gap.is_known:
            self.add_problem(team, cause, *advice)


def validate_season(
    plan: SeasonPlan, fetched: FetchedSeason, stored: StoredRosters, now: datetime
) -> ValidatedSeason:
    season = ValidatedSeason(plan, stored, now, dict(plan.stored.teams))
    if isinstance(fetched.standings, SourceError):
        _add_error(season, WHOLE_SEASON, fetched.standings)
    else:
        _validate_standings(season, fetched.standings)
    if not season.standings:
        return season

    rosters = {team: reply for team, reply in fetched.rosters.items() if isinstance(reply, Roster)}
    if not plan.request.force:
        _hold_rosters(season, rosters)
    for team, reply in fetched.rosters.items():
        if isinstance(reply, SourceError):
            _add_error(season, team, reply)
    for team, roster in rosters.items():
        if team not in season.held:
            _accept_roster(season, team, roster)
    return season


def _add_error(season: ValidatedSeason, team: str, error: SourceError) -> None:
    """A missing reply is a gap only if nothing as good is stored. Any other error may pass."""
    plan = season.plan
    if team == WHOLE_SEASON:
        states = plan.stored.active_teams.values()
        is_needed = not states or not all(state.is_final for state in states)
    else:
        state = plan.stored.team(team)
        is_needed = not state.is_final if plan.is_past else state.roster_basis != plan.basis
    advice = what_stays(plan, team), who_retries(plan, team)
    if isinstance(error, NotFoundError) and is_needed:
        is_over = plan.basis == "played"
        season.add_gap(team, "missing", str(error), *advice, may_be_permanent=is_over)
    else:
        season.add_problem(team, str(error), *advice)


def _validate_standings(season: ValidatedSeason, standings: Standings) -> None:
    plan, expected = season.plan, season.stored.teams_next_season
    if standings.season != plan.season:
        cause = f"The standings of {plan.standings_end} are for {label(standings.season)} instead."
        season.add_problem(WHOLE_SEASON, cause, who_retries(plan, WHOLE_SEASON))
        return
    if plan.is_past and 2 * len(standings.teams) < expected and not plan.request.force:
        cause = (
            f"The standings are held: they have {len(standings.teams)} teams, where the next "
            f"season has {expected}."
        )
        season.add_gap(WHOLE_SEASON, "held", cause, how_to_accept(plan))
        return

    season.standings, season.teams = standings, team_states(plan, standings, season.now)
    lacking = teams_lacking(season.teams, standings)
    if len(lacking) > MOST_RETIRED_AT_ONCE:
        cause = f"The standings lack {len(lacking)} teams ({', '.join(lacking)})."
        advice = f"Their rosters stay. {who_retries(plan, WHOLE_SEASON, has_gap=True)}"
        answer = " ".join(lacking)
        season.add_gap(
            WHOLE_SEASON, "incomplete", cause, advice, answer=answer, may_be_permanent=plan.is_past
        )
        return
    for team in lacking:
        cause = "It is no longer in the standings."
        if not season.teams[team].is_final:
            advice = f"Its roster stays until a run {DELAY} later, or --force, retires it."
            season.add_gap(team, "missing", cause, advice, answer="not in the standings")
        elif plan.request.refresh:
            season.add_problem(team, cause, "Its final roster stays.")


def _hold_rosters(season: ValidatedSeason, rosters: Mapping[str, Roster]) -> None:
    plan, stored = season.plan, season.stored
    wanted = {team: _entries_to_store(season, team, roster) for team, roster in rosters.items()}
    players = {team: entries.keys() for team, entries in wanted.items()}
    last_listed = {team: names.keys() for team, names in stored.last_listed.items()}
    reasons = too_small(players, last_listed) if plan.basis == "listed" else {}
    active = {team for team, state in season.teams.items() if not state.retired_at}
    reasons |= duplicated(
        {team: roster.entries.keys() for team, roster in rosters.items() if team not in reasons},
        {team: entries.keys() for team, entries in stored.entries.items() if team in active},
    )
    for team, roster in rosters.items():
        reason, answer, later = reasons.get(team), as_answer(players[team]), ""
        if not reason and plan.basis == "played":
            before = stored.entries.get(team, {})
            reason = large_loss(roster, wanted[team], before, season.teams[team].is_final)
        elif not reason and not is_confirmed(plan.stored.gaps.get(team), answer, season.now):
            reason = large_change(players[team], last_listed.get(team, set()))
            later = f"It is accepted if a run {DELAY} later gets the same."
        if reason:
            season.held.add(team)
            advice = what_stays(plan, team), later, how_to_accept(plan)
            season.add_gap(team, "held", f"The roster is held: {reason}.", *advice, answer=answer)


def _accept_roster(season: ValidatedSeason, team: str, roster: Roster) -> None:
    """Accept a roster that is not held, unless it is incomplete and the stored one is better."""
    plan, old = season.plan, season.plan.stored.team(team)
    entries = _entries_to_store(season, team, roster)
    too_few_games = missing_games(roster)
    is_stored_better = old.is_final or len(season.stored.entries.get(team, {})) > len(entries)
    is_rejected = too_few_games and is_stored_better and not plan.request.force

    if is_rejected:
        outcome = what_stays(plan, team)
    elif roster.skipped and old.roster_basis == plan.basis:
        outcome = "That reply removed nobody."
    else:
        outcome = "The rest is stored."
    advice, answer = who_retries(plan, team, has_gap=True), as_answer(roster.entries.keys())
    causes = [too_few_games, *(f"Skipped {record}." for record in roster.skipped)]
    is_over = plan.basis == "played"
    for cause in filter(None, causes):
        season.add_gap(
            team, "incomplete", cause, outcome, advice, answer=answer, may_be_permanent=is_over
        )
    if is_rejected:
        return
    if roster.countries_error:
        outcome = "The club stats are stored without new birth countries."
        season.add_problem(team, roster.countries_error, outcome, who_retries(plan, team))

    is_whole = not roster.skipped and not roster.countries_error
    is_final = plan.is_past and not too_few_games and (is_whole or old.is_final)
    season.teams[team] = TeamState(plan.basis, is_final)
    season.rosters[team] = entries
    season.birth_countries |= roster.birth_countries


def _entries_to_store(season: ValidatedSeason, team: str, roster: Roster) -> Entries:
    """A skipped record could be anyone, so such a reply removes no player of its own basis."""
    if not roster.skipped:
        return roster.entries
    kept = season.stored.entries.get(team, {})
    if season.plan.stored.team(team).roster_basis != season.plan.basis:
        listed = season.stored.last_listed.get(team, {}) if season.plan.basis == "listed" else {}
        kept = {id: entry for id, entry in kept.items() if id in listed}
    return {**kept, **roster.entries}
