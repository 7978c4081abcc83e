"""`run` and `backfill`: read the settings, take the database, and run the jobs in turn."""

import logging
from collections.abc import Collection
from contextlib import closing, nullcontext
from functools import partial

from etl.core.records import Clock
from etl.core.results import Result
from etl.core.settings import Settings
from etl.db.location import location_of
from etl.db.queries import stored_list
from etl.extract.nhl.source import open_nhl
from etl.extract.words.source import words_request
from etl.jobs.archiving import load_and_archive_rosters, time_of_run
from etl.jobs.rosters import Progress
from etl.jobs.run import Run, Step, combined_result, run_job
from etl.jobs.words import load_words
from etl.load.database import open_writer
from etl.rules.plan import Request
from etl.rules.words import WordsRequest

log = logging.getLogger(__name__)

JOBS = ("rosters", "words")


def run(
    settings: Settings, jobs: Collection[str], force: bool, dry_run: bool, clock: Clock
) -> Result:
    """Run each of the jobs named, once. A job that fails does not stop the other."""
    timeout = settings.timeout_seconds()
    words = words_request(settings, force) if "words" in jobs else None
    location = location_of(settings)
    nhl = open_nhl(settings) if "rosters" in jobs else None
    archive = settings.archive_folder() if nhl and not dry_run else None

    runs: list[Run] = []
    with (
        closing(nhl) if nhl else nullcontext(),
        open_writer(location, clock, dry_run=dry_run, is_sample=False) as writer,
    ):
        now = time_of_run(clock, archive)
        if nhl:
            request = Request(force=force)
            step = partial(load_and_archive_rosters, nhl=nhl, request=request, archive=archive)
            runs.append(run_job(writer, "rosters", {"rosters": step}, now, clock))
        if words and not any(earlier.has_ended_early for earlier in runs):
            step = partial(load_words, request=words, timeout=timeout)
            runs.append(
                run_job(writer, "words", {"words": step}, now, clock, is_only_result=not runs)
            )
    return combined_result(runs)


def backfill(
    settings: Settings, request: Request, clock: Clock, progress: Progress | None = None
) -> Result:
    """Load the seasons, and then the word list if there is none."""
    timeout = settings.timeout_seconds()
    words = words_request(settings, request.force)
    location = location_of(settings)
    archive = settings.archive_folder()

    with (
        closing(open_nhl(settings)) as nhl,
        open_writer(location, clock, is_sample=False) as writer,
    ):
        steps: dict[str, Step] = {
            "rosters": lambda run: load_and_archive_rosters(run, nhl, request, archive, progress),
            "words": lambda run: _load_words_if_none(run, words, timeout),
        }
        finished = run_job(writer, "backfill", steps, time_of_run(clock, archive), clock)
    return combined_result([finished])


def _load_words_if_none(run: Run, words: WordsRequest, timeout: float) -> None:
    with run.writer.begin() as connection:
        has_words = stored_list(connection) is not None
    if not has_words:
        load_words(run, words, timeout)
    elif words != WordsRequest(force=words.force):
        log.info("A word list is already loaded; `run words` refreshes or replaces it.")
