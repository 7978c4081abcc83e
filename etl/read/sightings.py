"""Everyone who was ever on a team's roster, if only for a day."""

import sqlalchemy as sa

from etl.core.records import Row
from etl.db.queries import SIGHTINGS
from etl.db.reader import Reader


def sightings(reader: Reader, column: str, values: set[str] | set[int]) -> list[Row]:
    """Each `season`, `team`, `franchise` and `player_id`, for these teams or these players."""
    query = sa.select(SIGHTINGS).where(SIGHTINGS.c[column].in_(values))
    return reader.rows(query.distinct().order_by(*SIGHTINGS.c))
