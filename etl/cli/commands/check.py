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

    It computes the scores, totals, best words, careers and moves afresh, and exits 1 if those
    stored differ.
    """
    differences, damage = find_differences(location, repair)
    if differences and repair:
        say(*differences, "Repaired.")
    elif differences:
        show(*differences)
        raise EtlError(
            f"Some derived rows are wrong. --repair rewrites them. {damage or ''}".strip()
        )
    if damage:
        raise EtlError(damage)
    if not differences:
        say("The derived tables are correct.")
