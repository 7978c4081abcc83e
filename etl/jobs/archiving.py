"""`--archive`: the run's one time, and the snapshot that is named by it."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from etl.errors import EtlError
from etl.extract.nhl.archive import Recorder, snapshot_file
from etl.extract.nhl.snapshots import Manifest
from etl.extract.nhl.transport import Transport
from etl.jobs.tally import Tally
from etl.records import Clock, Problem


def time_of_run(clock: Clock, archive: Path | None) -> datetime:
    """With an archive, a whole second that no snapshot has taken, so that its name is exact."""
    now = clock()
    if archive is None:
        return now
    second = now.replace(microsecond=0)
    with suppress(OSError):  # Writing the snapshot will say what is wrong.
        while snapshot_file(archive, second).exists():
            second += timedelta(seconds=1)
    time.sleep(min(1, max(0, (second - now).total_seconds())))
    return second


@contextmanager
def archived(
    nhl: Transport, archive: Path | None, now: datetime, manifest: Manifest, tally: Tally
) -> Iterator[Transport]:
    """However the block ends, what was asked in it becomes a snapshot, or a problem."""
    if archive is None:
        yield nhl
        return
    recorder = Recorder(nhl, snapshot_file(archive, now), manifest)
    try:
        yield recorder
    finally:
        try:
            recorder.publish()
        except EtlError as error:
            tally.report([Problem("archive", str(error))], logging.ERROR)
