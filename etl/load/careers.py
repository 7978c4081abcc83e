"""Keeps what is cached about each player: his career, and his spells with franchises."""

from collections.abc import Iterator
from importlib import import_module

import sqlalchemy as sa

from etl.db.models import FranchiseSpell, PlayerCareer
from etl.db.queries import SIGHTINGS
from etl.load.rows import Differences, compare_rows, delete_where, is_among, select_rows
from etl.load.view_caches import compare_cache, refresh_cache

_SPELLS = sa.select(
    SIGHTINGS.c.player_id,
    SIGHTINGS.c.franchise,
    sa.func.min(SIGHTINGS.c.season).label("first_season"),
    sa.func.max(SIGHTINGS.c.season).label("last_season"),
).group_by(SIGHTINGS.c.player_id, SIGHTINGS.c.franchise)


def save_careers(
    connection: sa.Connection, players: set[int], new_season: int | None = None
) -> None:
    """Work out afresh the players whose roster entries or changes are not as they were.

    `new_season` says that they have only gained that season. It can but widen a spell, so a
    backfill need not read the others again.
    """
    if not players:
        return
    refresh_cache(connection, PlayerCareer, is_among(connection, PlayerCareer.player_id, players))
    if new_season:
        _widen_spells(connection, _SPELLS.where(SIGHTINGS.c.season == new_season))
    else:
        delete_where(connection, FranchiseSpell, FranchiseSpell.player_id.in_(players))
        _widen_spells(connection, _SPELLS.where(SIGHTINGS.c.player_id.in_(players)))


def compare_careers(connection: sa.Connection) -> Iterator[Differences]:
    yield compare_cache(connection, PlayerCareer, sa.true())
    fresh = [row._asdict() for row in connection.execute(_SPELLS)]
    yield compare_rows(FranchiseSpell, select_rows(connection, FranchiseSpell), fresh)


def players_of_season(connection: sa.Connection, season: int) -> set[int]:
    return set(connection.scalars(sa.select(SIGHTINGS.c.player_id).filter_by(season=season)))


def _widen_spells(connection: sa.Connection, spells: sa.SelectBase) -> None:
    """Insert the spells. One that is stored already is made to cover the new one too."""
    dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
    table = FranchiseSpell.__table__
    insert = dialect.insert(table).from_select(table.c.keys(), spells)
    old, new = table.c, insert.excluded
    is_earlier, is_later = new.first_season < old.first_season, new.last_season > old.last_season
    widened = {
        "first_season": sa.case((is_earlier, new.first_season), else_=old.first_season),
        "last_season": sa.case((is_later, new.last_season), else_=old.last_season),
    }
    connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=widened))
