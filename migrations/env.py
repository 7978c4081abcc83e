"""Runs migrations on the program's connection, or under the writer's lock for `alembic` itself."""

import os
import sys

import sqlalchemy as sa
from alembic import context

from etl.db import schema
from etl.db.location import locate
from etl.db.models import Base
from etl.db.writer import lock_database
from etl.errors import EtlError


def is_ours(name: str | None, kind: str, _parents: object) -> bool:
    """Users may keep their own tables beside ours; autogenerate must not offer to drop them."""
    return kind != "table" or name in Base.metadata.tables


def migrate(connection: sa.Connection) -> None:
    with schema.migrating(connection):
        context.configure(
            connection=connection,
            target_metadata=Base.metadata,
            version_table=schema.VERSION_TABLE,
            include_name=is_ours,
            render_as_batch=True,
        )
        context.run_migrations()


if connection := context.config.attributes.get("connection"):
    migrate(connection)
elif context.is_offline_mode():
    sys.exit("error: Migrations need a connection; --sql is not supported.")
else:
    try:
        with lock_database(locate(os.environ.get("ETL_DATABASE_URL"))) as writer:
            migrate(writer.connection)
    except EtlError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
