"""`run` and `backfill`: check the settings, take the database, and run the jobs in turn."""

import logging
from collections.abc import Callable, Collection, Container
from functools import partial

from etl.db.location import Location
from etl.errors import SettingError
from etl.extract.nhl import open_nhl
from etl.jobs.job import Job, open_database
from etl.jobs.rosters import Progress, backfill_rosters, refresh_rosters
from etl.jobs.words import WordSettings, WordsRefresh
from etl.load.words import stored_list
from etl.settings import Sources

log = logging.getLogger(__name__)

JOBS = ("rosters", "words")


def run(
    location: Location, sources: Sources, names: Collection[str] = JOBS, force: bool = False
) -> list[Job]:
    """One pass of the jobs named. One that fails does not stop the other."""
    work: dict[str, Callable[[Job], None]] = {}
    if "rosters" in names:
        nhl = open_nhl(sources.nhl, sources.rate_limit)
        work["rosters"] = partial(refresh_rosters, nhl=nhl, force=force)
    word_settings = WordSettings.check(sources) if "words" in names else None
    jobs: list[Job] = []
    with open_database(location, is_sample=False) as writer:
        if word_settings:
            with writer.begin() as connection:
                stored = stored_list(connection)
            work["words"] = WordsRefresh(word_settings, stored, force)
        for name, steps in work.items():
            jobs.append(Job(name, writer).run(steps))
            if jobs[-1].lost_database:
                break
    return jobs


def backfill(
    location: Location,
    sources: Sources,
    seasons: Container[int] | None = None,
    refresh: bool = False,
    progress: Progress | None = None,
) -> Job:
    """History, and then the word list if none is loaded."""
    nhl = open_nhl(sources.nhl, sources.rate_limit)
    word_settings = WordSettings.check(sources)

    def work(job: Job) -> None:
        with job.writer.begin() as connection:
            has_words = stored_list(connection) is not None
        load_words = None if has_words else WordsRefresh(word_settings, None, force=False)
        with job.step("rosters"):
            backfill_rosters(job, nhl, seasons, refresh, progress)
        if load_words and not job.lost_database and not isinstance(job.error, SettingError):
            with job.step("words"):
                load_words(job)
        elif has_words and not job.error and (sources.words or sources.word_tiles):
            log.info("A word list is already loaded; `run words` refreshes or replaces it.")

    with open_database(location, is_sample=False) as writer:
        return Job("backfill", writer).run(work)
