"""Saves a validated season: its teams, gaps and rosters, and the history and caches of those."""

from collections import Counter
from collections.abc import Mapping

import sqlalchemy as sa

from etl.core.masking import safe
from etl.core.records import Entries, Row, Standings
from etl.core.seasons import label
from etl.db.models import (
    Person,
    RosterEntry,
    RosterLoad,
    RosterMove,
    Season,
    SeasonGap,
    State,
    Team,
)
from etl.load.careers import add_season_to_careers, save_careers
from etl.load.forget import forget_season
from etl.load.history import add_to_history, rewrite_history
from etl.load.ledger import record_load
from etl.load.name_words import save_new_names
from etl.load.rows import (
    compare_rows,
    count_rows,
    delete_where,
    is_among,
    select_rows,
    sync_rows,
    update_rows,
    update_where,
)
from etl.load.scores import save_scores
from etl.load.stored import current_season
from etl.rules.gaps import CONFIRMATION_DELAY, Gap
from etl.rules.plan import SeasonPlan, current_season_after
from etl.rules.players import player_rows
from etl.rules.validation import ValidatedSeason


def save_season(
    connection: sa.Connection, validated: ValidatedSeason
) -> tuple[Counter[str], list[Row]]:
    """Write what differs. Returns the counts of what changed, and the new moves."""
    plan, standings = validated.plan, validated.standings
    counts: Counter[str] = Counter()
    # A season is stored only once it has a roster.
    if standings and (validated.rosters or plan.stored_season.teams):
        _save_season_row(connection, plan, standings)
        _save_current_season(connection, plan)
    if standings and validated.rosters:
        counts["standings_updated"] = _save_standings(connection, standings)
    counts["teams_retired"] = _save_team_states(connection, validated)
    if validated.gaps != plan.stored_season.gaps:
        save_gaps(connection, plan.season, validated.gaps)
    counts["birth_countries_corrected"] = _save_players(connection, validated)

    before = validated.stored_rosters.entries
    after = {
        team: entries
        for team, entries in {**before, **validated.rosters}.items()
        if not validated.teams[team].retired_at
    }
    changed_players = set()
    if after != before:
        changed_players = _save_entries(connection, plan.season, before, after)
    counts += _count_entries(before, validated.rosters)

    moves = []
    if plan.basis == "listed" and validated.rosters:
        stored_rosters = validated.stored_rosters
        changes = record_load(
            connection, plan.season, validated.rosters, stored_rosters, validated.now
        )
        moves = add_to_history(connection, plan.season, stored_rosters.ledger, changes)
        changed_players |= {change.player_id for change in changes}
    if _has_retirements_changed(validated):  # A team's stints end when it retires.
        rewrite_history(connection, plan.season)
    had_rosters = bool(before)
    if had_rosters:
        save_careers(connection, changed_players)
    elif changed_players:
        add_season_to_careers(connection, changed_players, plan.season)
    counts += Counter(move["move"] for move in moves)
    return counts, moves


def _has_retirements_changed(validated: ValidatedSeason) -> bool:
    """Whether a team has just retired, or has come back."""
    stored = validated.plan.stored_season
    return any(
        state.retired_at != stored.team(team).retired_at for team, state in validated.teams.items()
    )


def _save_players(connection: sa.Connection, validated: ValidatedSeason) -> int:
    """Store the players and their bios. Returns how many birth countries were corrected."""
    # A bio is kept even for a player on no roster yet, because his club stats will lack it.
    player_ids = {player_id for player_id, _ in validated.bios}.union(*validated.rosters.values())
    stored = select_rows(connection, Person, is_among(connection, Person.player_id, player_ids))
    wanted = player_rows(player_ids, validated.bios, validated.plan.season, stored)
    people = compare_rows(Person, stored, wanted)
    people.write(connection)
    return sum(
        old["birth_country"] is not None and old["birth_country"] != new["birth_country"]
        for old, new in people.changed
    )


