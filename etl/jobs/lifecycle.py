"""The life of a run: record its start, take its steps, and record how it ended.

Every error that leaves a step goes to `_handle_error`, and `_consequence_of` alone decides what
follows from it. A fault in one roster is no such error: its step notes it, and carries on.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

import sqlalchemy as sa

from etl.core.errors import DatabaseError, EtlError, LockedError, SettingError
from etl.core.masking import safe
from etl.core.records import Clock, Problem
from etl.core.results import COUNTS, Result, RunResult, outcome
from etl.db.writer import Writer
from etl.load.runs import finish_run, start_run
from etl.load.sample_or_real import mark_sample_or_real

log = logging.getLogger(__name__)

_LONGEST_MESSAGE = 800


@dataclass
class Run:
    """One run of one job: what its steps work with, and what they have done so far."""

    writer: Writer
    job: str
    id: int
    now: datetime  # Everything that the run stores is stamped with this time.
    finished_at: datetime
    is_first_run: bool  # No earlier run of this command has a result for the caller.
    has_any_success: bool = False
    has_ended_early: bool = False
    was_interrupted: bool = False
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    summaries: dict[str, str] = field(default_factory=dict)  # What was done, by step.
    preview: list[str] = field(default_factory=list)  # What a dry run would change.

    @contextmanager
    def saving(self) -> Iterator[sa.Connection]:
        """A transaction that stores data."""
        with self.writer.begin() as connection:
            mark_sample_or_real(connection, self.writer.is_sample)
            yield connection

    def add_problems(self, problems: Iterable[Problem], log_level: int = logging.WARNING) -> None:
        """Keep the problems, and log those that share a message as one line."""
        subjects_by_message = defaultdict(list)
        for subject, message in problems:
            subjects_by_message[message].append(subject)
            problem = Problem(subject, safe(message)[:_LONGEST_MESSAGE])
            if problem not in self.problems:
                self.problems.append(problem)
        for message, subjects in subjects_by_message.items():
            log.log(log_level, "%s: %s", ", ".join(subjects), safe(message))

    def result(self) -> RunResult:
        """The run as its caller sees it, and as `etl_runs` records it."""
        summaries = list(self.summaries.values())
        if count := len(self.problems):
            summaries.append("1 problem" if count == 1 else f"{count} problems")
        status, _ = outcome(bool(self.problems), self.has_any_success)
        return RunResult(
            id=None if self.writer.dry_run else self.id,
            job=self.job,
            status=status,
            started_at=self.now,
            finished_at=self.finished_at,
            summary=safe("; ".join(summaries) or "nothing to load"),
            counts={name: self.counts[name] for name in COUNTS},
            problems=tuple(self.problems),
        )


Step = Callable[[Run], None]


class Consequence(Enum):
    """What follows from an error, besides its being recorded as a problem of the run."""

    NEXT_STEP = auto()
    STOP = auto()  # Neither the later steps nor the command's later jobs are run.
    EXCEPTION_FOR_CALLER = auto()


def run_job(
    writer: Writer,
    job: str,
    steps: Mapping[str, Step],
    now: datetime,
    clock: Clock,
    *,
    is_first_run: bool = True,
) -> Run:
    """Take the steps in order, as one run in `etl_runs`. A step's name heads its errors."""
    with writer.begin() as connection:
        run_id = start_run(connection, job, now)
    run = Run(writer, job, run_id, now, finished_at=now, is_first_run=is_first_run)
    try:
        for name, step in steps.items():
            try:
                step(run)
            except BaseException as error:
                _handle_error(run, name, error)
            if run.has_ended_early:
                break
    finally:
        _record_end(run, clock)
    return run


def _consequence_of(error: BaseException, run: Run) -> Consequence:
    if not isinstance(error, EtlError):  # It is a bug, Ctrl-C or SIGTERM.
        return Consequence.EXCEPTION_FOR_CALLER
    # An exception takes the place of the result, so it must not hide work that was done.
    has_nothing_to_return = run.is_first_run and not run.has_any_success
    if isinstance(error, SettingError | LockedError) and has_nothing_to_return:
        return Consequence.EXCEPTION_FOR_CALLER
    if isinstance(error, SettingError | DatabaseError):
        return Consequence.STOP
    return Consequence.NEXT_STEP  # One source has failed, and the next may not.


def _handle_error(run: Run, step_name: str, error: BaseException) -> None:
    """Note the error in the run, and raise it again if it is for the caller."""
    consequence = _consequence_of(error, run)
    is_for_caller = consequence is Consequence.EXCEPTION_FOR_CALLER
    log_level = logging.DEBUG if is_for_caller else logging.ERROR  # The caller will show it.

    if isinstance(error, EtlError):
        log.debug("The cause:", exc_info=error)
        run.add_problems([Problem(step_name, str(error))], log_level)
    elif isinstance(error, Exception):
        run.add_problems([Problem(run.job, f"Unexpected {error!r}")], log_level)
    else:
        run.was_interrupted = True

    run.has_ended_early = consequence is not Consequence.NEXT_STEP
    if is_for_caller:
        raise error


def _record_end(run: Run, clock: Clock) -> None:
    """Store how the run went. Should that fail, the next writer records it as interrupted."""
    try:
        run.finished_at = max(run.now, clock())
        with run.writer.begin() as connection:
            finish_run(connection, run.id, run.result(), run.was_interrupted)
    except Exception as error:
        if run.has_ended_early:  # This error would only hide the one that ended the run.
            log.debug("The end of the run was not recorded:", exc_info=error)
        else:
            _handle_error(run, run.job, error)


def combined_result(runs: Sequence[Run]) -> Result:
    """The result of a command that made these runs, with its exit code."""
    has_problems = any(run.problems for run in runs)
    status, exit_code = outcome(has_problems, any(run.has_any_success for run in runs))
    preview = tuple(safe(line) for run in runs for line in run.preview)
    return Result(status, exit_code, tuple(run.result() for run in runs), preview)


def describe_counts(counts: Mapping[str, int]) -> str:
    """The counts in words, for a summary.

    >>> describe_counts({"entries_added": 1200, "moved": 2})
    '1,200 entries added, 2 moved'
    """
    parts = (f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    return ", ".join(parts) or "no change"
