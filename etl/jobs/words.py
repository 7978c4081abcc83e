"""The words job: keeps the active word list equal to its source."""

from etl.core.errors import SourceError
from etl.core.masking import mask_source
from etl.db.queries import stored_list
from etl.extract.word_lists import fetch_words
from etl.jobs.run import Run, describe_counts
from etl.load.words import save_origin, save_words
from etl.rules.words import WordsPlan, WordsRequest, must_read, plan_words, validate_size
from etl.scoring.tiles import Tiles


def load_words(run: Run, request: WordsRequest) -> None:
    """Plan, fetch, read and save the list. If any of that fails, the old list stays."""
    with run.writer.begin() as connection:
        plan = plan_words(request, stored_list(connection), run.writer.dry_run)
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

    from etl.formats.words.reading import read_word_list  # Most runs find the list unchanged.

    name = mask_source(origin.source)
    reading = read_word_list(data, name, Tiles(origin.tile_points), origin.options)
    validate_size(plan, len(reading.words))
    with run.saving() as connection:
        counts = save_words(connection, reading.words, origin, run.now)
    run.counts += counts
    if run.writer.dry_run:
        run.preview.append(f"Some of the words kept: {' '.join(reading.some_words())}")
    changes = describe_counts(counts).replace("words ", "")
    return f"{len(reading.words):,} words, {changes} ({reading.account()})"
