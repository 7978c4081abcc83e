"""Saves a checked season: its teams, gaps and rosters, with the history and caches that follow."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa

from etl.db.models import RosterEntry, Season, SeasonGap, State, Team, TeamTotal
from etl.load.ledger import record_load
from etl.load.moves import compare_moves
from etl.load.name_words import NewNames
from etl.load.players import People
from etl.load.rows import compare_rows, sync_rows, update_rows
from etl.load.scores import ScoredNames
from etl.load.state import current_season
from etl.masking import safe
from etl.records import Entries, Row, Standings
from etl.rules.check import CheckedSeason
from etl.rules.plan import SeasonPlan
from etl.rules.stored import StoredRosters
from etl.seasons import label


class SeasonSaver:
    """Remembers the names and players that it has met, so one serves only until a save fails."""

    def __init__(self) -> None:
        self.new_moves: list[Row] = []  # Of the last save.
        self._people = People()
        self._new_names = NewNames()
        self._scored: ScoredNames | None = None

    def save(
        self,
        connection: sa.Connection,
        plan: SeasonPlan,
        checked: CheckedSeason,
        stored: StoredRosters,
        now: datetime,
    ) -> Counter[str]:
        """Write what differs, and count it."""
        season, counts = plan.season, Counter[str]()
        self.new_moves = []
        if checked.rosters and checked.standings:
            _save_season_itself(connection, plan, checked.standings)
            counts["standings_updated"] = _save_standings(connection, checked.standings)
        counts["teams_retired"] = _save_states(connection, plan, checked, now)
        if checked.gaps != plan.stored.gaps:
            _save_gaps(connection, season, checked)

        ids = (id for entries in checked.rosters.values() for id in entries)
        corrected = self._people.save(connection, season, ids, checked.birth_countries)
        counts["birth_countries_corrected"] = corrected
        rosters = {**stored.entries, **checked.rosters}
        rosters = {team: rosters[team] for team in rosters if not checked.teams[team].retired_at}
        if rosters != stored.entries:
            self._save_entries(connection, season, stored.entries, rosters)
        counts += _count_entries(stored.entries, checked.rosters)
        if plan.basis == "listed" and checked.rosters:
            counts += self._save_history(connection, season, checked.rosters, stored, now)
        return +counts

    def _save_entries(
        self,
        connection: sa.Connection,
        season: int,
        before: Mapping[str, Entries],
        after: Mapping[str, Entries],
    ) -> None:
        rows = (_entry_rows(season, rosters) for rosters in (before, after))
        compare_rows(RosterEntry, *rows).write(connection)

        changed = {team: entries for team, entries in after.items() if entries != before.get(team)}
        names = {entry.name for entries in changed.values() for entry in entries.values()}
        self._scored = self._scored or ScoredNames.read(connection)
        self._scored.add(connection, {part for name in names for part in name})
        self._new_names.add(connection, names)
        teams = TeamTotal.team.in_(changed.keys() | (before.keys() - after.keys()))
        totals = self._scored.scorer.total_rows(season, changed)
        sync_rows(connection, TeamTotal, totals, TeamTotal.season == season, teams)

    def _save_history(
        self,
        connection: sa.Connection,
        season: int,
        rosters: Mapping[str, Entries],
        stored: StoredRosters,
        now: datetime,
    ) -> Counter[str]:
        changes = record_load(connection, season, rosters, stored, now)
        if players := {change.player_id for change in changes}:
            moves, sides = compare_moves(connection, season, [*stored.ledger, *changes], players)
            moves.write(connection)
            sides.write(connection)
            self.new_moves = moves.missing
        return Counter(move["move"] for move in self.new_moves)


def _save_season_itself(connection: sa.Connection, plan: SeasonPlan, standings: Standings) -> None:
    row = {
        "season": plan.season,
        "label": label(plan.season),
        "standings_date": standings.date,
        "is_followed": plan.stored.is_followed or not plan.is_past,
    }
    sync_rows(connection, Season, [row], Season.season == plan.season)
    # History from an old copy of the source does not turn the current season back.
    stored, current = current_season(connection), plan.current.season
    if current > stored or (current < stored and not plan.is_past):
        connection.execute(sa.update(State).values(current_season=current))
    if not plan.is_past:  # A season that was announced and withdrawn lacks nothing.
        connection.execute(sa.delete(SeasonGap).where(SeasonGap.season > current))


def _save_standings(connection: sa.Connection, standings: Standings) -> int:
    """Returns how many teams' rows changed."""
    season = standings.season
    rows = [{"season": season, **standing._asdict()} for standing in standings.teams.values()]
    listed = Team.team.in_(standings.teams)
    return len(sync_rows(connection, Team, rows, Team.season == season, listed).changed)


def _save_states(
    connection: sa.Connection, plan: SeasonPlan, checked: CheckedSeason, now: datetime
) -> int:
    """Returns how many teams were retired."""
    refreshed, others = [], []
    for team, state in checked.teams.items():
        row = {"season": plan.season, "team": team, **vars(state)}
        if team in checked.rosters:
            refreshed.append(row | {"refreshed_at": now})
        elif state != plan.stored.team(team):
            others.append(row)
    update_rows(connection, Team, refreshed)
    update_rows(connection, Team, others)
    return sum(row["retired_at"] is not None for row in others)


def _save_gaps(connection: sa.Connection, season: int, checked: CheckedSeason) -> None:
    rows = [
        {"season": season, "team": team, **asdict(gap), "message": safe(gap.message)}
        for team, gap in checked.gaps.items()
    ]
    sync_rows(connection, SeasonGap, rows, SeasonGap.season == season)


def _entry_rows(season: int, rosters: Mapping[str, Entries]) -> list[Row]:
    rows, seen = [], set[int]()
    for team in sorted(rosters):
        for player_id, entry in sorted(rosters[team].items()):
            row = entry._asdict()
            row.update(
                season=season, team=team, player_id=player_id, is_primary=player_id not in seen
            )
            rows.append(row)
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
