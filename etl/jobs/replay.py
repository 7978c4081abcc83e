"""`replay`: loads snapshots in time order, each as it was or would have been at its time."""

import logging
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

from etl.core.records import Clock, Problem
from etl.core.results import Result, outcome
from etl.db.location import Location
from etl.db.writer import Writer
from etl.extract.nhl.snapshots import Snapshot, find_snapshots, open_snapshot
from etl.jobs.lifecycle import Run, run_job
from etl.jobs.rosters import Progress, load_rosters, refresh_statistics
from etl.load.database import open_writer
from etl.load.ledger import all_load_times
from etl.load.runs import has_run_at, loaded_nothing_at
from etl.load.stored import latest_roster_load
from etl.rules.standings import CLOCK_SLACK

log = logging.getLogger(__name__)

_IN_THE_FUTURE = "Skipped, because it is dated in the future. Correct its name, or this clock."


def replay(
    location: Location, paths: Iterable[Path], clock: Clock, progress: Progress | None = None
) -> Result:
    """Load the snapshots at these paths, each as a run of its own."""
    found = find_snapshots(paths)
    latest_possible = clock() + CLOCK_SLACK
    problems = [
        Problem(path.name, _IN_THE_FUTURE) for time, path in found if time > latest_possible
    ]
    due = [(time, path) for time, path in found if time <= latest_possible]

    runs, never_loaded = [], []
    with open_writer(location, clock, is_sample=False) as writer:
        for number, (time, path) in enumerate(due):
            if progress:
                progress(f"{time:%Y-%m-%d}", number, len(due))
            with closing(open_snapshot(path)) as snapshot:
                run = load_snapshot(writer, snapshot, time)
            if run:
                runs.append(run.result())
            elif not _was_loaded(writer, time):
                never_loaded.append(path.name)
        if runs:
            refresh_statistics(writer)
        if never_loaded:
            problems.append(_too_late(writer, never_loaded, [time for time, _ in due]))

    for problem in problems:
        log.warning("%s: %s", *problem)
    # Even a snapshot that fails is replayed as it was, so a replay never fails as a whole.
    has_problems = bool(problems) or any(run.problems for run in runs)
    status, exit_code = outcome(has_problems, has_any_success=True)
    skipped = len(found) - len(runs)
    return Result(status, exit_code, tuple(runs), skipped=skipped, problems=tuple(problems))


def _too_late(writer: Writer, names: list[str], times_given: list[datetime]) -> Problem:
    """The problem of snapshots that are older than the database, with what its cure would cost."""
    with writer.begin() as connection:
        days = {time.date() for time in all_load_times(connection)}
        days_given = {t.date() for t in times_given if not loaded_nothing_at(connection, t)}
    lacking = days - days_given
    cost = f"These snapshots lack {len(lacking):,} of the {len(days):,} loaded days of this one"
    if lacking:
        advice = f"They need an empty database. {cost}, so keep it too, or those days are lost."
    else:
        advice = f"Replay into an empty database. {cost}."
    first, *others = names
    subject = f"{first} and {len(others)} more" if others else first
    return Problem(subject, f"Never loaded, because the database has newer rosters. {advice}")


def _was_loaded(writer: Writer, time: datetime) -> bool:
    with writer.begin() as connection:
        return has_run_at(connection, time)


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
