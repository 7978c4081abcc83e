"""Scoring systems, and the two caches that depend on them: name scores and team totals."""

from collections.abc import Iterable, Mapping

import sqlalchemy as sa

from etl.db.models import LetterValue, NameScore, ScoringSystem
from etl.load.rows import insert_rows, select_rows
from etl.scoring.tile_sets import DEFAULT_SYSTEM
from etl.scoring.tiles import Tiles

_UNSCORED_NAMES = f"""
    select name from (
        select first_name as name from base_roster_entries where season = :season
        union
        select last_name from base_roster_entries where season = :season
    ) as names
    where (
        select 1 from name_scores where scoring = '{DEFAULT_SYSTEM}' and name = names.name
    ) is null
"""


def stored_systems(connection: sa.Connection) -> dict[str, Tiles]:
    values = select_rows(connection, LetterValue)
    return {
        name: Tiles({letter: points for of, letter, points in values if of == name}, is_folded)
        for name, is_folded in select_rows(connection, ScoringSystem)
    }


def score_new_names(connection: sa.Connection, season: int) -> None:
    if names := connection.scalars(sa.text(_UNSCORED_NAMES), {"season": season}).all():
        _score(connection, stored_systems(connection), names)


def cache_team_totals(connection: sa.Connection, **scope: int | str) -> None:
    """Add up the rosters again, for one `season` or for one `scoring`."""
    where = " and ".join(f"{column} = :{column}" for column in scope)
    connection.execute(sa.text(f"delete from base_team_totals where {where}"), scope)
    connection.execute(
        sa.text(f"""
            insert into base_team_totals (season, scoring, team, player_count, total_score)
            select season, scoring, team, count(*), sum(score) from base_entry_scores
            where {where}
            group by season, scoring, team
        """),
        scope,
    )


def save_system(connection: sa.Connection, name: str, tiles: Tiles) -> int:
    """Add or replace a system, and score every stored name under it. Returns how many."""
    remove_system(connection, name)
    insert_rows(connection, ScoringSystem, [(name, tiles.folds)])
    insert_rows(connection, LetterValue, [(name, *value) for value in tiles.points.items()])
    cache = NameScore.__table__.c
    names = connection.scalars(sa.select(cache.name).where(cache.scoring == DEFAULT_SYSTEM)).all()
    _score(connection, {name: tiles}, names)
    cache_team_totals(connection, scoring=name)
    return len(names)


def remove_system(connection: sa.Connection, name: str) -> None:
    """Its values, scores and totals go with it, by cascade."""
    systems = ScoringSystem.__table__
    connection.execute(systems.delete().where(systems.c.scoring == name))


def _score(connection: sa.Connection, systems: Mapping[str, Tiles], names: Iterable[str]) -> None:
    rows = [
        (system, name, tiles.score(name)) for system, tiles in systems.items() for name in names
    ]
    insert_rows(connection, NameScore, rows)
