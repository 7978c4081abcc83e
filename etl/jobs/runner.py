"""`run` and `backfill`: open the sources and the database, and run the jobs in turn."""

import logging
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from etl.core.records import Clock, ReadingOptions
from etl.core.results import Result
from etl.core.settings import JobSettings
from etl.db.location import location_of
from etl.db.queries import stored_list
from etl.extract.nhl.source import open_nhl
from etl.extract.word_lists import words_request
from etl.jobs.archiving import load_and_archive_rosters, time_of_run
from etl.jobs.lifecycle import Run, Step, combined_result, run_job
from etl.jobs.rosters import Progress
from etl.jobs.words import load_words
from etl.load.database import open_writer
from etl.rules.plan import Request
from etl.rules.words import WordsRequest

log = logging.getLogger(__name__)


def run_jobs(settings: JobSettings, force: bool, dry_run: bool, clock: Clock) -> Result:
    """The `run` command: each job that has settings makes a run of its own."""
    location = location_of(settings.database)
    archive = settings.rosters.archive if settings.rosters else None
    if dry_run and isinstance(archive, Path):  # It keeps no snapshot, but reports a wrong path.
        archive = None
    with ExitStack() as stack:
        # A wrong NHL source or tile set is refused here, before the database is touched.
        jobs: dict[str, Step] = {}
        if settings.rosters:
            nhl = stack.enter_context(closing(open_nhl(settings.rosters)))
            jobs["rosters"] = partial(
                load_and_archive_rosters, nhl=nhl, request=Request(force=force), archive=archive
            )
        if settings.words:
            jobs["words"] = partial(load_words, request=words_request(settings.words, force))

        writer = stack.enter_context(open_writer(location, clock, dry_run=dry_run, is_sample=False))
        now = time_of_run(clock, archive)
        runs: list[Run] = []
        for job, only_step in jobs.items():
            run = run_job(writer, job, {job: only_step}, now, clock, is_first_run=not runs)
            runs.append(run)
            if run.has_ended_early:
                break
    return combined_result(runs)


def backfill(
    settings: JobSettings, request: Request, clock: Clock, progress: Progress | None = None
) -> Result:
    """The `backfill` command: one run loads the seasons, and the word list if there is none."""
    assert settings.rosters and settings.words, "A backfill has both jobs' settings."
    words = words_request(settings.words, request.force)
    location = location_of(settings.database)
    archive = settings.rosters.archive
    with (
        closing(open_nhl(settings.rosters)) as nhl,
        open_writer(location, clock, is_sample=False) as writer,
    ):
        steps: dict[str, Step] = {
            "rosters": lambda run: load_and_archive_rosters(run, nhl, request, archive, progress),
            "words": lambda run: _load_words_if_none(run, words),
        }
        run = run_job(writer, "backfill", steps, time_of_run(clock, archive), clock)
    return combined_result([run])


def _load_words_if_none(run: Run, request: WordsRequest) -> None:
    with run.writer.begin() as connection:
        has_words = stored_list(connection) is not None
    if not has_words:
        load_words(run, request)
    elif request.source or request.tiles or request.options != ReadingOptions():
        log.info("A word list is already loaded; `run words` refreshes or replaces it.")
