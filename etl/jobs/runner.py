"""`run` and `backfill`: check the settings, take the database, and run the jobs in turn."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from etl.database import rehearse, write_database
from etl.db.location import locate
from etl.db.queries import stored_list
from etl.errors import SettingError
from etl.extract.nhl.snapshots import Manifest
from etl.extract.nhl.source import open_nhl
from etl.extract.nhl.transport import Transport
from etl.extract.words.request import words_request
from etl.jobs.archiving import archived, time_of_run
from etl.jobs.recording import Finished, conclude, record_run, step
from etl.jobs.rosters import Progress, load_rosters
from etl.jobs.session import Session
from etl.jobs.tally import Tally
from etl.jobs.words import starting_words
from etl.records import Clock
from etl.results import Result
from etl.rules.plan import Request
from etl.rules.words import WordsRequest
from etl.seasons import parse_seasons
from etl.settings import Settings

log = logging.getLogger(__name__)

JOBS = ("rosters", "words")


def run(
    settings: Settings, jobs: Collection[str], force: bool, dry_run: bool, clock: Clock
) -> Result:
    """One pass of the jobs named. One that fails does not stop the other."""
    timeout = settings.timeout_seconds()
    with ExitStack() as stack:
        nhl = stack.enter_context(closing(open_nhl(settings))) if "rosters" in jobs else None
        words = words_request(settings, force) if "words" in jobs else None
        archive = _archive(settings) if nhl and not dry_run else None
        session = stack.enter_context(_session(settings, clock, archive, dry_run))

        work: dict[str, Callable[[Tally], None]] = {}
        if nhl:
            manifest = Manifest("run", {"force": force})
            work["rosters"] = lambda tally: _rosters(session, tally, nhl, manifest, archive)
        if words:
            work["words"] = stack.enter_context(starting_words(session, words, timeout))
        finished: list[Finished] = []
        for job, steps in work.items():
            if not any(tally.has_lost_database for _, tally in finished):
                finished.append(record_run(session, job, steps))
    return conclude(finished)


def backfill(
    settings: Settings,
    seasons: str | None,
    refresh: bool,
    force: bool,
    clock: Clock,
    progress: Progress | None = None,
) -> Result:
    """History, and then the word list if none is loaded."""
    manifest = Manifest("backfill", {"seasons": seasons, "refresh": refresh, "force": force})
    request_of(manifest)  # Refuses wrong seasons before the database is touched.
    words, archive = words_request(settings, force), _archive(settings)
    timeout = settings.timeout_seconds()

    def work(tally: Tally) -> None:
        with session.writer.begin() as connection:
            has_words = stored_list(connection) is not None
        with ExitStack() as stack:
            if not has_words:
                load_words = stack.enter_context(starting_words(session, words, timeout))
            with step(tally, "rosters"):
                _rosters(session, tally, nhl, manifest, archive, progress)
            if tally.has_lost_database or isinstance(tally.error, SettingError):
                return
            if not has_words:
                with step(tally, "words"):
                    load_words(tally)
            elif not tally.error and words != WordsRequest(force=force):
                log.info("A word list is already loaded; `run words` refreshes or replaces it.")

    with closing(open_nhl(settings)) as nhl, _session(settings, clock, archive) as session:
        return conclude([record_run(session, "backfill", work)])


def request_of(manifest: Manifest) -> Request:
    seasons = manifest.flags.get("seasons")
    return Request(
        is_backfill=manifest.command == "backfill",
        seasons=None if seasons is None else parse_seasons(str(seasons)),
        refresh=bool(manifest.flags.get("refresh")),
        force=bool(manifest.flags.get("force")),
    )


def _rosters(
    session: Session,
    tally: Tally,
    nhl: Transport,
    manifest: Manifest,
    archive: Path | None,
    progress: Progress | None = None,
) -> None:
    with archived(nhl, archive, session.now, manifest, tally) as source:
        load_rosters(session, tally, source, request_of(manifest), progress)


@contextmanager
def _session(
    settings: Settings, clock: Clock, archive: Path | None, dry_run: bool = False
) -> Iterator[Session]:
    location = locate(settings.database_url, settings.schema)
    with (rehearse if dry_run else write_database)(location, clock, is_sample=False) as writer:
        yield Session(writer, clock, time_of_run(clock, archive), is_dry_run=dry_run)


def _archive(settings: Settings) -> Path | None:
    return Path(settings.archive).expanduser().absolute() if settings.archive else None
