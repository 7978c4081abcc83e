"""Decides what is to be stored of a season's replies, and what is wrong with the rest."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from etl.core.errors import NotFoundError, SourceError
from etl.core.records import Bio, Entries, FetchedSeason, Problem, Roster, Standing, Standings
from etl.core.seasons import label
from etl.rules.advice import how_to_accept, what_stays, who_retries
from etl.rules.gaps import (
    CONFIRMATION_DELAY,
    CONFIRMATION_DELAY_IN_WORDS,
    WHOLE_SEASON,
    Gap,
    GapKind,
    checksum,
    fingerprint_of,
    fingerprint_of_listed,
    is_confirmed,
    next_gap,
)
from etl.rules.ledger import names_by_player
from etl.rules.plan import SeasonPlan
from etl.rules.rosters import (
    Names,
    impossible_rosters,
    listed_surprise,
    played_surprise,
    why_incomplete,
)
from etl.rules.stale import stale_copies
from etl.rules.stored import StoredRosters, TeamState
from etl.rules.wrong_day import fingerprint_of_changes, is_recent, league_surprise

# Teams fold or change their code one or two at a time. More than that is a broken reply.
MOST_RETIRED_AT_ONCE = 2


class Surprise(NamedTuple):
    """Why a roster is not believed at first sight, and what a later reply must repeat."""

    reason: str
    fingerprint: str


@dataclass
class ValidatedSeason:
    """What is to be stored of a season. `validate_season` fills it in for `save_season`."""

    plan: SeasonPlan
    stored_rosters: StoredRosters
    now: datetime
    teams: dict[str, TeamState]  # Every team of the season, in the state that it is to have.
    standings: Standings | None = None  # None if they cannot be used.
    rosters: dict[str, Entries] = field(default_factory=dict)  # Those that are accepted.
    bios: list[tuple[int, Bio]] = field(default_factory=list)  # From each of a player's teams.
    problems: list[Problem] = field(default_factory=list)
    new_gaps: dict[str, Gap] = field(default_factory=dict)
    forced: list[Problem] = field(default_factory=list)  # What only --force has let through.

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
    def counts_as_success(self) -> bool:
        """Whether the season gave a roster, or a hold or a gap that a later run can build on.

        A run with problems is partial if anything counts as a success, and otherwise failed.
        """
        are_gaps_lasting = self.plan.is_past or not self.standings
        return bool(self.rosters or self.held or (self.new_gaps and are_gaps_lasting))

    def add_problem(self, team: str, cause: str, advice: str) -> None:
        self.problems.append(Problem(self._subject(team), f"{cause} {advice}"))

    def add_forced(self, team: str, what_it_did: str) -> None:
        self.forced.append(Problem(self._subject(team), f"--force {what_it_did}."))

    def _subject(self, team: str) -> str:
        return f"{team} {label(self.plan.season)}".strip()

    def add_gap(
        self,
        team: str,
        kind: GapKind,
        cause: str,
        advice: str,
        fingerprint: str = "",
        may_be_permanent: bool = True,
    ) -> None:
        """Remember a wrong reply. It is a problem too, until it is permanent."""
        is_season_over = self.plan.basis == "played"
        gap = next_gap(
            self.plan.stored_season.gaps.get(team),
            Gap(kind, cause, fingerprint, self.now),
            may_be_permanent and is_season_over,
        )
        self.new_gaps.setdefault(team, gap)
        if not gap.is_permanent:
            self.add_problem(team, cause, advice)


def validate_season(
    plan: SeasonPlan, fetched: FetchedSeason, stored_rosters: StoredRosters, now: datetime
) -> ValidatedSeason:
    """Judge the standings, and then each roster: it has failed, is held, or is accepted."""
    season = ValidatedSeason(plan, stored_rosters, now, dict(plan.stored_season.teams))
    if isinstance(fetched.standings, SourceError):
        _add_error(season, WHOLE_SEASON, fetched.standings)
    else:
        _validate_standings(season, fetched.standings)
    if not season.standings:
        return season

    rosters = {team: reply for team, reply in fetched.rosters.items() if isinstance(reply, Roster)}
    _hold_rosters(season, rosters)
    for team, reply in fetched.rosters.items():
        if isinstance(reply, SourceError):
            _add_error(season, team, reply)
        elif team not in season.held:
            _accept_roster(season, season.standings.teams[team], reply)
    return season


def _add_error(season: ValidatedSeason, team: str, error: SourceError) -> None:
    """Note a failed reply. It is a gap only if it is missing, and nothing as good is stored."""
    plan = season.plan
    if plan.is_past or team == WHOLE_SEASON:
        lacks_good_copy = not plan.stored_season.is_final(team)
    else:
        lacks_good_copy = plan.stored_season.team(team).roster_basis != plan.basis
    advice = f"{what_stays(plan, team)} {who_retries(plan, team)}".strip()
    if isinstance(error, NotFoundError) and lacks_good_copy:
        season.add_gap(team, "missing", str(error), advice)
    else:
        season.add_problem(team, str(error), advice)


def _validate_standings(season: ValidatedSeason, standings: Standings) -> None:
    """Accept the standings and their teams, unless they are another season's or far too short."""
    plan = season.plan
    expected = season.stored_rosters.team_count_next_season
    if standings.season != plan.season:
        cause = f"The season's last standings are for {label(standings.season)} instead."
        season.add_problem(WHOLE_SEASON, cause, who_retries(plan, WHOLE_SEASON))
        return
    if plan.is_past and len(standings.teams) < expected / 2:
        teams = "1 team" if len(standings.teams) == 1 else f"{len(standings.teams)} teams"
        reason = f"they have {teams}, where the next season has {expected}"
        if not plan.request.force:
            cause, fingerprint = f"The standings are held: {reason}.", " ".join(standings.teams)
            season.add_gap(WHOLE_SEASON, "held", cause, how_to_accept(plan), fingerprint)
            return
        season.add_forced(WHOLE_SEASON, f"accepted the standings, though {reason}")

    season.standings = standings
    for team in standings.teams:
        season.teams[team] = replace(
            plan.stored_season.team(team), missing_since=None, retired_at=None
        )
    _retire_teams(season, sorted(plan.stored_season.active_teams.keys() - standings.teams.keys()))


