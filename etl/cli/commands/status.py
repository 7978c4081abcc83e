import click

from etl.cli import logs, options, times
from etl.cli.output import Output, output_options
from etl.core.errors import EtlError
from etl.core.records import system_clock
from etl.db.location import Location
from etl.read.database import open_reader
from etl.read.status import status as read_status
from etl.show import status as layouts
from etl.show.exports import to_json


@options.command("status --quiet --max-age 26h")
@click.option(
    "--max-age",
    "typed_age",
    metavar="AGE",
    help="Exit 1 unless every team of the current season was refreshed within this, such as 26h.",
)
@output_options
@options.database
def status(typed_age: str | None, output: Output, location: Location) -> None:
    """Show what is loaded, and how the last runs went.

    JSON is one object with everything; the other exports hold the runs. With --quiet and
    --max-age, nothing is printed while all is well.
    """
    max_age = None if typed_age is None else times.age(typed_age)
    with open_reader(location) as reader:
        found = read_status(reader, system_clock())
    is_silent_alarm = max_age is not None and logs.is_quiet() and output == Output()
    if output.format == "json" and not output.columns:
        output.write(to_json(layouts.as_object(found, max_age)))
    elif not is_silent_alarm:
        output.rows(found.runs.columns, found.runs.rows, lambda: layouts.as_text(found))
    if max_age is None:
        return
    if not found.teams:
        raise EtlError("The current season is not loaded. `nhl-scrabble-etl run` loads it.")
    if stale := found.stale_teams(max_age):
        who = "Every team" if len(stale) == len(found.teams) else ", ".join(stale)
        why = found.last_problem_of(stale) or "Check that the job runs."
        raise EtlError(f"{who}: stale, not refreshed within {typed_age}. {why}")
