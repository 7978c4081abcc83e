from etl.cli import options
from etl.cli.output import say
from etl.core.records import system_clock
from etl.db.location import locate
from etl.db.schema import head
from etl.db.writer import lock_database
from etl.load.database import prepare


@options.command("migrate --database-url postgres://etl@localhost/hockey")
@options.database
def migrate(database_url: str | None, schema: str | None) -> None:
    """Bring the schema up to date, and nothing else."""
    with lock_database(locate(database_url, schema)) as writer:
        state = "now" if prepare(writer, system_clock) else "already"
    say(f"{writer.location} is {state} at schema {head()}.")
