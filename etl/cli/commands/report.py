from pathlib import Path

from etl.cli import options
from etl.cli.output import Output, file_option, say
from etl.db.location import locate
from etl.read.scope import reading
from etl.show.report import render_report


@options.command("report --output league.html")
@file_option("The page to write.", default="nhl_scrabble.html", show_default=True)
@options.season()
@options.scoring
@options.database
def report(
    output: Path, season: int | None, scoring: str, database_url: str | None, schema: str | None
) -> None:
    """Write the season as one self-contained HTML page."""
    with reading(locate(database_url, schema), season, scoring) as scope:
        page = render_report(scope)
    is_stdout = output in (Path("-"), Path("/dev/stdout"))
    Output("html", None if is_stdout else output).write(page)
    if not is_stdout:
        say(f"Wrote {output.absolute()}")
