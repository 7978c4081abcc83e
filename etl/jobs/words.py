"""The words job: keeps the active word list equal to its source."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial

from etl.db.queries import stored_list
from etl.errors import EtlError, SettingError, SourceError
from etl.extract.words.source import Download, downloading
from etl.jobs.session import Session
from etl.jobs.tally import Tally, describe
from etl.load.words import save_origin, save_words
from etl.rules.words import WordsPlan, WordsRequest, check_size, must_read, plan_words
from etl.scoring.tiles import Tiles


@contextmanager
def starting_words(
    session: Session, request: WordsRequest, timeout: float
) -> Iterator[Callable[[Tally], None]]:
    """Plan, and fetch in the background while the rosters load. Yields the rest of the job."""
    with session.writer.begin() as connection:
        stored = stored_list(connection)
    try:
        plan = plan_words(request, stored)
    except SettingError as error:
        yield partial(_fail, error)  # In its turn, because neither job stops the other.
        return
    # A dry run shows the reading, so it needs the list even if that has not changed.
    loaded = plan.origin_of("", None, None) if session.is_dry_run else plan.origin
    with downloading(plan.source, loaded, timeout) as download:
        yield partial(_load_words, session, plan, download)


def _load_words(
    session: Session, plan: WordsPlan, pending: Future[Download | None], tally: Tally
) -> None:
    try:
        tally.summaries["words"] = _check_and_save(session, plan, pending.result(), tally)
    except SourceError as error:
        kept = "The old list stays" if plan.stored else "No list is loaded"
        raise SourceError(f"{error} {kept}; `run words` tries again.") from error
    tally.has_progress = True


def _check_and_save(
    session: Session, plan: WordsPlan, download: Download | None, tally: Tally
) -> str:
    """Returns what was done."""
    unchanged = f"{plan.stored.word_count if plan.stored else 0:,} words, no change"
    if download is None:
        return unchanged
    origin = plan.origin_of(download.sha256, download.etag, download.last_modified)
    if not must_read(origin, plan.stored) and not session.is_dry_run:
        with session.saving() as connection:
            save_origin(connection, origin)
        return unchanged

    from etl.extract.words.reading import read_word_list  # Most runs find the list unchanged.

    tiles = Tiles(origin.tile_points)
    reading = read_word_list(download.data, origin.source, tiles, origin.options)
    check_size(plan, len(reading.words))
    with session.saving() as connection:
        changes = save_words(connection, reading.words, origin, session.now)
    tally.counts += changes
    if session.is_dry_run:
        tally.preview.append(f"Some of the words kept: {' '.join(reading.some_words())}")
    return f"{len(reading.words):,} words, {describe(changes, 'words_')} ({reading.account()})"


def _fail(error: EtlError, _tally: Tally) -> None:
    raise error
