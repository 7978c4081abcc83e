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

from etl.core.errors import EtlError, SettingError
from etl.core.records import Clock, Problem
from etl.core.settings import Archive
from etl.extract.nhl.archive import Recorder, snapshot_file
from etl.extract.nhl.transport import Transport
from etl.jobs.lifecycle import Run
from etl.jobs.rosters import Progress, load_rosters
from etl.load.runs import has_other_loads
from etl.load.stored import seasons_loaded_at
from etl.rules.plan import Request

log = logging.getLogger(__name__)

_ONE_SECOND = timedelta(seconds=1)


def load_and_archive_rosters(
    run: Run,
    nhl: Transport,
    request: Request,
    archive: Archive,
    progress: Progress | None = None,
) -> None:
    """Load the rosters, and leave a snapshot in the folder `archive`, if there is one."""
    if isinstance(archive, SettingError):
        run.add_problems(
            [Problem("archive", f"{archive} This run has no snapshot.")], logging.ERROR
        )
    if not isinstance(archive, Path):
        load_rosters(run, nhl, request, progress)
        return

    _warn_if_database_was_lost(run, archive)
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


def _warn_if_database_was_lost(run: Run, archive: Path) -> None:
    with run.writer.begin() as connection:
        if has_other_loads(connection, run.id):
            return
    with suppress(OSError):  # Writing the snapshot will say what is wrong.
        if count := len(list(archive.glob("*.zip"))):
            log.warning(
                "%s is new, but the archive already holds %s. If a database was lost, "
                "`replay %s` into an empty one brings its history back.",
                run.writer.location,
                "a snapshot" if count == 1 else f"{count:,} snapshots",
                archive,
            )


def time_of_run(clock: Clock, archive: Archive) -> datetime:
    """The run's time. It names the snapshot, so with an archive it is a second not yet taken."""
    now = clock()
    if not isinstance(archive, Path):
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
