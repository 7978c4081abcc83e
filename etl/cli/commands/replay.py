from typing import Any

import click

from etl import api
from etl.cli import logs, options
from etl.cli.results import result_format, result_on_error, show_result


@options.command("replay /var/lib/nhl/archive")
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@result_format
@options.database_settings
def replay(paths: tuple[str, ...], format_name: str, **database: Any) -> int:
    """Load snapshots in time order.

    A PATH is a zip or a folder whose name begins with its UTC date or time, or a folder of those.
    A replay can be repeated or resumed, but older snapshots need an empty database.
    """
    with result_on_error(format_name), logs.progress_bar() as progress:
        result = api.replay(paths, progress=progress, **database)
    with_problems = sum(1 for run in result.runs if run.problems)
    summary = (
        f"replay {result.status}: {len(result.runs):,} snapshots loaded, {with_problems:,} of them "
        f"with problems; {result.skipped:,} skipped"
    )
    return show_result(result, format_name, summary)
