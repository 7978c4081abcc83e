"""The views: one SQL file each, for both engines. They are installed after every upgrade.

- Cast every computed column to the type that Postgres gives it. On SQLite it has no type otherwise,
  and a filter that is passed as text finds nothing. Leave `season` and `scoring` bare.
- Round in integers, cast sums, and write `nulls last`, because the engines differ on each.
- Start every `partition by` with `season, scoring`, give each step only one, and use each step only
  once. Otherwise SQLite ranks every season before it applies a filter.
- Nest few steps. SQLite 3.40 divides its estimate of a view's rows by 8 for each, and scans a view
  that it takes for small again for every row of a join.
"""

import tomllib
from pathlib import Path

import sqlalchemy as sa

from etl.db.schema import stored_revision

_FOLDER = Path(__file__).parent
_PLACEHOLDERS = tomllib.loads((_FOLDER / "placeholders.toml").read_text("utf-8"))

# Each view's name, and the revision in which it first appeared.
FIRST_REVISIONS: dict[str, str] = tomllib.loads((_FOLDER / "revisions.toml").read_text("utf-8"))

# On Postgres, the views, in any schema, that read a table or a view of this one.
_VIEWS_THAT_READ_OURS = """
    select case when pg_table_is_visible(views.oid) then cast(views.relname as text)
        else cast(views.relnamespace as regnamespace) || '.' || views.relname end
    from pg_depend
    join pg_rewrite on pg_rewrite.oid = objid and classid = cast('pg_rewrite' as regclass)
    join pg_class as views on views.oid = ev_class
    join pg_class as sources on sources.oid = refobjid
    join pg_namespace on pg_namespace.oid = sources.relnamespace
    where nspname = current_schema()
"""


def view_sql(name: str, dialect: str, **overrides: str) -> str:
    placeholders = _PLACEHOLDERS | _PLACEHOLDERS[dialect] | overrides
    if name.startswith("season_"):
        placeholders["season_filter"] = "true"
    if name.endswith("_by_scoring"):
        placeholders["scoring_filter"] = "true"
    file = _FOLDER / f"{name.removeprefix('season_').removesuffix('_by_scoring')}.sql"
    return file.read_text("utf-8").format(**placeholders)


def views_at(revision: str | None) -> set[str]:
    """The views that a database at this revision has. One with no revision is empty."""
    return {name for name, first in FIRST_REVISIONS.items() if revision and first <= revision}


def users_views(connection: sa.Connection) -> list[str]:
    """The user's own views: those beside ours, and those elsewhere that read ours."""
    names = set(sa.inspect(connection).get_view_names())
    if connection.dialect.name == "postgresql":
        names.update(connection.scalars(sa.text(_VIEWS_THAT_READ_OURS)))
    return sorted(names - views_at(stored_revision(connection)))


def install_views(connection: sa.Connection, old_revision: str | None) -> None:
    """Replace the views that the old revision had, and create the others.

    Creating one fails if the user has a table or a view of that name.
    """
    old_views = views_at(old_revision)
    for name in FIRST_REVISIONS:
        select = view_sql(name, connection.dialect.name)
        if name not in old_views:
            connection.execute(sa.text(f"create view {name} as\n{select}"))
        elif connection.dialect.name == "postgresql":
            _replace_on_postgres(connection, name, select)
        else:
            _replace_on_sqlite(connection, name, select)


def _replace_on_postgres(connection: sa.Connection, name: str, select: str) -> None:
    """This keeps its grants and whatever rests on it, but its options must be given again."""
    query = f"select reloptions from pg_class where oid = to_regclass('{name}')"
    options = connection.scalar(sa.text(query))
    kept = f"with ({', '.join(options)})" if options else ""
    connection.execute(sa.text(f"create or replace view {name} {kept} as\n{select}"))


def _replace_on_sqlite(connection: sa.Connection, name: str, select: str) -> None:
    """SQLite can only drop a view and create it again, so its triggers are put back afterwards."""
    query = "select sql from sqlite_master where type = 'trigger' and tbl_name = ? collate nocase"
    triggers = connection.exec_driver_sql(query, (name,)).scalars().all()
    for statement in (f"drop view if exists {name}", f"create view {name} as\n{select}", *triggers):
        connection.exec_driver_sql(statement)