def _save_entries(
    connection: sa.Connection,
    season: int,
    before: Mapping[str, Entries],
    after: Mapping[str, Entries],
) -> set[int]:
    """Write the roster entries, with their scores and words. Returns the players who differ."""
    old_rows, new_rows = _entry_rows(season, before), _entry_rows(season, after)
    differences = compare_rows(RosterEntry, old_rows, new_rows)
    differences.write(connection)
    changed = {team: entries for team, entries in after.items() if entries != before.get(team)}
    save_scores(connection, season, changed, retired=before.keys() - after.keys())
    names = {entry.name for entries in changed.values() for entry in entries.values()}
    save_new_names(connection, names)
    rows = [*differences.missing, *differences.extra, *(row for row, _ in differences.changed)]
    return {row["player_id"] for row in rows}


def _save_season_row(connection: sa.Connection, plan: SeasonPlan, standings: Standings) -> None:
    row = {
        "season": plan.season,
        "label": label(plan.season),
        "standings_date": standings.date,
        "is_followed": plan.stored_season.is_followed or not plan.is_past,
    }
    sync_rows(connection, Season, [row], Season.season == plan.season)


def _save_current_season(connection: sa.Connection, plan: SeasonPlan) -> None:
    was_current = current_season(connection)
    current = current_season_after(plan, was_current)
    if current < was_current:  # The source has withdrawn a season.
        delete_where(connection, SeasonGap, SeasonGap.season > current)
        if not _has_history(connection, was_current):
            forget_season(connection, was_current)
    update_where(connection, State, current_season=current)


def _has_history(connection: sa.Connection, season: int) -> bool:
    """Whether a season has moves, or loads of several days, which cannot be fetched again."""
    if count_rows(connection, RosterMove, RosterMove.season == season):
        return True
    times = connection.scalars(sa.select(RosterLoad.loaded_at).filter_by(season=season)).all()
    return bool(times) and max(times) - min(times) >= CONFIRMATION_DELAY


def _save_standings(connection: sa.Connection, standings: Standings) -> int:
    """Store each team's name, groups and points. Returns how many teams' rows changed."""
    season = standings.season
    rows = [{"season": season, **standing._asdict()} for standing in standings.teams.values()]
    listed = Team.team.in_(standings.teams)
    return len(sync_rows(connection, Team, rows, Team.season == season, listed).changed)


def _save_team_states(connection: sa.Connection, validated: ValidatedSeason) -> int:
    """Store how far each team's roster has come. Returns how many teams were retired."""
    plan = validated.plan
    refreshed, others = [], []
    for team, state in validated.teams.items():
        row = {"season": plan.season, "team": team, **vars(state)}
        if team in validated.rosters:
            refreshed.append(row | {"refreshed_at": validated.now})
        elif state != plan.stored_season.team(team):
            others.append(row)
    update_rows(connection, Team, refreshed)
    update_rows(connection, Team, others)
    return sum(row["retired_at"] is not None for row in others)


def save_gaps(connection: sa.Connection, season: int, gaps: Mapping[str, Gap]) -> None:
    rows = [
        {
            "season": season,
            "team": team,
            "kind": gap.kind,
            "message": safe(gap.message),
            "answer": gap.fingerprint,
            "first_seen_at": gap.first_seen_at,
            "is_known": gap.is_permanent,
        }
        for team, gap in gaps.items()
    ]
    sync_rows(connection, SeasonGap, rows, SeasonGap.season == season)


def _entry_rows(season: int, rosters: Mapping[str, Entries]) -> list[Row]:
    """The rosters as rows. A player on several teams is primary on the first by its code."""
    rows = []
    seen: set[int] = set()
    for team in sorted(rosters):
        for player_id, entry in sorted(rosters[team].items()):
            key = {"season": season, "team": team, "player_id": player_id}
            rows.append({**key, **entry._asdict(), "is_primary": player_id not in seen})
        seen.update(rosters[team])
    return rows


def _count_entries(stored: Mapping[str, Entries], loaded: Mapping[str, Entries]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for team, after in loaded.items():
        before = stored.get(team, {})
        stayed = before.keys() & after.keys()
        counts["entries_added"] += len(after) - len(stayed)
        counts["entries_removed"] += len(before) - len(stayed)
        counts["entries_changed"] += sum(before[player] != after[player] for player in stayed)
    return counts
