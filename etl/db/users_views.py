"""Mends a user's own SQLite view that broke when one of our views gained a column.

SQLite parses a view again at each use, so a new column can make a name in it ambiguous. Postgres
binds the names once, and needs none of this. Migration 0004 calls this module, so it must go on
doing what it does now.
"""

import logging
import re
from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa

from etl.db.views import replace_sqlite_view

log = logging.getLogger(__name__)

Columns = Mapping[str, list[str]]  # By the name of a view.

_TEXT_OR_AS = re.compile(
    r"""  "[^"]*" | '[^']*' | `[^`]*` | \[[^\]]*\]  # Quoted names,
        | --[^\n]* | /\*.*?\*/                      # and comments, which may hold the word.
        | (?P<keyword> \b as \b )
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def mend_users_views(connection: sa.Connection, choices: Sequence[Columns]) -> None:
    """Mend each view that fails, with the first choice of added columns that it works without."""
    earlier_states = [_columns_without(connection, added_columns) for added_columns in choices]
    for old_columns in earlier_states:
        while name := _mend_one(connection, old_columns):
            if _is_in_a_file(connection):  # A reader's copy in memory mends nothing for good.
                log.warning("Mended your view %s, which a column added to one of ours broke.", name)


def _columns_without(connection: sa.Connection, added_columns: Columns) -> Columns:
    """The columns that each working view had before ours gained theirs."""
    with connection.begin_nested() as trial:
        for name, added in added_columns.items():
            old = [column for column in _columns_of(connection, name) if column not in added]
            nulls = ", ".join(f"null as {column}" for column in old)
            replace_sqlite_view(connection, name, f"create view {name} as select {nulls}")
        columns = _columns_by_view(connection)
        trial.rollback()
    return {name: columns[name] for name in columns if columns[name]}


def _mend_one(connection: sa.Connection, old_columns: Columns) -> str | None:
    """Mend a view, and return its name. The views that rest on it may then need nothing."""
    columns = _columns_by_view(connection)
    broken = [name for name in old_columns if not columns[name]]
    widened = {
        name: old for name, old in old_columns.items() if columns[name] and columns[name] != old
    }
    for name in broken:
        create = _definitions(connection)[name]
        with connection.begin_nested() as trial:
            replace_sqlite_view(connection, name, _with_old_columns(create, widened))
            if _columns_of(connection, name):
                return name
            trial.rollback()
    return None


def _with_old_columns(create: str, widened: Columns) -> str:
    """A view's definition, with each widened view that it reads cut back to its old columns.

    A step of a query hides the view of the same name, even from itself. So an outer step first
    gives the view another name.
    """
    keyword = next(found for found in _TEXT_OR_AS.finditer(create) if found["keyword"])
    heading, select = create[: keyword.end()], create[keyword.end() :].strip()
    used = [name for name in widened if re.search(rf"\b{re.escape(name)}\b", select, re.I)]
    if not used:
        return create
    outer_steps, inner_steps = [], []
    for name in used:
        select = _without_main(select, name)
        alias = _quoted([f"{name}_today"])
        outer_steps.append(f"{alias} as (select * from {_quoted([name])})")
        inner_steps.append(f"{_quoted([name])} as (select {_quoted(widened[name])} from {alias})")
    return (
        f"{heading}\n"
        f"with {', '.join(outer_steps)}\n"
        "select * from (\n"
        f"with {', '.join(inner_steps)}\n"
        f"select * from (\n{select}\n)\n"
        ")"
    )


def _without_main(select: str, view: str) -> str:
    """The query with `main.` taken off a view's name, since a step does not hide such a name."""
    pattern = re.compile(
        rf"""  (?P<text> '[^']*' )
             | ["`\[]? \b main ["`\]]? \s* \. \s* (?= ["`\[]? {re.escape(view)} \b )
        """,
        re.VERBOSE | re.IGNORECASE,
    )
    return pattern.sub(lambda found: found["text"] or "", select)


def _definitions(connection: sa.Connection) -> dict[str, str]:
    views = connection.exec_driver_sql("select name, sql from sqlite_master where type = 'view'")
    return {view.name: view.sql for view in views}


def _columns_by_view(connection: sa.Connection) -> Columns:
    return {name: _columns_of(connection, name) for name in _definitions(connection)}


def _columns_of(connection: sa.Connection, view: str) -> list[str]:
    """The view's columns, or none if it fails."""
    try:
        with connection.exec_driver_sql(f"select * from {_quoted([view])} limit 0") as result:
            return list(result.keys())
    except sa.exc.OperationalError:
        return []


def _quoted(names: Collection[str]) -> str:
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)


def _is_in_a_file(connection: sa.Connection) -> bool:
    return bool(connection.scalar(sa.text("select file from pragma_database_list")))
