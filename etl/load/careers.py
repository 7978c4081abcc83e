"""Keeps what is cached about each player: his career, and his spells with franchises."""

from collections.abc import Iterator
from importlib import import_module

import sqlalchemy as sa

from etl.db.models import Base, FranchiseSpell, PlayerCareer
from etl.db.queries import SIGHTINGS
from etl.db.views import view_sql
from etl.load.rows import (
    Condition,
    Differences,
    compare_rows,
    delete_where,
    insert_selected,
    is_among,
    select_rows,
    update_where,
)

_SPELLS = sa.select(
    SIGHTINGS.c.player_id,
    SIGHTINGS.c.franchise,
    sa.func.min(SIGHTINGS.c.season).label("first_season"),
    sa.func.max(SIGHTINGS.c.season).label("last_season"),
).group_by(SIGHTINGS.c.player_id, SIGHTINGS.c.franchise)


def save_careers(connection: sa.Connection, players: set[int]) -> None:
    """Work out afresh the players whose roster entries or changes are not as they were."""
    if players:
        _replace_careers(connection, players)
        delete_where(connection, FranchiseSpell, FranchiseSpell.player_id.in_(players))
        _widen_spells(connection, _SPELLS.where(SIGHTINGS.c.player_id.in_(players)))


def add_season_to_careers(connection: sa.Connection, players: set[int], season: int) -> None:
    """As `save_careers`, for a season's first rosters, without reading the other seasons again.

    A backfill goes back in time, so most of its players only begin a season sooner.
    """
    only_begins_sooner = (
        is_among(connection, PlayerCareer.player_id, players),
        PlayerCareer.first_season > season,
        PlayerCareer.position_code.is_not(None),
    )
    their_ids = sa.select(PlayerCareer.player_id).where(*only_begins_sooner)
    others = players - set(connection.scalars(their_ids).all())
    sooner = {"first_season": season, "season_count": PlayerCareer.season_count + 1}
    update_where(connection, PlayerCareer, *only_begins_sooner, **sooner)
    _replace_careers(connection, others)
    _widen_spells(connection, _SPELLS.where(SIGHTINGS.c.season == season))


def compare_careers(connection: sa.Connection) -> Iterator[Differences]:
    queries: dict[type[Base], sa.Executable] = {
        PlayerCareer: _careers(connection, sa.true()),
        FranchiseSpell: _SPELLS,
    }
    for model, query in queries.items():
        fresh = [row._asdict() for row in connection.execute(query)]
        yield compare_rows(model, select_rows(connection, model), fresh)


def players_of_season(connection: sa.Connection, season: int) -> set[int]:
    return set(connection.scalars(sa.select(SIGHTINGS.c.player_id).filter_by(season=season)))


def _replace_careers(connection: sa.Connection, players: set[int]) -> None:
    is_one_of_them = is_among(connection, PlayerCareer.player_id, players)
    delete_where(connection, PlayerCareer, is_one_of_them)
    insert_selected(connection, PlayerCareer, _careers(connection, is_one_of_them))


def _careers(connection: sa.Connection, is_wanted: Condition) -> sa.TextualSelect:
    """The rule's view, with the condition inside it. From outside, it would be applied last.

    The condition is written without its table's name, so that it suits each table in the view.
    """
    options = {"literal_binds": True, "include_table": False}
    player_filter = str(is_wanted.compile(connection, compile_kwargs=options))
    sql = view_sql("base_latest_names", connection.dialect.name, player_filter=player_filter)
    return sa.text(sql).columns(*PlayerCareer.__table__.c)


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