def _retire_teams(season: ValidatedSeason, absent: list[str]) -> None:
    """Retire the teams that the standings lack, unless so many are gone that the reply is wrong."""
    loaded_repeatedly = season.stored_rosters.teams_loaded_repeatedly
    lost = [team for team in absent if team in loaded_repeatedly or season.teams[team].is_final]
    if len(lost) > MOST_RETIRED_AT_ONCE:
        cause = f"The standings lack {len(lost)} teams ({', '.join(lost)})."
        advice = f"Their rosters stay. {who_retries(season.plan, WHOLE_SEASON, has_gap=True)}"
        season.add_gap(WHOLE_SEASON, "incomplete", cause, advice, fingerprint=" ".join(lost))
        return
    for team in absent:
        _retire_team(season, team)


def _retire_team(season: ValidatedSeason, team: str) -> None:
    """A team with a roster is retired once its absence is confirmed, and a final one never."""
    request, state = season.plan.request, season.teams[team]
    cause = "It is no longer in the standings."
    if state.is_final:
        if request.refresh:
            season.add_problem(team, cause, "Its final roster stays.")
        return

    missing_since = min(state.missing_since or season.now, season.now)
    is_absence_confirmed = season.now - missing_since >= CONFIRMATION_DELAY
    is_due = is_absence_confirmed or not state.roster_basis
    if is_due or request.force:
        season.teams[team] = TeamState(retired_at=season.now)
        if not is_due:
            season.add_forced(team, "retired it at once, since it is no longer in the standings")
        return
    season.teams[team] = replace(state, missing_since=missing_since)
    advice = (
        f"Its roster stays until a run {CONFIRMATION_DELAY_IN_WORDS} later, or --force, retires it."
    )
    season.add_gap(team, "missing", cause, advice, fingerprint="absent", may_be_permanent=False)


