"""Decides what is to be stored of a season's replies, and what is wrong with the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from etl.core.errors import NotFoundError, SourceError
from etl.core.records import Entries, FetchedSeason, Problem, Roster, Standing, Standings
from etl.core.seasons import label
from etl.rules.advice import how_to_accept, what_stays, who_retries
from etl.rules.gaps import (
    CONFIRMATION_DELAY,
    CONFIRMATION_DELAY_IN_WORDS,
    WHOLE_SEASON,
    Gap,
    GapKind,
    fingerprint_of,
    is_confirmed,
    next_gap,
)
from etl.rules.plan import SeasonPlan
from etl.rules.rosters import impossible_rosters, listed_surprise, missing_games, played_surprise
from etl.rules.stored import StoredRosters, TeamState

# Teams fold or change their code one or two at a time. More than that is a broken reply.
MOST_RETIRED_AT_ONCE = 2


@dataclass
class ValidatedSeason:
    """`validate_season` fills this in, and `save_season` stores it."""

    plan: SeasonPlan
    stored_rosters: StoredRosters
    now: datetime
    teams: dict[str, TeamState]  # Every team of the season, in the state that it is to have.
    standings: Standings | None = None  # None if they cannot be used.
    rosters: dict[str, Entries] = field(default_factory=dict)  # Those that are accepted.
    birth_countries: dict[int, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    new_gaps: dict[str, Gap] = field(default_factory=dict)

    @property
    def gaps(self) -> dict[str, Gap]:
        """Those of this run, and the stored ones for which nothing better has come."""
        gaps = dict(self.plan.stored_season.gaps)
        if self.standings:
            unanswered = self.standings.teams.keys() - self.rosters.keys()
            gaps = {team: gap for team, gap in gaps.items() if team in unanswered}
        return gaps | self.new_gaps

    @property
    def held(self) -> set[str]:
        """The teams whose rosters are held."""
        return {team for team, gap in self.new_gaps.items() if gap.kind == "held"} - {WHOLE_SEASON}

    @property
    def has_anything_to_store(self) -> bool:
        """A hold counts, and so does a gap in history, because both are stored for a later run."""
        has_lasting_gap = self.new_gaps and (self.plan.is_past or not self.standings)
        return bool(self.rosters or self.held or has_lasting_gap)

    def add_problem(self, team: str, cause: str, advice: str) -> None:
        subject = f"{team} {label(self.plan.season)}".strip()
        self.problems.append(Problem(subject, f"{cause} {advice}"))

    def add_gap(
        self,
        team: str,
        kind: GapKind,
        cause: str,
        advice: str,
        fingerprint: str = "",
        may_be_permanent: bool = True,
    ) -> None:
        """A gap is a problem too, until it is known. Only a season that is over has known gaps."""
        gap = Gap(kind, cause, fingerprint, self.now)
        is_over = self.plan.basis == "played"
        gap = next_gap(self.plan.stored_season.gaps.get(team), gap, may_be_permanent and is_over)
        self.new_gaps.setdefault(team, gap)
        if not gap.is_permanent:
            self.add_problem(team, cause, advice)


def validate_season(
    plan: SeasonPlan, fetched: FetchedSeason, stored_rosters: StoredRosters, now: datetime
) -> ValidatedSeason:
    season = ValidatedSeason(plan, stored_rosters, now, dict(plan.stored_season.teams))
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
        elif team not in season.held:
            _accept_roster(season, season.standings.teams[team], reply)
    return season


def _add_error(season: ValidatedSeason, team: str, error: SourceError) -> None:
    """A missing reply is a gap only if nothing as good is stored. Any other error may pass."""
    plan = season.plan
    if team == WHOLE_SEASON:
        states = plan.stored_season.active_teams.values()
        is_needed = not states or not all(state.is_final for state in states)
    else:
        state = plan.stored_season.team(team)
        is_needed = not state.is_final if plan.is_past else state.roster_basis != plan.basis
    advice = f"{what_stays(plan, team)} {who_retries(plan, team)}".strip()
    if isinstance(error, NotFoundError) and is_needed:
        season.add_gap(team, "missing", str(error), advice)
    else:
        season.add_problem(team, str(error), advice)


def _validate_standings(season: ValidatedSeason, standings: Standings) -> None:
    plan, expected = season.plan, season.stored_rosters.team_count_next_season
    if standings.season != plan.season:
        cause = f"The season's last standings are for {label(standings.season)} instead."
        season.add_problem(WHOLE_SEASON, cause, who_retries(plan, WHOLE_SEASON))
        return
    if plan.is_past and 2 * len(standings.teams) < expected and not plan.request.force:
        cause = (
            f"The standings are held: they have {len(standings.teams)} teams, where the next "
            f"season has {expected}."
        )
        season.add_gap(WHOLE_SEASON, "held", cause, how_to_accept(plan), " ".join(standings.teams))
        return

    season.standings = standings
    for team in standings.teams:
        season.teams[team] = replace(
            plan.stored_season.team(team), missing_since=None, retired_at=None
        )
    _retire_teams(season, sorted(plan.stored_season.active_teams.keys() - standings.teams.keys()))


def _retire_teams(season: ValidatedSeason, absent: list[str]) -> None:
    """Retire the teams that the standings lack, once that is confirmed."""
    plan, now = season.plan, season.now
    established = season.stored_rosters.teams_loaded_repeatedly
    lost = [team for team in absent if team in established or season.teams[team].is_final]
    if len(lost) > MOST_RETIRED_AT_ONCE:
        cause = f"The standings lack {len(lost)} teams ({', '.join(lost)})."
        advice = f"Their rosters stay. {who_retries(plan, WHOLE_SEASON, has_gap=True)}"
        season.add_gap(WHOLE_SEASON, "incomplete", cause, advice, fingerprint=" ".join(lost))
        return
    for team in absent:
        state, cause = season.teams[team], "It is no longer in the standings."
        since = min(state.missing_since or now, now)
        if state.is_final:
            if plan.request.refresh:
                season.add_problem(team, cause, "Its final roster stays.")
        elif not state.roster_basis or plan.request.force or now - since >= CONFIRMATION_DELAY:
            season.teams[team] = TeamState(retired_at=now)
        else:
            season.teams[team] = replace(state, missing_since=since)
            advice = f"Its roster stays until a run {CONFIRMATION_DELAY_IN_WORDS} later, or --force, retires it."
            season.add_gap(
                team, "missing", cause, advice, fingerprint="absent", may_be_permanent=False
            )


def _hold_rosters(season: ValidatedSeason, rosters: Mapping[str, Roster]) -> None:
    plan, stored_rosters = season.plan, season.stored_rosters
    replies = {team: _entries_to_store(season, team, rosters[team]).keys() for team in rosters}
    active = [team for team in stored_rosters.entries if not season.teams[team].retired_at]
    impossible = impossible_rosters(
        replies, {team: stored_rosters.entries[team].keys() for team in active}
    )
    for team, players in replies.items():
        if plan.basis == "listed":
            surprise = listed_surprise(players, stored_rosters.last_listed.get(team, {}).keys())
        else:
            before, is_final = stored_rosters.entries.get(team, {}), season.teams[team].is_final
            removed = len(before.keys() - players)
            surprise = played_surprise(rosters[team], removed, len(before), is_final)

        fingerprint, advice = (
            fingerprint_of(players),
            f"{what_stays(plan, team)} {how_to_accept(plan)}",
        )
        if team in impossible:
            cause = f"The roster is held: {impossible[team]}."
            season.add_gap(team, "held", cause, advice, fingerprint)
        elif surprise and not is_confirmed(
            plan.stored_season.gaps.get(team), fingerprint, season.now
        ):
            cause = f"The roster is held: {surprise}."
            advice += f" So does a run {CONFIRMATION_DELAY_IN_WORDS} later that gets the same."
            season.add_gap(team, "held", cause, advice, fingerprint, may_be_permanent=False)


def _accept_roster(season: ValidatedSeason, standing: Standing, roster: Roster) -> None:
    """Accept a roster that is not held, unless it is incomplete and the stored one is better."""
    plan, team = season.plan, standing.team
    old = plan.stored_season.team(team)
    before, entries = (
        season.stored_rosters.entries.get(team, {}),
        _entries_to_store(season, team, roster),
    )
    too_few_games = missing_games(roster)
    is_stored_better = old.is_final or len(before) > len(entries)
    is_rejected = too_few_games and is_stored_better and not plan.request.force

    if is_rejected:
        outcome = what_stays(plan, team)
    elif roster.skipped and old.roster_basis == plan.basis:
        outcome = "That reply removed nobody."
    else:
        outcome = "The rest is stored."
    advice = f"{outcome} {who_retries(plan, team, has_gap=True)}"
    for cause in filter(None, [too_few_games, *(f"Skipped {why}." for why in roster.skipped)]):
        season.add_gap(team, "incomplete", cause, advice, fingerprint_of(roster.entries.keys()))
    if is_rejected:
        return
    if roster.countries_error:
        advice = f"The club stats are stored without new birth countries. {who_retries(plan, team)}"
        season.add_problem(team, roster.countries_error, advice)

    is_whole = not too_few_games and (
        old.is_final or not (roster.skipped or roster.countries_error)
    )
    # One wrong reply must not become final, so where `run` will ask again, two have to agree.
    is_unchanged = old.roster_basis == "played" and entries == before
    is_agreed = is_unchanged and standing == season.stored_rosters.standings.get(team)
    is_final = plan.is_past and is_whole and (is_agreed or not plan.stored_season.is_followed)
    season.teams[team] = TeamState(plan.basis, is_final)
    season.rosters[team] = entries
    season.birth_countries |= roster.birth_countries


def _entries_to_store(season: ValidatedSeason, team: str, roster: Roster) -> Entries:
    """A skipped record could be anyone, so such a reply removes no player of its own basis."""
    if not roster.skipped:
        return roster.entries
    kept = season.stored_rosters.entries.get(team, {})
    if season.plan.stored_season.team(team).roster_basis != season.plan.basis:
        listed = (
            season.stored_rosters.last_listed.get(team, {}) if season.plan.basis == "listed" else {}
        )
        kept = {id: entry for id, entry in kept.items() if id in listed}
    return {**kept, **roster.entries}
