"""The words job: keeps the active word list equal to its source."""

import logging

from etl.core.errors import SourceError
from etl.db.queries import stored_list
from etl.extract.word_lists import fetch_words, with_absolute_path
from etl.jobs.lifecycle import Run, describe_counts
from etl.load.words import save_origin, save_words
from etl.rules.words import (
    WordsPlan,
    WordsRequest,
    must_keep_list,
    must_read,
    plan_words,
    why_too_small,
)
from etl.scoring.tiles import Tiles

log = logging.getLogger(__name__)


def load_words(run: Run, request: WordsRequest) -> None:
    """Plan, fetch, read and save the list. If any of that fails, the old list stays."""
    with run.writer.begin() as connection:
        stored = stored_list(connection)
    if stored and must_keep_list(request, stored):
        log.info(
            "The word list from %s is kept. To refresh it, set ETL_WORDS_SOURCE to its URL.",
            stored.origin.source,
        )
        run.summaries["words"] = f"{stored.word_count:,} words, kept"
        run.has_any_success = True
        return

    plan = plan_words(with_absolute_path(request), stored, run.writer.dry_run)
    try:
        run.summaries["words"] = _fetch_and_save(run, plan, request.timeout)
    except SourceError as error:
        kept = "The old list stays" if plan.stored_list else "No list is loaded"
        raise SourceError(f"{error} {kept}; `run words` tries again.") from error
    run.has_any_success = True


def _fetch_and_save(run: Run, plan: WordsPlan, timeout: float) -> str:
    """Bring the stored list up to date, and return a summary of what that took."""
    stored_count = plan.stored_list.word_count if plan.stored_list else 0
    unchanged = f"{stored_count:,} words, no change"
    download = fetch_words(plan, timeout)
    if download is None:
        return unchanged
    data, origin = download
    if not must_read(plan, origin.sha256):
        with run.saving() as connection:
            save_origin(connection, origin)
        return unchanged

    from etl.parse.words.reading import read_word_list  # Most runs find the list unchanged.

    reading = read_word_list(data, origin.source, Tiles(origin.tile_points), origin.options)
    _validate_size(plan, len(reading.words))
    with run.saving() as connection:
        counts = save_words(connection, reading.words, origin, run.now)
    run.counts += counts
    if run.writer.dry_run:
        run.preview.append(f"Some of the words kept: {' '.join(reading.some_words())}")
    changes = describe_counts(counts).replace("words ", "")
    return f"{len(reading.words):,} words, {changes} ({reading.account()})"


def _validate_size(plan: WordsPlan, count: int) -> None:
    cause = why_too_small(plan, count)
    if cause and plan.force:
        log.warning("words: %s --force accepted it.", cause)
    elif cause:
        raise SourceError(f"{cause} If that is right, `run words --force` accepts it.")
