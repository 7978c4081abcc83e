"""Loads the rosters while keeping the NHL's replies as a snapshot.

The snapshot is written before each commit, so a kill cannot leave the database with a season that
the archive lacks. Until the load has finished, it names the seasons that are saved so far.
"""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from etl.core.errors import EtlError
from etl.core.records import Clock, Problem
from etl.extract.nhl.archive import Recorder, snapshot_file
from etl.extract.nhl.transport import Transport
from etl.jobs.rosters import Progress, load_rosters
from etl.jobs.run import Run
from etl.load.state import seasons_loaded_at
from etl.rules.plan import Request

_ONE_SECOND = timedelta(seconds=1)


def load_and_archive_rosters(
    run: Run,
    nhl: Transport,
    request: Request,
    archive: Path | None,
    progress: Progress | None = None,
) -> None:
    """Load the rosters, and leave a snapshot in the folder `archive`, if there is one."""
    if archive is None:
        load_rosters(run, nhl, request, progress)
        return

    recorder = Recorder(nhl, snapshot_file(archive, run.now), request)
    checkpoint = partial(_write_unfinished_snapshot, recorder, run.now)
    try:
        load_rosters(run, recorder, request, progress, before_commit=checkpoint)
    except BaseException:
        # The last season may have been rolled back. If the database is lost, we cannot tell.
        with suppress(EtlError), run.writer.begin() as connection:
            checkpoint(connection)
        raise

    try:
        recorder.write_snapshot(saved_seasons=None)
    except EtlError as error:
        run.add_problems([Problem("archive", str(error))], logging.ERROR)


def time_of_run(clock: Clock, archive: Path | None) -> datetime:
    """The run's time. It names the snapshot, so with an archive it is a second not yet taken."""
    now = clock()
    if archive is None:
        return now
    free_second = now.replace(microsecond=0)
    with suppress(OSError):  # Writing the snapshot will say what is wrong.
        while snapshot_file(archive, free_second).exists():
            free_second += _ONE_SECOND
    if free_second > now:
        time.sleep(min(free_second - now, _ONE_SECOND).total_seconds())
    return free_second


def _write_unfinished_snapshot(
    recorder: Recorder, now: datetime, connection: sa.Connection
) -> None:
    with suppress(EtlError):  # The load goes on. Writing the finished snapshot reports the error.
        recorder.write_snapshot(saved_seasons=seasons_loaded_at(connection, now))
