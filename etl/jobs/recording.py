"""Runs a job so that its errors become problems, and records how it ended."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from etl.errors import DatabaseError, EtlError, LockedError, SettingError
from etl.jobs.session import Session
from etl.jobs.tally import Tally
from etl.load import runs
from etl.masking import safe
from etl.records import Problem
from etl.results import COUNTS, EXIT_PARTIAL, Result, RunResult

log = logging.getLogger(__name__)

# These are the caller's to hear of, unless something else was done or went wrong beside them.
_RAISED = (SettingError, LockedError)


class Finished(NamedTuple):
    run: RunResult
    tally: Tally


@contextmanager
def step(tally: Tally, subject: str) -> Iterator[None]:
    """Make an error in the block a problem of this run, rather than its end."""
    try:
        yield
    except EtlError as error:
        log.debug("The cause:", exc_info=True)
        tally.error = error
        level = logging.DEBUG if isinstance(error, _RAISED) else logging.ERROR
        tally.report([Problem(subject, str(error))], level)


def record_run(session: Session, job: str, work: Callable[[Tally], None]) -> Finished:
    tally, run_id = Tally(), None
    try:
        with step(tally, job):
            with session.writer.begin() as connection:
                run_id = runs.start_run(connection, job, session.now)
            work(tally)
    except BaseException as error:
        is_interrupt = not isinstance(error, Exception)
        if not is_interrupt:
            tally.note(job, f"Unexpected {error!r}")
        with suppress(Exception):  # If this fails too, the next writer records it.
            _store(session, _result(session, job, run_id, tally), is_interrupt)
        raise

    run = _result(session, job, run_id, tally)
    if tally.has_lost_database:
        with suppress(DatabaseError):  # The user has heard of it once, which is enough.
            _store(session, run)
        return Finished(run, tally)
    with step(tally, job):
        _store(session, run)
    return Finished(_result(session, job, run_id, tally) if tally.has_lost_database else run, tally)


def conclude(finished: Sequence[Finished]) -> Result:
    """The result of the runs together. Raises a wrong setting or a held lock, if that is all."""
    results = tuple(run for run, _ in finished)
    tallies = [tally for _, tally in finished]
    preview = tuple(safe(line) for tally in tallies for line in tally.preview)
    if not any(tally.problems for tally in tallies):
        return Result("ok", 0, results, preview)

    has_progress = any(tally.has_progress for tally in tallies)
    unheard = [(run, tally.error) for run, tally in finished if isinstance(tally.error, _RAISED)]
    if not has_progress and len(unheard) == len(finished):
        raise unheard[0][1]
    for run, error in unheard:
        log.error("%s: %s", run.job, safe(str(error)))
    if has_progress:
        return Result("partial", EXIT_PARTIAL, results, preview)
    return Result("failed", EtlError.exit_code, results, preview)


def summary_line(results: Sequence[RunResult]) -> str:
    return " | ".join(f"{run.job} {run.status}: {run.summary}" for run in results)


def _result(session: Session, job: str, run_id: int | None, tally: Tally) -> RunResult:
    return RunResult(
        id=None if session.is_dry_run else run_id,
        job=job,
        status=tally.status,
        started_at=session.now,
        finished_at=max(session.now, session.clock()),
        summary=tally.summary,
        counts={name: tally.counts[name] for name in COUNTS},
        problems=tuple(tally.problems),
    )


def _store(session: Session, run: RunResult, is_interrupted: bool = False) -> None:
    if run.id is not None:
        with session.writer.begin() as connection:
            runs.finish_run(connection, run, "interrupted" if is_interrupted else run.status)
