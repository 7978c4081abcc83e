"""Everyone who was ever on a team's roster, if only for a day."""

import sqlalchemy as sa

from etl.core.records import Row
from etl.db.catalog import typed_columns
from etl.db.reader import Reader

_SIGHTINGS = sa.table("base_sightings", *typed_columns("season team player_id"))


def sightings(reader: Reader, column: str, values: set[str] | set[int]) -> list[Row]:
    """Each `season`, `team` and `player_id`, for these teams or these players."""
    query = sa.select(_SIGHTINGS).where(_SIGHTINGS.c[column].in_(values))
    return reader.rows(query.distinct().order_by(*_SIGHTINGS.c))
