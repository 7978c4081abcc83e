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
from etl.load.forget import forget_season
from etl.load.ledger import record_load
from etl.load.moves import compare_moves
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
from etl.load.state import current_season
from etl.rules.gaps import CONFIRMATION_DELAY, Gap
from etl.rules.plan import SeasonPlan, current_season_after
from etl.rules.players import player_rows
from etl.rules.validation import ValidatedSeason


def save_season(
    connection: sa.Connection, validated: ValidatedSeason
) -> tuple[Counter[str], list[Row]]:
    """Write what differs. Returns the counts of what changed, and the new moves."""
    plan, stored = validated.plan, validated.stored_rosters
    season, counts, moves = plan.season, Counter[str](), []
    if validated.standings and (validated.rosters or plan.stored_season.teams):
        _save_season_row(connection, plan, validated.standings)
    if validated.standings and validated.rosters:
        counts["standings_updated"] = _save_standings(connection, validated.standings)
    counts["teams_retired"] = _save_team_states(connection, validated)
    if validated.gaps != plan.stored_season.gaps:
        save_gaps(connection, season, validated.gaps)
    counts["birth_countries_corrected"] = _save_players(connection, season, validated)

    rosters = {**stored.entries, **validated.rosters}
    rosters = {team: rosters[team] for team in rosters if not validated.teams[team].retired_at}
    if rosters != stored.entries:
        _save_entries(connection, season, stored.entries, rosters)
    counts += _count_entries(stored.entries, validated.rosters)
    if plan.basis == "listed" and validated.rosters:
        moves = _save_history(connection, validated)
    return counts + Counter(move["move"] for move in moves), moves


def _save_players(connection: sa.Connection, season: int, validated: ValidatedSeason) -> int:
    """Returns how many birth countries were corrected."""
    # A country is kept even for a player on no roster yet, because his club stats will lack it.
    countries = validated.birth_countries
    ids = set(countries).union(*validated.rosters.values())
    stored = select_rows(connection, Person, is_among(connection, Person.player_id, ids))
    people = compare_rows(Person, stored, player_rows(ids, countries, season, stored))
    people.write(connection)
    changes = ((old["birth_country"], new["birth_country"]) for old, new in people.changed)
    return sum(old not in (None, new) for old, new in changes)


def _save_entries(
    connection: sa.Connection,
    season: int,
    before: Mapping[str, Entries],
    after: Mapping[str, Entries],
) -> None:
    """Write the roster entries, and the scores and words that are cached for them."""
    old_rows, new_rows = _entry_rows(season, before), _entry_rows(season, after)
    compare_rows(RosterEntry, old_rows, new_rows).write(connection)
    changed = {team: entries for team, entries in after.items() if entries != before.get(team)}
    save_scores(connection, season, changed, retired=before.keys() - after.keys())
    names = {entry.name for entries in changed.values() for entry in entries.values()}
    save_new_names(connection, names)


def _save_history(connection: sa.Connection, validated: ValidatedSeason) -> list[Row]:
    """Add to the ledger, and return the moves that this makes."""
    season, stored = validated.plan.season, validated.stored_rosters
    changes = record_load(connection, season, validated.rosters, stored, validated.now)
    if not changes:
        return []
    players = {change.player_id for change in changes}
    moves, team_moves = compare_moves(connection, season, [*stored.ledger, *changes], players)
    moves.write(connection)
    team_moves.write(connection)
    return moves.missing


def _save_season_row(connection: sa.Connection, plan: SeasonPlan, standings: Standings) -> None:
    row = {
        "season": plan.season,
        "label": label(plan.season),
        "standings_date": standings.date,
        "is_followed": plan.stored_season.is_followed or not plan.is_past,
    }
    sync_rows(connection, Season, [row], Season.season == plan.season)
    was_current = current_season(connection)
    current = current_season_after(plan, was_current)
    if current < was_current:  # The source has withdrawn a season.
        delete_where(connection, SeasonGap, SeasonGap.season > current)
        if not _has_history(connection, was_current):
            forget_season(connection, was_current)
    update_where(connection, State, current_season=current)


def _has_history(connection: sa.Connection, season: int) -> bool:
    """Moves and the loads of several days cannot be fetched again, so their season is kept."""
    times = connection.scalars(sa.select(RosterLoad.loaded_at).filter_by(season=season)).all()
    moves = count_rows(connection, RosterMove, RosterMove.season == season)
    return bool(moves or (times and max(times) - min(times) >= CONFIRMATION_DELAY))


def _save_standings(connection: sa.Connection, standings: Standings) -> int:
    """Returns how many teams' rows changed."""
    season = standings.season
    rows = [{"season": season, **standing._asdict()} for standing in standings.teams.values()]
    listed = Team.team.in_(standings.teams)
    return len(sync_rows(connection, Team, rows, Team.season == season, listed).changed)


def _save_team_states(connection: sa.Connection, validated: ValidatedSeason) -> int:
    """Returns how many teams were retired."""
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
    rows, seen = [], set[int]()
    for team in sorted(rosters):
        for id, entry in sorted(rosters[team].items()):
            row = {"season": season, "team": team, "player_id": id, "is_primary": id not in seen}
            rows.append(row | entry._asdict())
        seen.update(rosters[team])
    return rows


def _count_entries(stored: Mapping[str, Entries], loaded: Mapping[str, Entries]) -> Counter[str]:
    counts = Counter[str]()
    for team, after in loaded.items():
        before = stored.get(team, {})
        stayed = before.keys() & after.keys()
        counts["entries_added"] += len(after) - len(stayed)
        counts["entries_removed"] += len(before) - len(stayed)
        counts["entries_changed"] += sum(before[id] != after[id] for id in stayed)
    return counts
