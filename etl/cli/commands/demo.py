import shlex
import shutil
import sys
from pathlib import Path

import click

from etl.cli import logs, options
from etl.cli.output import Output, say
from etl.core.masking import mask_url
from etl.core.records import system_clock
from etl.core.settings import is_url, trimmed
from etl.db.location import locate
from etl.jobs.demo import load_sample
from etl.read.database import open_reader
from etl.read.rankings import ranking
from etl.read.scope import choose_scope
from etl.report import render_report
from etl.report.queries import read_report
from etl.show import rankings as layouts
from etl.show.terminal import render

DEMO_DATABASE = "nhl_scrabble_demo.db"
DEMO_REPORT = Path("nhl_scrabble_demo.html")


@options.command("demo")
@click.option("--database-url", metavar="URL", help=f"Default: {DEMO_DATABASE} here.")
@click.option("--schema", metavar="NAME", help="On Postgres, a schema of the demo's own.")
def demo(database_url: str | None, schema: str | None) -> int:
    """Try it all offline, on invented players.

    It replays the bundled sample, prints the rankings and writes nhl_scrabble_demo.html.
    """
    database_url = trimmed(database_url or "", "--database-url") or DEMO_DATABASE
    schema = trimmed(schema or "", "--schema")
    location = locate(database_url, schema)
    with logs.only_warnings():
        result = load_sample(location, system_clock)
    if result.exit_code:
        return result.exit_code
    with open_reader(location) as reader:
        scope = choose_scope(reader, None, "scrabble")
        Output("html", DEMO_REPORT).write(render_report(read_report(scope)))
        best = ranking(scope, "players").top(5)
        if not logs.is_quiet():
            for shown in (ranking(scope, "teams"), best):
                Output().write(render(layouts.ranking(scope, shown)) + "\n")

    where = ["--database-url", mask_url(database_url) if is_url(database_url) else database_url]
    if schema:
        where += ["--schema", schema]
    examples = (["team", "leafs"], ["moves"], ["player", best.rows[0]["last_name"]])
    say(
        f"Open {DEMO_REPORT} for the report. Then try:",
        *(f"  {_as_typed()} {shlex.join([*example, *where])}" for example in examples),
        f"For the real league: {_as_typed()} run",
    )
    return 0


def _as_typed() -> str:
    """How this program was started, so that the commands it suggests work as they are."""
    is_run_as_module = sys.orig_argv[1:2] == ["-m"]  # As in `python -m etl`.
    program, *arguments = sys.orig_argv[:3] if is_run_as_module else sys.argv[:1]
    name = Path(program).name
    is_on_path = shutil.which(name) == program
    return shlex.join([name if is_on_path else program, *arguments])
