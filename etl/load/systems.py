"""Adds, changes and removes a scoring system, with all that is cached under it."""

import sqlalchemy as sa

from etl.db.models import LetterValue, NameScore, ScoringSystem, Season, TeamTotal
from etl.load.rows import analyze, sync_rows
from etl.load.scores import Scorer, scored_names
from etl.load.state import stored_entries
from etl.scoring.tiles import Tiles


def save_values(connection: sa.Connection, name: str, tiles: Tiles) -> None:
    system = {"scoring": name, "is_folded": tiles.folds}
    sync_rows(connection, ScoringSystem, [system], ScoringSystem.scoring == name)
    values = [
        {"scoring": name, "letter": letter, "points": points}
        for letter, points in tiles.points.items()
    ]
    sync_rows(connection, LetterValue, values, LetterValue.scoring == name)


def save_system(connection: sa.Connection, name: str, tiles: Tiles) -> int:
    """Its values, and every stored name's score under it. Returns how many names."""
    save_values(connection, name, tiles)
    scorer, names = Scorer({name: tiles}), scored_names(connection)
    sync_rows(connection, NameScore, scorer.name_rows(names), NameScore.scoring == name)
    for season in connection.scalars(sa.select(Season.season)).all():
        totals = scorer.total_rows(season, stored_entries(connection, season))
        sync_rows(
            connection, TeamTotal, totals, TeamTotal.season == season, TeamTotal.scoring == name
        )
    analyze(connection, (ScoringSystem, NameScore, TeamTotal))
    return len(names)


def remove_system(connection: sa.Connection, name: str) -> None:
    """Table by table, so that an error can say whose foreign key is in the way."""
    for model in (TeamTotal, NameScore, LetterValue, ScoringSystem):
        connection.execute(sa.delete(model).where(model.__table__.c.scoring == name))
