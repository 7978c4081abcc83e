"""What both loading and reading need to know: the systems, the word list and who was seen."""

import json
from collections import defaultdict

import sqlalchemy as sa

from etl.core.records import ReadingOptions, StoredList, WordListOrigin
from etl.db.catalog import typed_columns
from etl.db.models import LetterValue, ScoringSystem, WordList
from etl.scoring.tiles import Tiles

SIGHTINGS = sa.table("base_sightings", *typed_columns("season team franchise player_id"))


def stored_systems(connection: sa.Connection) -> dict[str, Tiles]:
    points: dict[str, dict[str, int]] = defaultdict(dict)
    for value in connection.execute(sa.select(LetterValue.__table__)):
        points[value.scoring][value.letter] = value.points
    systems = connection.execute(sa.select(ScoringSystem.__table__))
    return {row.scoring: Tiles(points[row.scoring], row.is_folded) for row in systems}


def stored_list(connection: sa.Connection) -> StoredList | None:
    row = connection.execute(sa.select(WordList.__table__)).first()
    if row is None:
        return None
    origin = WordListOrigin(
        source=row.source,
        url_sha256=row.url_sha256,
        sha256=row.sha256,
        etag=row.etag,
        last_modified=row.last_modified,
        tiles_name=row.tiles_name,
        tile_points=json.loads(row.tile_points),
        options=ReadingOptions(row.words_encoding, row.words_column, row.words_pattern),
        rules_version=row.rules_version,
    )
    return StoredList(origin, row.word_count)
