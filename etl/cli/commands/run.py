from typing import Any

import click

from etl import api
from etl.cli import options
from etl.cli.results import result_format, result_on_error, show_result
from etl.core.results import summary_line


@options.command("run --quiet --database-url /var/lib/nhl/nhl_scrabble.db")
@click.argument("job", type=click.Choice(["rosters", "words"]), required=False, metavar="[JOB]")
@click.option("--force", is_flag=True, help="Accept whatever would be held, or a shrunken list.")
@click.option("--dry-run", is_flag=True, help="Print what would change, and store nothing.")
@result_format
@options.database_settings
@options.sources
def run(format_name: str, **keywords: Any) -> int:
    """Refresh the current season and the word list.

    This is the command for cron. Give rosters or words as JOB to run only that one.
    """
    with result_on_error(format_name):
        result = api.run(**keywords)
    note = "Dry run, so nothing was stored. " if keywords["dry_run"] else ""
    return show_result(result, format_name, note + summary_line(result))
