import click

from etl.cli import options
from etl.cli.output import say, show
from etl.core.errors import EtlError
from etl.db.location import Location
from etl.jobs.check import check as find_differences


@options.command("check --repair")
@click.option("--repair", is_flag=True, help="Rewrite what differs.")
@options.database
def check(repair: bool, location: Location) -> None:
    """Check the derived tables.

    Works out the name scores, team totals, word scores, words in names and moves afresh, and
    exits 1 if what is stored differs. Without --repair, it only reads.
    """
    differences = find_differences(location, repair)
    if not differences:
        say("The derived tables are correct.")
    elif repair:
        say(*differences, "Repaired.")
    else:
        show(*differences)
        raise EtlError("Some derived rows are wrong. --repair rewrites them.")
