"""`replay`: loads snapshots in time order, each as it was or would have been at its time."""

import logging
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from pathlib import Path

from etl.core.errors import SettingError
from etl.core.records import Clock
from etl.core.results import Result, outcome
from etl.db.location import Location
from etl.db.writer import Writer
from etl.extract.nhl.snapshots import Snapshot, find_snapshots, open_snapshot
from etl.jobs.rosters import Progress, load_rosters, refresh_statistics
from etl.jobs.run import Run, recorded_run
from etl.load.database import open_writer
from etl.load.runs import loaded_nothing_at
from etl.load.state import latest_roster_load
from etl.rules.standings import CLOCK_SLACK

log = logging.getLogger(__name__)


def replay(
    location: Location, paths: Iterable[Path], clock: Clock, progress: Progress | None = None
) -> Result:
    found = find_snapshots(paths)
    newest_time, newest_path = found[-1]
    if newest_time > clock() + CLOCK_SLACK:
        log.warning("%s is dated in the future. Later moves will be dated after it.", newest_path)

    runs = []
    with open_writer(location, clock, is_sample=False) as writer:
        for number, (time, path) in enumerate(found):
            if progress:
                progress(f"{time:%Y-%m-%d}", number, len(found))
            with closing(open_snapshot(path)) as snapshot:
                if run := load_snapshot(writer, snapshot, time):
                    runs.append(run.result())
        if runs:
            refresh_statistics(writer)
    # Even a snapshot that fails is replayed as it was, so a replay never fails as a whole.
    status, exit_code = outcome(any(run.problems for run in runs), has_progress=True)
    return Result(status, exit_code, tuple(runs), skipped=len(found) - len(runs))


def load_snapshot(writer: Writer, snapshot: Snapshot, time: datetime) -> Run | None:
    """Returns None for a snapshot that the database already has, or has moved past."""
    request = snapshot.manifest.request
    job = "backfill" if request.is_backfill else "rosters"
    # This is one transaction, because a snapshot that was half loaded would be skipped next time.
    with writer.begin() as connection:
        latest = latest_roster_load(connection)
        if (latest and time <= latest) or loaded_nothing_at(connection, time):
            return None
        log.info("Snapshot of %s", f"{time:%Y-%m-%d %X}")
        with recorded_run(writer, job, time, clock=None) as run:
            load_rosters(run, snapshot, request, only=snapshot.manifest.saved_seasons)
        if run.error and run.has_lost_database:
            raise run.error
    if isinstance(run.error, SettingError):
        log.error("%s: %s", job, run.error)
    return run
