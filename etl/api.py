"""The jobs, and a connection to what they store, for an orchestrator or a notebook.

The commands call the jobs of the same names.

Each setting is a keyword named after its flag, and falls back on its variable. Nothing is printed:
progress and problems go to the `etl` logger, if the caller has set logging up.
"""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Literal, Unpack

import sqlalchemy as sa

from etl.core.errors import EtlError, LockedError, SettingError
from etl.core.records import Clock, Problem, system_clock
from etl.core.results import Result, RunResult
from etl.core.seasons import parse_seasons
from etl.core.settings import (
    JOBS,
    Keywords,
    PathOrText,
    read_database_settings,
    read_job_settings,
    user_path,
)
from etl.db.location import location_of
from etl.jobs import runner
from etl.jobs.replay import replay as _replay
from etl.jobs.rosters import Progress
from etl.read.database import open_reader
from etl.rules.plan import Request

__all__ = [
    "EtlError",
    "LockedError",
    "Problem",
    "Result",
    "RunResult",
    "SettingError",
    "backfill",
    "connect",
    "replay",
    "run",
]

# With no handler anywhere, Python would print warnings.
logging.getLogger("etl").addHandler(logging.NullHandler())


def run(
    job: Literal["rosters", "words"] | None = None,
    *,
    force: bool = False,
    dry_run: bool = False,
    clock: Clock = system_clock,
    **settings: Unpack[Keywords],
) -> Result:
    """Refresh the current season and the word list, or only the `job` named."""
    if job is not None and job not in JOBS:
        raise SettingError(f"{job!r} is not a job. Choose from {', '.join(JOBS)}.")
    jobs = [job] if job else JOBS
    return runner.run_jobs(read_job_settings(settings, jobs), force, dry_run, clock)


def backfill(
    seasons: str | None = None,
    *,
    refresh: bool = False,
    force: bool = False,
    progress: Progress | None = None,
    clock: Clock = system_clock,
    **settings: Unpack[Keywords],
) -> Result:
    """Load every season, or those such as `2015..2024`, and the word list if there is none."""
    wanted = None if seasons is None else str(seasons)
    if wanted is not None:
        parse_seasons(wanted)  # Refuses wrong seasons before the database is touched.
    request = Request(is_backfill=True, seasons=wanted, refresh=refresh, force=force)
    return runner.backfill(read_job_settings(settings, JOBS), request, clock, progress)


def replay(
    paths: PathOrText | Iterable[PathOrText],
    *more_paths: PathOrText,
    progress: Progress | None = None,
    clock: Clock = system_clock,
    **settings: Unpack[Keywords],
) -> Result:
    """Load snapshots in time order. Of the settings, only the database's play a part."""
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    files = [user_path(path).absolute() for path in (*given, *more_paths)]
    if not files:
        raise SettingError("There is nothing to replay. Give a snapshot, or a folder of them.")
    database = read_job_settings(settings, jobs=()).database
    return _replay(location_of(database), files, clock, progress)


@contextmanager
def connect(
    database_url: PathOrText | None = None, *, schema: str | None = None
) -> Iterator[sa.Connection]:
    """A read-only connection for your own SQL. It never creates or changes the database."""
    settings = read_database_settings({"database_url": database_url, "schema": schema})
    # `closing` keeps an error in the caller's SQL from the reader, which would reword it.
    with closing(ExitStack()) as stack:
        reader = stack.enter_context(open_reader(location_of(settings)))
        yield reader.connection