def _hold_rosters(season: ValidatedSeason, rosters: Mapping[str, Roster]) -> None:
    """Hold the rosters that are impossible, and those that are surprising and not yet confirmed."""
    plan = season.plan
    players_by_team = {
        team: _entries_to_store(season, team, roster).keys() for team, roster in rosters.items()
    }
    stored_players = {
        team: entries.keys()
        for team, entries in season.stored_rosters.entries.items()
        if not season.teams[team].retired_at
    }
    impossible = impossible_rosters(players_by_team, stored_players)

    if plan.basis == "listed":
        surprises = _listed_surprises(season, rosters, impossible.keys())
    else:
        surprises = _played_surprises(season, rosters)

    for team, players in players_by_team.items():
        if team in impossible:
            _hold_roster(season, team, impossible[team], fingerprint_of(players), is_possible=False)
        elif team in surprises:
            reason, fingerprint = surprises[team]
            if not is_confirmed(plan.stored_season.gaps.get(team), fingerprint, season.now):
                _hold_roster(season, team, reason, fingerprint, is_possible=True)


def _hold_roster(
    season: ValidatedSeason, team: str, reason: str, fingerprint: str, is_possible: bool
) -> None:
    plan = season.plan
    if plan.request.force:
        season.add_forced(team, f"accepted the roster, though {reason}")
        return
    cause = f"The roster is held: {reason}."
    advice = f"{what_stays(plan, team)} {how_to_accept(plan)}"
    if is_possible:
        advice += f" So does a run {CONFIRMATION_DELAY_IN_WORDS} later that gets the same."
    season.add_gap(team, "held", cause, advice, fingerprint, may_be_permanent=not is_possible)


def _listed_surprises(
    season: ValidatedSeason, rosters: Mapping[str, Roster], impossible: Set[str]
) -> dict[str, Surprise]:
    """The rosters that are too unlike the last ones, alone, as a stale copy or all together."""
    last_listed = season.stored_rosters.last_listed
    replies = {
        team: names_by_player(_entries_to_store(season, team, roster))
        for team, roster in rosters.items()
    }
    stale = stale_copies(replies, last_listed, season.stored_rosters.ledger)
    surprises = {}
    for team, names in replies.items():
        last_names = last_listed.get(team, {})
        if reason := listed_surprise(names, last_names):
            surprises[team] = Surprise(reason, fingerprint_of_listed(names, last_names))
        elif team in stale:
            team_count, listed_at = stale[team]
            reason = f"{team_count} teams have gone back to their rosters of {listed_at.date()}"
            # Any two days' rosters are much the same, so only the very same reply confirms it.
            surprises[team] = Surprise(reason, checksum(sorted(names.items())))
    others = replies.keys() - surprises.keys() - impossible
    return surprises | _wrong_day_surprises(season, {team: replies[team] for team in others})


def _wrong_day_surprises(
    season: ValidatedSeason, replies: Mapping[str, Names]
) -> dict[str, Surprise]:
    """Every changed roster, if those that were loaded recently have together changed too much."""
    plan, stored = season.plan, season.stored_rosters
    if not is_recent(plan.stored_season.standings_date, plan.current.date):
        return {}
    changed = {
        team: names
        for team, names in replies.items()
        if is_recent(stored.last_load_days.get(team), season.now.date())
        and names != stored.last_listed[team]
    }
    reason = league_surprise(changed, stored.last_listed)
    if not reason:
        return {}
    # They are confirmed as a whole, since releasing only some would give a table that never was.
    fingerprint = fingerprint_of_changes(changed, stored.last_listed)
    if any(is_confirmed(gap, fingerprint, season.now) for gap in plan.stored_season.gaps.values()):
        return {}
    return dict.fromkeys(changed, Surprise(reason, fingerprint))


