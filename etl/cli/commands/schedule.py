import logging
from contextlib import suppress
from typing import Any

from etl.cli import logs, options
from etl.core.records import system_clock
from etl.core.settings import JOBS, read_job_settings, trimmed
from etl.jobs import schedule as timetable

log = logging.getLogger(__name__)


@options.command("schedule --rosters '0 6 * * *' --timezone America/Toronto")
@options.setting(
    "--rosters",
    "CRON",
    "When to load rosters.",
    variable="ETL_ROSTERS_CRON",
    default="0 10 * * *",
    show_default=True,
)
@options.setting(
    "--words",
    "CRON",
    "When to load words.",
    variable="ETL_WORDS_CRON",
    default="30 9 * * 1",
    show_default=True,
)
@options.setting("--timezone", "TZ", "The zone of those times.", default="UTC", show_default=True)
@options.database_settings
@options.sources
def schedule(rosters: str, words: str, timezone: str, **keywords: Any) -> None:
    """Stay in the foreground and run the jobs on time.

    A job that has missed a tick runs at once. One that fails is tried again after 5, 15 and 60
    minutes. SIGTERM or Ctrl-C stops the scheduler, with exit code 0.
    """
    with suppress(KeyboardInterrupt):
        timezone = trimmed(timezone, "--timezone or ETL_TIMEZONE")
        crons = {
            "rosters": timetable.Cron(trimmed(rosters, "--rosters or ETL_ROSTERS_CRON"), timezone),
            "words": timetable.Cron(trimmed(words, "--words or ETL_WORDS_CRON"), timezone),
        }
        logs.show_times()
        timetable.schedule(read_job_settings(keywords, JOBS), crons, system_clock)
    log.info("Stopped.")
