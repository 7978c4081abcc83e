"""`replay`: loads snapshots in time order, each as it was or would have been at its time."""

import logging
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

from etl.core.records import Clock
from etl.core.results import Result, outcome
from etl.db.location import Location
from etl.db.writer import Writer
from etl.extract.nhl.snapshots import Snapshot, find_snapshots, open_snapshot
from etl.jobs.rosters import Progress, load_rosters, refresh_statistics
from etl.jobs.run import Run, run_job
from etl.load.database import open_writer
from etl.load.runs import loaded_nothing_at
from etl.load.state import latest_roster_load
from etl.rules.standings import CLOCK_SLACK

log = logging.getLogger(__name__)


def replay(
    location: Location, paths: Iterable[Path], clock: Clock, progress: Progress | None = None
) -> Result:
    """Load the snapshots at these paths, each as a run of its own."""
    found = find_snapshots(paths)
    newest_time, newest_path = found[-1]
    if newest_time > clock() + CLOCK_SLACK:
        log.warning("%s is dated in the future, and so will its moves be.", newest_path)

    runs = []
    with open_writer(location, clock, is_sample=False) as writer:
        for number, (time, path) in enumerate(found):
            if progress:
                progress(f"{time:%Y-%m-%d}", number, len(found))
            with closing(open_snapshot(path)) as snapshot:
                run = load_snapshot(writer, snapshot, time)
            if run:
                runs.append(run.result())
        if runs:
            refresh_statistics(writer)
    # Even a snapshot that fails is replayed as it was, so a replay never fails as a whole.
    status, exit_code = outcome(any(run.problems for run in runs), has_any_success=True)
    return Result(status, exit_code, tuple(runs), skipped=len(found) - len(runs))


def load_snapshot(writer: Writer, snapshot: Snapshot, time: datetime) -> Run | None:
    """Load a snapshot as a run at its own time, unless the database has it or has moved past it."""
    manifest = snapshot.manifest
    job = "backfill" if manifest.request.is_backfill else "rosters"
    step = partial(
        load_rosters, nhl=snapshot, request=manifest.request, only=manifest.saved_seasons
    )
    # This is one transaction, because a snapshot that was half loaded would be skipped next time.
    with writer.begin() as connection:
        latest_load = latest_roster_load(connection)
        if (latest_load and time <= latest_load) or loaded_nothing_at(connection, time):
            return None
        log.info("Snapshot of %s", f"{time:%Y-%m-%d %X}")
        # A replay reports each snapshot's error in its result, and so never as an exception.
        return run_job(writer, job, {job: step}, time, lambda: time, is_first_run=False)
