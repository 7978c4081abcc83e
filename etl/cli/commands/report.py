from pathlib import Path

from etl.cli import options
from etl.cli.output import Output, file_option, say
from etl.core.errors import SettingError
from etl.db.location import Location
from etl.read.database import open_reader
from etl.read.scope import choose_scope
from etl.report import render_report
from etl.report.queries import read_report

# A file with one of these suffixes would be opened as something other than a page.
_OTHER_FORMATS = {
    *(".pdf", ".ps", ".doc", ".docx", ".odt", ".rtf", ".epub", ".ppt", ".pptx"),
    *(".txt", ".md", ".markdown", ".csv", ".tsv", ".json", ".xml", ".xls", ".xlsx", ".ods"),
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".zip", ".gz"),
}


@options.command("report --output league.html")
@file_option("The page to write.", default="nhl_scrabble.html", show_default=True)
@options.season()
@options.scoring
@options.database
def report(output: Path, season: int | None, scoring: str, location: Location) -> None:
    """Write the season as one self-contained HTML page.

    Long lists unfold. It is whole without JavaScript, which adds sorting, drawn tiles, and a search
    by player, team, country or nationality. Each team's card has its own link: the page's address
    with #TOR added, say. Before you print it, unfold any list that you want whole.
    """
    if output.suffix.lower() in _OTHER_FORMATS:
        raise SettingError(
            f"The report is an HTML page, not a {output.suffix} file. Give an --output that ends "
            "in .html. For a PDF or paper, open the page in a browser and print it."
        )
    with open_reader(location) as reader:
        scope = choose_scope(reader, season, scoring)
        page = render_report(read_report(scope))
    is_stdout = output in (Path("-"), Path("/dev/stdout"))
    Output("html", None if is_stdout else output).write(page)
    if not is_stdout:
        say(f"Wrote {output.absolute()}")
