"""Which revision a database is at, and bringing it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import sqlalchemy as sa

from etl.core.errors import DatabaseError

VERSION_TABLE = "etl_schema_version"

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the migrations inside the package; a checkout has them beside it.
MIGRATIONS = (_PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent) / "migrations"

_ALEMBIC = Lock()  # Alembic keeps its state in globals, so threads must take turns.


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


def upgrade(connection: sa.Connection, revision: str | None = None) -> None:
    """Bring the tables to a revision, or to the newest. Call this inside `Writer.migrating`."""
    revision = revision or head()
    if stored_revision(connection) == revision:
        return
    with _ALEMBIC:
        from alembic import command, config  # Slow to import, and a current schema does without.

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, revision)


def refuse_downgrade() -> None:
    """This is every migration's `downgrade`."""
    raise DatabaseError("A database cannot be downgraded. Restore a backup instead.")


@contextmanager
def rebuilding_allowed(engine: sa.Engine) -> Iterator[None]:
    """SQLite alters a table by copying it, which must not harm what refers to the table.

    With foreign keys on, dropping the old one cascades, and without legacy_alter_table, views stop
    the rename. Neither can be set inside a transaction.
    """

    def run(script: str) -> None:
        if engine.dialect.name == "sqlite":
            with engine.connect() as connection:
                connection.connection.cursor().executescript(script)

    run("pragma foreign_keys = off; pragma legacy_alter_table = on")
    try:
        yield
    finally:
        run("pragma foreign_keys = on; pragma legacy_alter_table = off")
