"""Runs migrations on the program's connection, or under the writer's lock for `alembic` itself."""

import sys

import sqlalchemy as sa
from alembic import context

from etl.core.errors import EtlError
from etl.core.settings import read_database_settings
from etl.db import schema
from etl.db.location import location_of
from etl.db.models import Base
from etl.db.writer import lock_database
from etl.load.migrating import migrated


def is_ours(name: str | None, kind: str, _parents: object) -> bool:
    """Whether autogenerate should look at it. It must not offer to drop users' own tables."""
    return kind != "table" or name in Base.metadata.tables


def migrate(connection: sa.Connection) -> None:
    # Comments come from the catalog, not the models, so autogenerate must not compare them.
    connection.dialect.supports_comments = False
    context.configure(
        connection=connection,
        target_metadata=Base.metadata,
        version_table=schema.VERSION_TABLE,
        include_name=is_ours,
        render_as_batch=True,
    )
    context.run_migrations()


def migrate_for_alembic() -> None:
    """Migrate for the `alembic` command, which brings neither a connection nor the lock."""
    arguments = context.get_x_argument(as_dictionary=True)
    settings = read_database_settings({"schema": arguments.get("schema")})
    with lock_database(location_of(settings)) as writer, migrated(writer, migrate):
        pass


programs_connection = context.config.attributes.get("connection")
if programs_connection:
    migrate(programs_connection)
elif context.is_offline_mode():
    sys.exit("error: Migrations need a connection; --sql is not supported.")
else:
    try:
        migrate_for_alembic()
    except EtlError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
