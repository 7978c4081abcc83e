"""The caches whose rule is an internal view. Each table holds the rows of its view."""

import sqlalchemy as sa

from etl.db.models import Base, PlayerCareer
from etl.db.views import view_sql
from etl.load.rows import (
    Condition,
    Differences,
    compare_rows,
    delete_where,
    insert_selected,
    select_rows,
)

_VIEWS: dict[type[Base], str] = {PlayerCareer: "base_latest_names"}


def refresh_cache(connection: sa.Connection, model: type[Base], where: Condition) -> None:
    """Replace the matching rows with the view's."""
    delete_where(connection, model, where)
    insert_selected(connection, model, _fresh_rows(connection, model, where))


def compare_cache(connection: sa.Connection, model: type[Base], where: Condition) -> Differences:
    """How the matching rows differ from the view's."""
    fresh = connection.execute(_fresh_rows(connection, model, where))
    stored = select_rows(connection, model, where)
    return compare_rows(model, stored, (row._asdict() for row in fresh))


def _fresh_rows(connection: sa.Connection, model: type[Base], where: Condition) -> sa.TextualSelect:
    """The view's SQL with the condition inside it. From outside, SQLite would apply that last."""
    options = {"literal_binds": True, "include_table": False}
    cache_filter = str(where.compile(connection, compile_kwargs=options))
    sql = view_sql(_VIEWS[model], connection.dialect.name, cache_filter=cache_filter)
    return sa.text(sql).columns(*model.__table__.c)