def _played_surprises(
    season: ValidatedSeason, rosters: Mapping[str, Roster]
) -> dict[str, Surprise]:
    """The rosters that would take too many players off the stored ones."""
    surprises = {}
    for team, roster in rosters.items():
        players = _entries_to_store(season, team, roster).keys()
        stored_players = season.stored_rosters.entries.get(team, {}).keys()
        removed = stored_players - players
        is_final = season.teams[team].is_final
        if reason := played_surprise(roster, len(removed), len(stored_players), is_final):
            surprises[team] = Surprise(reason, fingerprint_of(players))
    return surprises


def _accept_roster(season: ValidatedSeason, standing: Standing, roster: Roster) -> None:
    """Accept a roster that is not held, unless it is incomplete and the stored one is better."""
    plan, team = season.plan, standing.team
    old_state = plan.stored_season.team(team)
    entries = _entries_to_store(season, team, roster)
    stored_entries = season.stored_rosters.entries.get(team, {})

    is_stored_better = old_state.is_final or len(stored_entries) > len(entries)
    if why_incomplete(roster) and is_stored_better:
        if not plan.request.force:
            _note_if_incomplete(season, team, roster, what_stays(plan, team))
            return
        season.add_forced(team, "replaced the stored roster with club stats that are incomplete")
    if roster.skipped and old_state.roster_basis == plan.basis:
        _note_if_incomplete(season, team, roster, "That reply removed nobody.")
    else:
        _note_if_incomplete(season, team, roster, "The rest is stored.")
    if roster.bios_error:
        outcome = "The club stats are stored without new birth countries, dates or sweater numbers."
        season.add_problem(team, roster.bios_error, f"{outcome} {who_retries(plan, team)}")

    season.teams[team] = TeamState(plan.basis, _is_final(season, standing, roster))
    season.rosters[team] = entries
    season.bios += roster.bios.items()


def _note_if_incomplete(season: ValidatedSeason, team: str, roster: Roster, outcome: str) -> None:
    """Add a gap for games that do not add up, and for each record that was skipped."""
    causes = [f"Skipped {why}." for why in roster.skipped]
    if wrong_games := why_incomplete(roster):
        causes.insert(0, wrong_games)
    for cause in causes:
        advice = f"{outcome} {who_retries(season.plan, team, has_gap=True)}"
        season.add_gap(team, "incomplete", cause, advice, fingerprint_of(roster.entries.keys()))


def _is_final(season: ValidatedSeason, standing: Standing, roster: Roster) -> bool:
    """Whether an accepted roster is complete and past, so that it need not be asked for again."""
    plan, team = season.plan, standing.team
    old_state = plan.stored_season.team(team)
    if not plan.is_past or why_incomplete(roster):
        return False
    if (roster.skipped or roster.bios_error) and not old_state.is_final:
        return False
    if not plan.stored_season.is_followed:
        return True
    # One wrong reply must not become final, so where `run` will ask again, two have to agree.
    return (
        old_state.roster_basis == "played"
        and _entries_to_store(season, team, roster) == season.stored_rosters.entries.get(team)
        and standing == season.stored_rosters.standings.get(team)
    )


def _entries_to_store(season: ValidatedSeason, team: str, roster: Roster) -> Entries:
    """A reply's players. A skipped record could be anyone, so then the stored ones stay too."""
    if not roster.skipped:
        return roster.entries
    return {**_stored_entries_on_same_basis(season, team), **roster.entries}


def _stored_entries_on_same_basis(season: ValidatedSeason, team: str) -> Entries:
    """Those of a team's stored players who were stored as the new reply would store them."""
    plan = season.plan
    stored_entries = season.stored_rosters.entries.get(team, {})
    if plan.stored_season.team(team).roster_basis == plan.basis:
        return stored_entries
    if plan.basis == "played":
        return {}
    last_listed = season.stored_rosters.last_listed.get(team, {})
    return {
        player_id: entry for player_id, entry in stored_entries.items() if player_id in last_listed
    }
