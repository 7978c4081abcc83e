"""`replay`: loads snapshots in time order, each as it was or would have been at its time."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from etl.database import write_database
from etl.db.location import Location
from etl.db.writer import Writer
from etl.errors import SettingError
from etl.extract.nhl.snapshots import Snapshot, find_snapshots, open_snapshot
from etl.jobs.recording import Finished, record_run
from etl.jobs.rosters import Progress, load_rosters, refresh_statistics
from etl.jobs.runner import request_of
from etl.jobs.session import Session
from etl.load.state import latest_roster_load
from etl.records import Clock
from etl.results import EXIT_PARTIAL, Result
from etl.rules.standings import CLOCK_SLACK

log = logging.getLogger(__name__)

Dated = tuple[datetime, Callable[[], Snapshot]]  # A snapshot's time, and how to open it.


def replay(
    location: Location, paths: Iterable[Path], clock: Clock, progress: Progress | None = None
) -> Result:
    found = find_snapshots(paths)
    if found[-1][0] > clock() + CLOCK_SLACK:
        log.warning("%s is dated in the future. Later moves will be dated after it.", found[-1][1])
    with write_database(location, clock, is_sample=False) as writer:
        snapshots = [(time, partial(open_snapshot, path)) for time, path in found]
        return replay_snapshots(writer, snapshots, progress=progress)


def replay_snapshots(
    writer: Writer,
    snapshots: Sequence[Dated],
    is_sample: bool = False,
    progress: Progress | None = None,
) -> Result:
    runs = []
    for number, (time, open_it) in enumerate(snapshots):
        if progress:
            progress(f"{time:%Y-%m-%d}", number, len(snapshots))
        session = Session(writer, _stopped_at(time), time, is_sample)
        # In one transaction, because a snapshot that was half loaded would be skipped next time.
        with writer.begin() as connection:
            latest = latest_roster_load(connection)
            if latest and time <= latest:
                continue
            log.info("Snapshot %d of %d: %s", number + 1, len(snapshots), f"{time:%Y-%m-%d %X}")
            with closing(open_it()) as snapshot:
                runs.append(_load(session, snapshot).run)
    if runs:
        refresh_statistics(session)
    result = Result("ok", 0, tuple(runs), skipped=len(snapshots) - len(runs))
    if any(run.problems for run in runs):
        return replace(result, status="partial", exit_code=EXIT_PARTIAL)
    return result


def _load(session: Session, snapshot: Snapshot) -> Finished:
    request = request_of(snapshot.manifest)
    job = "backfill" if request.is_backfill else "rosters"
    finished = record_run(
        session, job, lambda tally: load_rosters(session, tally, snapshot, request)
    )
    error = finished.tally.error
    if error and finished.tally.has_lost_database:
        raise error
    if isinstance(error, SettingError):
        log.error("%s: %s", job, error)
    return finished


def _stopped_at(time: datetime) -> Clock:
    return lambda: time
