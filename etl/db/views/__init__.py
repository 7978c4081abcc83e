"""The views as they stand today: one SQL file each, for both engines.

A migration installs them from its own frozen copy of the files, so these functions must go on
reading every copy in `migrations/views`, from 0002 on, as they do now.
"""

import tomllib
from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa

TODAY = Path(__file__).parent

_TWIN = "season_"


def view_names(folder: Path = TODAY) -> list[str]:
    """The views that a folder's files make, with the internal ones, which others use, first."""
    names = []
    for file in sorted(folder.glob("*.sql")):
        has_twin = "{scope}" in file.read_text("utf-8")
        names += [file.stem, _TWIN + file.stem] if has_twin else [file.stem]
    return sorted(names, key=lambda name: not name.startswith("base_"))


def view_sql(name: str, dialect: str, folder: Path = TODAY) -> str:
    placeholders = _placeholders(folder) | _placeholders(folder)[dialect]
    if name.startswith(_TWIN):
        placeholders["scope"] = "true"
    return (folder / f"{name.removeprefix(_TWIN)}.sql").read_text("utf-8").format(**placeholders)


def install_views(connection: sa.Connection, folder: Path, new: Container[str] = ()) -> None:
    """Create the `new` views of a folder, and replace its others.

    A user's view of a new one's name stops this. A replaced view keeps its options, and the
    views, grants and triggers that rest on it.
    """
    for name in view_names(folder):
        select = view_sql(name, connection.dialect.name, folder)
        create = f"create view {name} as\n{select}"
        if name in new:
            connection.execute(sa.text(create))
        elif connection.dialect.name == "postgresql":
            query = f"select reloptions from pg_class where oid = to_regclass('{name}')"
            options = connection.scalar(sa.text(query))
            kept = f"with ({', '.join(options)})" if options else ""
            connection.execute(sa.text(f"create or replace view {name} {kept} as\n{select}"))
        else:
            replace_sqlite_view(connection, name, create)


def replace_sqlite_view(connection: sa.Connection, name: str, create: str) -> None:
    """SQLite can only drop a view and create it again, so its triggers are put back afterwards."""
    query = "select sql from sqlite_master where type = 'trigger' and tbl_name = ? collate nocase"
    triggers = connection.exec_driver_sql(query, (name,)).scalars().all()
    quoted_name = connection.dialect.identifier_preparer.quote_identifier(name)
    for statement in (f"drop view if exists {quoted_name}", create, *triggers):
        connection.exec_driver_sql(statement)


@cache
def _placeholders(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "placeholders.toml").read_text("utf-8"))
