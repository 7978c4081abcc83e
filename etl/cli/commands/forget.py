from datetime import date

import click
from click.core import ParameterSource

from etl.cli import options, times
from etl.cli.output import say, show
from etl.db.location import Location
from etl.jobs.forget import forget_day, forget_season


@options.command("forget --day 2026-03-06 --teams BUF --yes")
@click.option("--day", type=times.day, metavar="DATE", help="A UTC day's listed rosters.")
@options.comma_list("--teams", "With --day, only these teams' rosters.")
@options.season("A whole season.")
@click.option("--yes", is_flag=True, help="Do it. Without this, only say what it would do.")
@options.database
def forget(
    day: date | None,
    teams: list[str],
    season: int | None,
    yes: bool,
    location: Location,
) -> None:
    """Take a day or a season out of the history.

    After --day, the moves and score history are what they would have been had that day's replies
    failed. A team's latest day cannot be forgotten: `run` first. On SQLite, the database as it was
    is kept beside it, with .before-forget added to its name.
    """
    source_of_teams = click.get_current_context().get_parameter_source("teams")
    if not teams and source_of_teams is ParameterSource.COMMANDLINE:
        raise click.UsageError("--teams is empty. To forget every team, leave it out.")
    if day and not season:
        lines = forget_day(location, day, teams, dry_run=not yes)
    elif season and not day and not teams:
        lines = forget_season(location, season, dry_run=not yes)
    else:
        raise click.UsageError("Give either --day, with or without --teams, or --season.")
    if yes:
        say(*lines)
    else:
        show(*lines, "Nothing was changed. Add --yes to do it.")
