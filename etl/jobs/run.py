"""One run of one job: what it works with, what it has done, and how it is recorded."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime

import sqlalchemy as sa

from etl.core.errors import DatabaseError, EtlError, LockedError, SettingError
from etl.core.masking import safe
from etl.core.records import Clock, Problem
from etl.core.results import COUNTS, Result, RunResult, outcome
from etl.db.writer import Writer
from etl.load import runs, state

log = logging.getLogger(__name__)

_MESSAGE_LIMIT = 800
# These are raised to the caller when they are all that happened. Otherwise they are problems.
_RAISED = (SettingError, LockedError)


@dataclass
class Run:
    writer: Writer
    job: str
    now: datetime  # Everything that the run stores is stamped with this time.
    id: int
    finished_at: datetime
    has_progress: bool = False  # Something was stored, or found to be up to date.
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    error: EtlError | None = None  # The last error that ended a step.
    summaries: dict[str, str] = field(default_factory=dict)  # What was done, by step.
    preview: list[str] = field(default_factory=list)  # What a dry run would change.

    @property
    def has_lost_database(self) -> bool:
        return isinstance(self.error, DatabaseError)

    @contextmanager
    def saving(self) -> Iterator[sa.Connection]:
        """A transaction that stores data."""
        with self.writer.begin() as connection:
            state.mark_sample_or_real(connection, self.writer.is_sample)
            yield connection

    @contextmanager
    def step(self, subject: str) -> Iterator[None]:
        """An error in this block becomes a problem of the run, and does not end it."""
        try:
            yield
        except EtlError as error:
            log.debug("The cause:", exc_info=True)
            self.error = error
            level = logging.DEBUG if isinstance(error, _RAISED) else logging.ERROR
            self.add_problems([Problem(subject, str(error))], level)

    def add_problems(self, problems: Iterable[Problem], level: int = logging.WARNING) -> None:
        """Keep the problems, and log those that share a message as one line."""
        subjects: dict[str, list[str]] = {}
        for subject, message in problems:
            subjects.setdefault(message, []).append(subject)
            problem = Problem(subject, safe(message)[:_MESSAGE_LIMIT])
            if problem not in self.problems:
                self.problems.append(problem)
        for message, named in subjects.items():
            log.log(level, "%s: %s", ", ".join(named), safe(message))

    def result(self) -> RunResult:
        parts = list(self.summaries.values())
        if count := len(self.problems):
            parts.append("1 problem" if count == 1 else f"{count} problems")
        status, _ = outcome(bool(self.problems), self.has_progress)
        return RunResult(
            id=None if self.writer.dry_run else self.id,
            job=self.job,
            status=status,
            started_at=self.now,
            finished_at=self.finished_at,
            summary=safe("; ".join(parts) or "nothing to load"),
            counts={name: self.counts[name] for name in COUNTS},
            problems=tuple(self.problems),
        )


@contextmanager
def recorded_run(writer: Writer, job: str, now: datetime, clock: Clock | None) -> Iterator[Run]:
    """Start a run, and record in `etl_runs` how it ends. With no clock, it ends at `now`."""
    with writer.begin() as connection:
        run = Run(writer, job, now, runs.start_run(connection, job, now), finished_at=now)
    try:
        with run.step(job):
            yield run
    except BaseException as error:
        is_interrupted = not isinstance(error, Exception)
        if not is_interrupted:
            run.add_problems([Problem(job, f"Unexpected {error!r}")], logging.DEBUG)
        with suppress(Exception):  # If this fails too, the next writer records it.
            _finish(run, clock, is_interrupted)
        raise
    if run.has_lost_database:
        with suppress(DatabaseError):  # That has been reported once, which is enough.
            _finish(run, clock)
    else:
        with run.step(job):
            _finish(run, clock)


def result_of(finished: Sequence[Run]) -> Result:
    """The runs' result together. Raises a wrong setting or a held lock, if that is all there is."""
    has_progress = any(run.has_progress for run in finished)
    raisable = [(run.job, run.error) for run in finished if isinstance(run.error, _RAISED)]
    if len(raisable) == len(finished) and not has_progress:
        raise raisable[0][1]
    for job, error in raisable:
        log.error("%s: %s", job, safe(str(error)))
    status, exit_code = outcome(any(run.problems for run in finished), has_progress)
    preview = tuple(safe(line) for run in finished for line in run.preview)
    return Result(status, exit_code, tuple(run.result() for run in finished), preview)


def describe_counts(counts: Mapping[str, int]) -> str:
    """
    >>> describe_counts({"entries_added": 1200, "moved": 2})
    '1,200 entries added, 2 moved'
    """
    parts = (f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    return ", ".join(parts) or "no change"


def _finish(run: Run, clock: Clock | None, is_interrupted: bool = False) -> None:
    run.finished_at = max(run.now, clock()) if clock else run.now
    with run.writer.begin() as connection:
        runs.finish_run(connection, run.id, run.result(), is_interrupted)
