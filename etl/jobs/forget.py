"""`forget`: takes a day's listed rosters, or a whole season, out of the database."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime

from etl.core.errors import SettingError
from etl.core.seasons import label, ranges
from etl.db import sqlite
from etl.db.location import Location
from etl.db.writer import Writer
from etl.load import forget
from etl.load.database import open_writer
from etl.load.ledger import load_times
from etl.load.stored import stored_league
from etl.read.database import require_database
from etl.read.teams import find_teams, team_names
from etl.rules.ledger import next_loads
from etl.rules.stored import StoredSeason

_MOST_TEAMS_NAMED = 8


def forget_day(
    location: Location, day: date, typed_teams: Sequence[str], dry_run: bool
) -> list[str]:
    """Take a day out of these teams' history, or of all. Returns what was done, or would be."""
    lines = []
    require_database(location)
    with open_writer(location, dry_run=dry_run) as writer, writer.begin() as connection:
        teams = find_teams(team_names(connection), typed_teams) if typed_teams else None
        for season, stored_season in stored_league(connection).seasons.items():
            loads = load_times(connection, season)
            if teams is not None:
                loads = {team: times for team, times in loads.items() if team in teams}
            next_load_by_team = next_loads(loads, day)
            if not next_load_by_team:
                continue
            _refuse_present_rosters(day, next_load_by_team, stored_season)
            moves = forget.forget_day(connection, season, day, next_load_by_team)
            lines.append(
                f"{_verb(dry_run)} {day} for {_name_or_count(next_load_by_team)} in "
                f"{label(season)}: {len(moves.extra):,} moves go, and {len(moves.missing):,} are "
                "seen at a later load or in another form."
            )
        if not lines:
            return [f"No listed roster was loaded on {day}, so there is nothing to forget."]
        way_back = _keep_a_way_back(writer)
    return [*lines, *way_back]


def forget_season(location: Location, season: int, dry_run: bool) -> list[str]:
    """Delete a season. Returns what was done, or would be."""
    require_database(location)
    with open_writer(location, dry_run=dry_run) as writer, writer.begin() as connection:
        stored = stored_league(connection).seasons
        if season not in stored:
            choices = f" Choose from {ranges(stored)}." if stored else ""
            raise SettingError(f"Season {label(season)} is not stored.{choices}")
        teams, entries, moves = forget.forget_season(connection, season)
        way_back = _keep_a_way_back(writer)
    what = f"{teams} teams, {entries:,} roster entries and {moves:,} moves"
    return [f"{_verb(dry_run)} {label(season)}: {what}.", *way_back]


def _keep_a_way_back(writer: Writer) -> list[str]:
    """On SQLite, copy the database before the commit. Returns what the user should know."""
    lines = ["Replaying an archive would bring this back, so take those snapshots out of it too."]
    path = writer.location.path
    if path and not writer.dry_run:
        lines.append(f"The database as it was is in {sqlite.back_up(path, 'before-forget')}.")
    elif not path and writer.dry_run:
        lines.append("This cannot be undone, so back up first with pg_dump.")
    return lines


def _refuse_present_rosters(
    day: date, next_load_by_team: Mapping[str, datetime | None], stored_season: StoredSeason
) -> None:
    """A listed roster that has not been loaded since has no later one to fall back on."""
    teams = [
        team
        for team, next_load in next_load_by_team.items()
        if next_load is None and stored_season.team(team).roster_basis == "listed"
    ]
    if teams:
        raise SettingError(
            f"{day} is the latest day loaded for {_name_or_count(teams)}, so its rosters are the "
            "present ones. `run` first, on a later day, and then forget it."
        )


def _verb(dry_run: bool) -> str:
    return "Would forget" if dry_run else "Forgot"


def _name_or_count(teams: Collection[str]) -> str:
    if len(teams) > _MOST_TEAMS_NAMED:
        return f"{len(teams)} teams"
    return ", ".join(sorted(teams))
