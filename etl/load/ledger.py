"""Reads and writes the ledger of listed rosters, and the times of their loads."""

from collections.abc import Iterable, Mapping
from datetime import datetime

import sqlalchemy as sa

from etl.core.days import TICK
from etl.core.records import Entries, Row
from etl.db.models import RosterChange, RosterLoad
from etl.load.rows import insert_rows, select_rows, sync_rows
from etl.rules.ledger import Change, changes_between, names_by_player
from etl.rules.stored import StoredRosters


def read_ledger(connection: sa.Connection, season: int) -> list[Change]:
    """A season's changes, in the order in which they apply."""
    columns = ("observed_at", "player_id", "delta", "team", "first_name", "last_name")
    query = sa.select(*RosterChange.__table__.c[columns]).filter_by(season=season)
    rows = connection.execute(query).all()
    return sorted(
        Change(time, player_id, delta, team, (first, last))
        for time, player_id, delta, team, first, last in rows
    )


def load_times(connection: sa.Connection, season: int) -> dict[str, list[datetime]]:
    """When each team's listed roster was loaded, whether or not it had changed, oldest first."""
    times: dict[str, list[datetime]] = {}
    for load in select_rows(connection, RosterLoad, RosterLoad.season == season):
        times.setdefault(load["team"], []).append(load["loaded_at"])
    return times


def all_load_times(connection: sa.Connection) -> list[datetime]:
    """Each time, in any season, at which a listed roster was loaded."""
    loads = connection.execute(sa.select(RosterLoad.season, RosterLoad.loaded_at).distinct())
    return [time for _, time in loads]


def ledger_rows(season: int, changes: Iterable[Change]) -> list[Row]:
    return [
        {
            "season": season,
            "team": change.team,
            "observed_at": change.observed_at,
            "player_id": change.player_id,
            "delta": change.delta,
            "first_name": change.name[0],
            "last_name": change.name[1],
        }
        for change in changes
    ]


def record_load(
    connection: sa.Connection,
    season: int,
    rosters: Mapping[str, Entries],
    stored_rosters: StoredRosters,
    now: datetime,
) -> list[Change]:
    """Note that these teams were loaded, and how they differ from their last listed rosters."""
    if stored_rosters.ledger:  # The ledger keeps its order even if the clock goes back.
        now = max(now, stored_rosters.ledger[-1].observed_at + TICK)
    changes = []
    for team, entries in rosters.items():
        names = names_by_player(entries)
        changes += changes_between(team, stored_rosters.last_listed.get(team, {}), names, now)
    insert_rows(connection, RosterChange, ledger_rows(season, changes))
    loads = [{"season": season, "loaded_at": now, "team": team} for team in rosters]
    # A later load that is stored had a clock that was ahead, and changed nothing, so it goes.
    later = (RosterLoad.season == season, RosterLoad.loaded_at >= now, RosterLoad.team.in_(rosters))
    sync_rows(connection, RosterLoad, loads, *later)
    return sorted(changes)
