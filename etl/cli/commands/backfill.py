from typing import Any

import click

from etl import api
from etl.cli import logs, options
from etl.cli.results import result_format, result_on_error, show_result
from etl.core.results import summary_line


@options.command("backfill --seasons 2015..2024")
@click.option("--seasons", metavar="A..B", help="A range, or one season.")
@click.option("--refresh", is_flag=True, help="Fetch final rosters again too.")
@click.option("--force", is_flag=True, help="Accept whatever would be held.")
@result_format
@options.database_settings
@options.sources
def backfill(format_name: str, **keywords: Any) -> int:
    """Load every season, newest first.

    Each season is committed as it arrives, so a second backfill goes on where the first stopped.
    The word list is loaded too, if there is none.
    """
    with result_on_error(format_name), logs.progress_bar() as progress:
        result = api.backfill(progress=progress, **keywords)
    return show_result(result, format_name, summary_line(result))
