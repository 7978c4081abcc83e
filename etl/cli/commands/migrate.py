from etl.cli import options
from etl.cli.output import say
from etl.db.location import Location
from etl.db.schema import head
from etl.load.database import open_writer


@options.command("migrate --database-url postgres://etl@localhost/hockey")
@options.database
def migrate(location: Location) -> None:
    """Bring the database up to date, and load nothing."""
    with open_writer(location) as writer:
        state = "now" if writer.has_migrated else "already"
    say(f"{location} is {state} at schema {head()}.")
