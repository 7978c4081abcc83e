"""A run of a job: its database, what it has done so far, and its record in `etl_runs`."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

import sqlalchemy as sa

from etl.db.location import Location
from etl.db.writer import Writer, lock_database
from etl.errors import DatabaseError, EtlError
from etl.load import runs, state
from etl.masking import mask, printable
from etl.records import Problem

log = logging.getLogger(__name__)


@dataclass
class Job:
    name: str
    writer: Writer
    is_sample: bool = False
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    notes: dict[str, str] = field(default_factory=dict)  # What has been stored, by topic.
    problems: list[Problem] = field(default_factory=list)
    error: EtlError | None = None

    @property
    def status(self) -> str:
        if not self.problems:
            return "ok"
        return "partial" if self.notes else "failed"

    @property
    def summary(self) -> str:
        count = len(self.problems)
        problems = [f"{count} problem{'s' * (count > 1)}"] if count else []
        return _safe("; ".join([*self.notes.values(), *problems]) or "nothing to load")

    @contextmanager
    def saving(self) -> Iterator[sa.Connection]:
        """A transaction that stores data."""
        with self.writer.begin() as connection:
            state.claim(connection, self.is_sample)
            yield connection

    def report(self, problems: Iterable[Problem], level: int = logging.WARNING) -> None:
        """Note the problems, and log those with one cause as one line."""
        subjects: dict[str, list[str]] = {}
        for subject, message in problems:
            self.problems.append(Problem(subject, _safe(message)[:600]))
            subjects.setdefault(message, []).append(subject)
        for message, named in subjects.items():
            log.log(level, "%s: %s", ", ".join(named), message)

    @contextmanager
    def step(self, subject: str) -> Iterator[None]:
        """Make an error in the block a problem of this run, rather than its end."""
        try:
            yield
        except EtlError as error:
            log.debug("The cause:", exc_info=True)
            self.error = error
            self.report([Problem(subject, str(error))], logging.ERROR)

    @property
    def lost_database(self) -> bool:
        return isinstance(self.error, DatabaseError)

    def run(self, work: Callable[["Job"], None]) -> "Job":
        """Do the work, and record how it ended."""
        run_id = None
        try:
            with self.step(self.name):
                with self.writer.begin() as connection:
                    run_id = runs.start_run(connection, self.name)
                work(self)
        except BaseException as error:
            is_interrupt = isinstance(error, KeyboardInterrupt)
            if not is_interrupt:
                self.problems.append(Problem(self.name, _safe(f"Unexpected {error!r}")[:600]))
            with suppress(Exception):  # If this fails too, the next writer records it.
                self._finish(run_id, "interrupted" if is_interrupt else self.status)
            raise
        # The user has heard of a broken database once, which is enough.
        with suppress(DatabaseError) if self.lost_database else self.step(self.name):
            self._finish(run_id, self.status)
        return self

    def _finish(self, run_id: int | None, status: str) -> None:
        if run_id is not None:
            with self.writer.begin() as connection:
                runs.finish_run(connection, run_id, status, self.summary, self.problems)


@contextmanager
def open_database(location: Location, is_sample: bool | None = None) -> Iterator[Writer]:
    """Lock and migrate. `is_sample` is the kind of data about to be loaded, if any."""
    with lock_database(location) as writer:
        prepare(writer, is_sample)
        yield writer


def prepare(writer: Writer, is_sample: bool | None = None) -> bool:
    """What every writer does first. Returns whether the schema was behind."""
    was_behind = writer.migrate()
    with writer.begin() as connection:
        if is_sample is not None:
            state.refuse_to_mix(connection, is_sample)
        runs.mark_killed_runs(connection)
    return was_behind


def exit_code(jobs: list[Job]) -> int:
    if not any(job.problems for job in jobs):
        return 0
    if any(job.notes for job in jobs):
        return 3
    codes = {job.error.exit_code if job.error else 1 for job in jobs}
    return codes.pop() if len(codes) == 1 else 1


def summary_line(jobs: list[Job]) -> str:
    return " | ".join(f"{job.name} {job.status}: {job.summary}" for job in jobs)


def describe(changes: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in changes.items()) or "no change"


def _safe(text: str) -> str:
    return printable(mask(text))
