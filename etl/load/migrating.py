"""Brings a database up to date: first its tables, and then the views and caches over them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from etl.core.errors import DatabaseError, SettingError
from etl.db import catalog, postgres, schema, sqlite, views
from etl.db.location import Location
from etl.db.writer import Writer
from etl.load import derived
from etl.load.rows import analyze

log = logging.getLogger(__name__)


@contextmanager
def migrated(
    writer: Writer, run_migrations: Callable[[sa.Connection], None] = schema.upgrade
) -> Iterator[sa.Connection]:
    """A transaction that begins by bringing the database to today's revision.

    The `alembic` command brings its own `run_migrations`, which may do nothing.
    """
    with writer.migrating() as connection:
        old_revision = schema.stored_revision(connection)
        if old_revision is None:
            _look_for_other_schemas(connection, writer.location)
        run_migrations(connection)
        new_revision = schema.stored_revision(connection)
        writer.has_migrated = new_revision != old_revision
        if writer.has_migrated:
            if new_revision != schema.head():
                raise DatabaseError("The views suit only the newest format, so upgrade to head.")
            _rebuild_views_and_caches(connection, old_revision)
        yield connection
        if not writer.has_migrated or not old_revision or writer.dry_run:
            return
        warning = _upgrade_warning(connection, writer.location, old_revision)
        if writer.location.path:
            backup = sqlite.back_up(writer.location.path, "before-upgrade")
            warning += f" The database as it was is in {backup}."
    log.warning("%s", warning)  # Only now is the upgrade committed.


def _look_for_other_schemas(connection: sa.Connection, location: Location) -> None:
    """Before a database is started, in case the user means one that exists."""
    for name in postgres.schemas_with_our_tables(connection):
        if name.strip() == location.schema:
            raise SettingError(
                f"The schema {name!r} holds this job's tables, but has white space around its "
                f"name. Rename it to {location.schema!r}."
            )
    if hint := postgres.other_schemas_hint(connection):
        level = logging.INFO if location.schema else logging.WARNING
        log.log(level, "Starting afresh in %s. %s", location, hint)


def _rebuild_views_and_caches(connection: sa.Connection, old_revision: str | None) -> None:
    views.install_views(connection, old_revision)
    if connection.dialect.name == "postgresql":
        catalog.write_comments(connection)
    if old_revision is None:
        return
    rewritten = set()
    for found in derived.differences(connection):
        found.write(connection)
        if found:
            rewritten.add(found.model)
    analyze(connection, rewritten)


def _upgrade_warning(connection: sa.Connection, location: Location, old_revision: str) -> str:
    warning = (
        f"Upgraded {location} from format {old_revision} to {schema.head()}, which earlier "
        "versions cannot open. docs/CHANGELOG.md says what has changed."
    )
    if theirs := views.users_views(connection):
        warning += f" Check your own views against it: {', '.join(theirs)}."
    return warning
