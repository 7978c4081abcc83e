"""`schedule`: APScheduler keeps the time, and the main thread runs the jobs.

That makes them run one at a time, and lets a signal stop one exactly as it stops `run`.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from queue import Empty, Queue
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger
from cronsim import CronSim, CronSimError

from etl.core.errors import EtlError, SettingError
from etl.core.records import Clock, system_clock
from etl.core.results import summary_line
from etl.core.settings import JobSettings
from etl.db import postgres
from etl.db.location import location_of
from etl.extract.nhl.source import open_nhl
from etl.extract.word_lists import words_request
from etl.jobs import runner
from etl.read.database import open_reader
from etl.read.status import last_successes

log = logging.getLogger(__name__)

RETRY_DELAYS = tuple(timedelta(minutes=minutes) for minutes in (5, 15, 60))

_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)
_FIELDS_OF_CRON = 5
_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


class Cron(BaseTrigger):  # type: ignore[misc]
    """A trigger with cron's own meaning, which APScheduler's CronTrigger does not have."""

    def __init__(self, expression: str, timezone: str) -> None:
        self._expression = _NICKNAMES.get(expression.strip(), expression)
        try:
            self._zone = UTC if timezone.upper() == "UTC" else ZoneInfo(timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise SettingError(
                f"{timezone!r} is not a time zone. Use a name such as America/Toronto."
            ) from None
        try:
            self.after(_ANY_TIME)
        except (CronSimError, StopIteration) as error:
            raise SettingError(
                f"{expression!r} is not a cron expression ({str(error) or 'it never fires'}). "
                "Give minute, hour, day, month and weekday, such as '0 10 * * *'."
            ) from None

    def after(self, time: datetime) -> datetime:
        """The first tick after `time`. It is UTC, because local times repeat in autumn."""
        ticks = CronSim(self._expression, time.astimezone(self._zone))
        utc_ticks = (tick.astimezone(UTC) for tick in ticks)
        return next(tick for tick in utc_ticks if tick > time)

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return self.after(previous_fire_time or now)

    def explain(self) -> str:
        """How the expression was read, because a sixth field shifts the meaning of the others."""
        meaning = CronSim(self._expression, _ANY_TIME).explain()
        has_seconds = len(self._expression.split()) > _FIELDS_OF_CRON
        fields = " Of its six fields, the first is the second." if has_seconds else ""
        return f"{self._expression!r} means: {meaning}, {self._zone}.{fields}"

    def local(self, time: datetime) -> str:
        return f"{time.astimezone(self._zone):%a %Y-%m-%d %H:%M:%S %Z}"


class Timetable:
    """Runs jobs as they fall due, and tries again those that fail.

    `run_and_judge` is given a job's name, and returns whether it wholly succeeded.
    """

    def __init__(
        self,
        crons: Mapping[str, Cron],
        run_and_judge: Callable[[str], bool],
        retry_delays: Sequence[timedelta] = RETRY_DELAYS,
        clock: Clock = system_clock,
    ) -> None:
        self._clock = clock
        self._crons = crons
        self._run_and_judge = run_and_judge
        self._retry_delays = retry_delays
        self._due: Queue[tuple[str, int]] = Queue()  # A job, and how often it has just failed.
        # However late a tick is, as after a laptop's sleep, it still counts, once.
        self._timer = BackgroundScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )

    def serve(self, last_successes: Mapping[str, datetime]) -> None:
        """Catch up, then run the jobs as they fall due, until interrupted."""
        now = self._clock()
        for name, cron in self._crons.items():
            self._timer.add_job(self._enqueue, cron, args=(name, 0))
            log.info("%s: %s", name, cron.explain())
            self._log_next(name)
            if name not in last_successes or cron.after(last_successes[name]) <= now:
                self._enqueue(name, 0)
        self._timer.start()
        try:
            while True:
                try:
                    # A short wait, because a signal may land on another thread, unseen until then.
                    due = self._due.get(timeout=1)
                except Empty:
                    self._timer.wakeup()  # Its own wait does not count time spent asleep.
                else:
                    self._run(*due)
        finally:
            self._timer.shutdown(wait=False)

    def _enqueue(self, name: str, failures: int) -> None:
        waiting_jobs = [waiting for waiting, _ in list(self._due.queue)]
        if name not in waiting_jobs:
            self._due.put((name, failures))

    def _run(self, name: str, failures: int) -> None:
        with suppress(JobLookupError):  # This run takes the place of a retry that is waiting.
            self._timer.remove_job(f"retry {name}")
        try:
            succeeded = self._run_and_judge(name)
        except Exception as error:
            log.error("%s: %s", name, error if isinstance(error, EtlError) else repr(error))
            log.debug("The cause:", exc_info=True)
            succeeded = False
        if not succeeded and failures < len(self._retry_delays):
            time = self._clock() + self._retry_delays[failures]
            self._timer.add_job(
                self._enqueue, "date", run_date=time, args=(name, failures + 1), id=f"retry {name}"
            )
            log.info("%s: retry at %s", name, self._crons[name].local(time))
        self._log_next(name)

    def _log_next(self, name: str) -> None:
        cron = self._crons[name]
        log.info("%s: next run at %s", name, cron.local(cron.after(self._clock())))


def schedule(settings: JobSettings, crons: Mapping[str, Cron], clock: Clock) -> None:
    """Run the jobs on time, until interrupted."""
    # What no retry can mend stops the service now, while someone is watching.
    location = location_of(settings.database)
    if not location.path:
        postgres.new_engine(location)
    if settings.rosters:
        open_nhl(settings.rosters).close()
    if settings.words:
        words_request(settings.words)

    settings_by_job = {
        "rosters": replace(settings, words=None),
        "words": replace(settings, rosters=None),
    }

    def run_and_judge(name: str) -> bool:
        result = runner.run_jobs(settings_by_job[name], force=False, dry_run=False, clock=clock)
        log.info("%s", summary_line(result))
        return result.status == "ok"

    successes: Mapping[str, datetime] = {}
    # If the database cannot be read, the first job says why.
    with suppress(EtlError), open_reader(location, any_revision=True) as reader:
        successes = last_successes(reader.connection)
    Timetable(crons, run_and_judge, clock=clock).serve(successes)
