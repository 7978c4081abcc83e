"""`forget`: takes a day's listed rosters, or a whole season, out of the database."""

from collections.abc import Sequence
from datetime import date

from etl.core.errors import SettingError
from etl.core.seasons import label, ranges
from etl.db.location import Location
from etl.load import forget
from etl.load.database import open_writer
from etl.load.state import stored_league
from etl.read.database import require_database
from etl.read.teams import find_teams, team_names
from etl.rules.ledger import next_loads


def forget_day(
    location: Location, day: date, typed_teams: Sequence[str], dry_run: bool
) -> list[str]:
    """Returns what was done, or would be."""
    lines = []
    require_database(location)
    with open_writer(location, dry_run=dry_run) as writer, writer.begin() as connection:
        wanted = find_teams(team_names(connection), typed_teams) if typed_teams else None
        for season, stored in stored_league(connection).seasons.items():
            loads = forget.load_times(connection, season)
            loads = {team: loads[team] for team in loads if wanted is None or team in wanted}
            if not (following := next_loads(loads, day)):
                continue
            is_listed = {team: stored.team(team).roster_basis == "listed" for team in following}
            if latest := [team for team in following if not following[team] and is_listed[team]]:
                raise SettingError(
                    f"{day} is the latest day loaded for {_some(latest)}, so its rosters are the "
                    "present ones. `run` first, on a later day, and then forget it."
                )
            moves = forget.forget_day(connection, season, day, following)
            lines.append(
                f"{'Would forget' if dry_run else 'Forgot'} {day} for {_some(list(following))} in "
                f"{label(season)}: {len(moves.extra):,} moves go, and {len(moves.missing):,} are "
                "seen at a later load or in another form."
            )
    return lines or [f"No listed roster was loaded on {day}, so there is nothing to forget."]


def forget_season(location: Location, season: int, dry_run: bool) -> list[str]:
    require_database(location)
    with open_writer(location, dry_run=dry_run) as writer, writer.begin() as connection:
        stored = stored_league(connection).seasons
        if season not in stored:
            choices = f" Choose from {ranges(stored)}." if stored else ""
            raise SettingError(f"Season {label(season)} is not stored.{choices}")
        teams, entries, moves = forget.forget_season(connection, season)
    return [
        f"{'Would forget' if dry_run else 'Forgot'} {label(season)}: {teams} teams, "
        f"{entries:,} roster entries and {moves:,} moves."
    ]


def _some(teams: list[str]) -> str:
    return ", ".join(sorted(teams)) if len(teams) <= 8 else f"{len(teams)} teams"
