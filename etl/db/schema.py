"""Which revision a database is at, and bringing it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from etl.errors import DatabaseError

VERSION_TABLE = "etl_schema_version"

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the migrations inside the package; a checkout has them beside it.
MIGRATIONS = (_PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent) / "migrations"


def head() -> str:
    """The newest revision, from the files' names: importing Alembic would slow every run."""
    return max(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_revision(connection: sa.Connection) -> str | None:
    """The database's revision, if it has one. Refuses one that this program does not know."""
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.scalar(sa.text(f"select version_num from {VERSION_TABLE}"))
    if revision and revision > head():
        raise DatabaseError(
            f"The database's schema ({revision}) is newer than this program's ({head()}). "
            "Upgrade nhl-scrabble-etl."
        )
    return revision


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, revision)


@contextmanager
def migrating(connection: sa.Connection) -> Iterator[None]:
    """One transaction in which tables can be rebuilt without harm to what refers to them."""
    if connection.dialect.name == "postgresql":
        with connection.begin():
            # A migration that queues behind a reader would hold up every later reader.
            connection.exec_driver_sql("set local lock_timeout = '10s'")
            yield
        return
    # SQLite alters a table by copying it. With foreign keys on, dropping the old one cascades, and
    # without legacy_alter_table, views stop the rename. Neither can be set inside a transaction.
    driver = connection.connection.cursor()
    driver.executescript("pragma foreign_keys = off; pragma legacy_alter_table = on")
    try:
        with connection.begin():
            yield
    finally:
        driver.executescript("pragma foreign_keys = on; pragma legacy_alter_table = off")
