"""The views as they stand today: one SQL file each, for both engines.

A migration installs them from its own frozen copy of the files, so `view_sql` and `replace_view`
must go on reading every copy in `migrations/views` from 0002 on as they do now.
"""

from pathlib import Path

import sqlalchemy as sa

TODAY = Path(__file__).parent

# A file with {scope} makes two views. The filter sits in the innermost step because SQLite would
# rank every season before applying one that came from outside.
_TWIN = "season_"
_NEWEST = "season = (select max(season) from base_seasons) and scoring = 'scrabble'"
# Half up to two places, in integers, because the engines' round() differ on halves. The remainder
# goes first, because DuckDB's / keeps it.
_AVERAGE = (
    "cast((200 * total_score + player_count"
    " - (200 * total_score + player_count) % nullif(2 * player_count, 0))"
    " / nullif(2 * player_count, 0) as double precision) / 100"
)
_UTC_DAY = {
    "sqlite": "substr(cast({} as text), 1, 10)",
    "postgresql": "cast({} at time zone 'UTC' as date)",
}


def view_names(folder: Path = TODAY) -> list[str]:
    """The views that a folder's files make, with the internal ones, which others use, first."""
    names = []
    for file in sorted(
        folder.glob("*.sql"), key=lambda file: (file.stem[:5] != "base_", file.stem)
    ):
        has_twin = "{scope}" in file.read_text("utf-8")
        names += [file.stem, _TWIN + file.stem] if has_twin else [file.stem]
    return names


def view_sql(name: str, dialect: str, folder: Path = TODAY) -> str:
    text = (folder / f"{name.removeprefix(_TWIN)}.sql").read_text("utf-8")
    return text.format(
        scope="true" if name.startswith(_TWIN) else _NEWEST,
        average=_AVERAGE,
        observed_day=_UTC_DAY[dialect].format("observed_at"),
        retired_day=_UTC_DAY[dialect].format("retired_at"),
    )


def replace_view(connection: sa.Connection, name: str, sql: str) -> None:
    """Create or change a view, keeping the users' views, grants and triggers that rest on it."""
    if connection.dialect.name == "postgresql":
        is_new = connection.scalar(sa.text("select to_regclass(:name) is null"), {"name": name})
        connection.execute(
            sa.text(f"create {'' if is_new else 'or replace '}view {name} as\n{sql}")
        )
        return
    its_triggers = sa.text(
        "select sql from sqlite_master where type = 'trigger' and tbl_name = :name"
    )
    triggers = connection.scalars(its_triggers, {"name": name}).all()
    connection.exec_driver_sql(f"drop view if exists {name}")
    for statement in (f"create view {name} as\n{sql}", *triggers):
        connection.exec_driver_sql(statement)
