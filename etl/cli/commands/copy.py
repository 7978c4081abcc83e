import logging

import click

from etl.cli import options
from etl.cli.output import say
from etl.core.settings import trimmed
from etl.db.location import Location, locate
from etl.jobs.copy import copy as copy_database

log = logging.getLogger(__name__)


@options.command("copy --to postgres://etl@localhost/hockey --to-schema nhl")
@click.option("--to", required=True, metavar="URL", help="An empty SQLite or Postgres database.")
@click.option("--to-schema", metavar="NAME", help="On Postgres, the schema to copy into.")
@options.database
def copy(to: str, to_schema: str | None, location: Location) -> None:
    """Copy the database into an empty one.

    Either may be SQLite or Postgres. The source is only read, and your own tables stay behind.
    """
    to, to_schema = trimmed(to, "--to"), trimmed(to_schema or "", "--to-schema")
    if not to:
        raise click.UsageError("--to is empty.")
    target = locate(to, to_schema, "--to-schema")
    counts, theirs = copy_database(location, target)
    rows = sum(counts.values())
    say(f"Copied {rows:,} rows of {len(counts)} tables to {target}. The counts of rows agree.")
    if theirs:
        log.warning("Not copied, because they are not this job's: %s.", ", ".join(theirs))
