"""The commands that fill the database."""

import logging
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import click

from etl.cli import logs, options
from etl.cli.output import Output, say
from etl.seasons import parse_seasons
from etl.settings import Sources

log = logging.getLogger(__name__)

DEMO_DATABASE = "nhl_scrabble_demo.db"
DEMO_REPORT = Path("nhl_scrabble_demo.html")


@options.command("run --quiet --database-url /var/lib/nhl/nhl_scrabble.db")
@click.argument("job", type=click.Choice(["rosters", "words"]), required=False, metavar="[JOB]")
@click.option("--force", is_flag=True, help="Accept a shrunken word list, or older standings.")
@options.database
@options.sources
def run(job: str | None, force: bool, database_url: str | None, sources: Sources) -> int:
    """Refresh the current season and the word list.

    One pass, for cron. JOB is rosters or words, to run only that one.
    """
    from etl.db.location import locate
    from etl.jobs import runner
    from etl.jobs.job import exit_code, summary_line

    jobs = runner.run(locate(database_url), sources, [job] if job else runner.JOBS, force)
    say(summary_line(jobs))
    return exit_code(jobs)


@options.command("backfill --seasons 2015..2024")
@click.option("--seasons", type=parse_seasons, metavar="A..B", help="A range, or one season.")
@click.option("--refresh", is_flag=True, help="Fetch final rosters again too.")
@options.database
@options.sources
def backfill(
    seasons: range | None, refresh: bool, database_url: str | None, sources: Sources
) -> int:
    """Load every season, newest first.

    Each season is committed as it arrives, so a second backfill goes on where the first stopped.
    The word list is loaded too, if there is none.
    """
    from etl.db.location import locate
    from etl.jobs import runner
    from etl.jobs.job import exit_code, summary_line

    with logs.progress_bar() as progress:
        job = runner.backfill(locate(database_url), sources, seasons, refresh, progress)
    say(summary_line([job]))
    return exit_code([job])


@options.command("schedule --rosters '0 6 * * *' --timezone America/Toronto")
@options.setting(
    "--rosters",
    "ETL_ROSTERS_CRON",
    "CRON",
    "When to load rosters.",
    default="0 10 * * *",
    show_default=True,
)
@options.setting(
    "--words",
    "ETL_WORDS_CRON",
    "CRON",
    "When to load words.",
    default="30 9 * * 1",
    show_default=True,
)
@options.setting(
    "--timezone", "ETL_TIMEZONE", "TZ", "The zone of those times.", default="UTC", show_default=True
)
@options.database
@options.sources
def schedule(
    rosters: str, words: str, timezone: str, database_url: str | None, sources: Sources
) -> None:
    """Stay in the foreground and run the jobs on time.

    A job that has missed a tick runs at once. One that fails is tried again after 5, 15 and 60
    minutes. SIGTERM or Ctrl-C stops the scheduler, with exit code 0.
    """
    with suppress(KeyboardInterrupt):
        from etl.db.location import locate
        from etl.jobs import schedule

        crons = {
            "rosters": schedule.Cron(rosters, timezone),
            "words": schedule.Cron(words, timezone),
        }
        logs.show_times()
        schedule.schedule(locate(database_url), sources, crons)
    log.info("Stopped.")


@options.command("migrate --database-url postgres://etl@localhost/hockey")
@options.database
def migrate(database_url: str | None) -> None:
    """Bring the schema up to date, and nothing else."""
    from etl.db import schema
    from etl.db.location import locate
    from etl.db.writer import lock_database
    from etl.jobs.job import prepare

    with lock_database(locate(database_url)) as writer:
        state = "now" if prepare(writer) else "already"
    say(f"{writer.location} is {state} at schema {schema.head()}.")


@options.command("demo")
@click.option("--database-url", metavar="URL", help=f"Default: {DEMO_DATABASE} here.")
def demo(database_url: str | None) -> int:
    """Try it all offline, on invented players.

    Loads the bundled sample, prints the rankings and writes nhl_scrabble_demo.html.
    """
    from etl.db.location import locate
    from etl.db.reader import read_database
    from etl.jobs.demo import load_sample
    from etl.jobs.job import exit_code
    from etl.read import rankings
    from etl.read.scope import choose_scope
    from etl.show import rankings as layouts
    from etl.show.report import render_report
    from etl.show.terminal import render

    location = locate(database_url or DEMO_DATABASE)
    with logs.no_chatter():
        if code := exit_code(load_sample(location)):
            return code
    with read_database(location) as reader:
        scope = choose_scope(reader, None, "scrabble")
        Output("html", DEMO_REPORT).write(render_report(scope))
        for kind, count in (("teams", 32), ("players", 5)):
            rows = rankings.top(rankings.ranking(scope, kind), count).rows
            if not logs.is_quiet():
                Output().write(render(layouts.ranking(scope, kind, rows)) + "\n")
    where = shlex.quote(str(location) if database_url else DEMO_DATABASE)
    say(f"Open {DEMO_REPORT} for the report. Then try:")
    for example in ("rankings playoffs", "moves", f"player {shlex.quote(rows[0]['last_name'])}"):
        say(f"  {_as_typed()} {example} --database-url {where}")
    say(f"For the real league: {_as_typed()} run")
    return 0


def _as_typed() -> str:
    """How this program was started, so that the commands it suggests work as they are."""
    start = sys.orig_argv[:3] if sys.orig_argv[1:2] == ["-m"] else sys.argv[:1]
    name = Path(start[0]).name
    return shlex.join([name if shutil.which(name) == start[0] else start[0], *start[1:]])


COMMANDS = [run, backfill, schedule, migrate, demo]
