"""Everyone who was ever on a team's roster, if only for a day."""

from datetime import datetime

import sqlalchemy as sa

from etl.core.records import Row
from etl.db.models import RosterChange
from etl.db.queries import SIGHTINGS
from etl.db.reader import Reader


def sightings(reader: Reader, column: str, values: set[str] | set[int]) -> list[Row]:
    """Each `season`, `team`, `franchise` and `player_id`, for these teams or these players."""
    query = sa.select(SIGHTINGS).where(SIGHTINGS.c[column].in_(values))
    return reader.rows(query.distinct().order_by(*SIGHTINGS.c))


def first_listings(reader: Reader, players: set[int]) -> dict[tuple[int, int, str], datetime]:
    """When a team first listed one of these players, by player, season and team."""
    key = (RosterChange.player_id, RosterChange.season, RosterChange.team)
    query = sa.select(*key, sa.func.min(RosterChange.observed_at)).group_by(*key)
    rows = reader.connection.execute(query.where(RosterChange.player_id.in_(players)))
    return {(player_id, season, team): time for player_id, season, team, time in rows}
