"""Which word list to load, how to read it, and whether it must be read again."""

from dataclasses import dataclass, field, replace

from etl.core.errors import SettingError, SourceError
from etl.core.masking import MASK
from etl.core.records import ReadingOptions, StoredList, WordListOrigin
from etl.core.settings import AUTO, DEFAULT_TIMEOUT, DEFAULT_WORDS, is_url
from etl.scoring.tile_sets import DEFAULT_TILE_SET, TILE_SETS

# Raise this when the reading of lists or the deny list changes: stored lists are then read again.
RULES_VERSION = 3


@dataclass(frozen=True)
class WordsRequest:
    """What the user asked for, checked. None means "as last loaded"."""

    source: str | None = None
    remembered_as: str | None = None  # The source with no secret, as it would be stored.
    tiles: tuple[str, dict[str, int]] | None = None
    options: ReadingOptions = field(default_factory=ReadingOptions)
    force: bool = False
    timeout: float = DEFAULT_TIMEOUT


@dataclass(frozen=True)
class WordsPlan:
    source: str
    origin: WordListOrigin  # Without its checksum, and with the validators to ask with.
    stored_list: StoredList | None
    force: bool
    may_be_current: bool  # The stored list was read in the same way, so the same bytes will do.


def plan_words(
    request: WordsRequest, stored_list: StoredList | None, dry_run: bool = False
) -> WordsPlan:
    last = stored_list.origin if stored_list else None
    source = request.source or (last.source if last else DEFAULT_WORDS)
    if not request.source and is_url(source) and MASK in source:
        raise SettingError(
            f"The list came from {source}, and its secret is not stored. "
            "Give it each time, with --words-source or ETL_WORDS_SOURCE."
        )
    name = request.remembered_as or source
    same = last if last and last.source == name else None
    last_tiles = (last.tiles_name, last.tile_points) if last else None
    tiles = request.tiles or last_tiles or (DEFAULT_TILE_SET, TILE_SETS[DEFAULT_TILE_SET])
    options = reading_options(request.options, same.options if same else ReadingOptions())
    origin = WordListOrigin(name, "", None, None, *tiles, options, RULES_VERSION)
    # A dry run shows how the list is read, and --force restores a table that has lost words.
    is_reread = dry_run or request.force
    may_be_current = last is not None and _reads_alike(last, origin) and not is_reread
    if same and may_be_current:
        # Two URLs may differ only in what is masked, so a date cannot vouch for such a one.
        last_modified = None if MASK in name else same.last_modified
        origin = replace(origin, etag=same.etag, last_modified=last_modified)
    return WordsPlan(source, origin, stored_list, request.force, may_be_current)


def reading_options(given: ReadingOptions, remembered: ReadingOptions) -> ReadingOptions:
    """A column and a pattern each say where the word is, so a new one displaces the other."""
    if given.column not in (None, AUTO) or given.pattern not in (None, AUTO):
        remembered = ReadingOptions(encoding=remembered.encoding)

    def choose(new: str | None, old: str | None) -> str | None:
        return None if new == AUTO else new or old

    return ReadingOptions(
        encoding=choose(given.encoding, remembered.encoding),
        column=choose(given.column, remembered.column),
        pattern=choose(given.pattern, remembered.pattern),
    )


def must_read(plan: WordsPlan, sha256: str) -> bool:
    """Whether bytes with this checksum could give other words than those stored."""
    return not (
        plan.stored_list and plan.may_be_current and sha256 == plan.stored_list.origin.sha256
    )


def validate_size(plan: WordsPlan, count: int) -> None:
    """Refuse a list that is under half of what the same source, read in the same way, last gave."""
    stored_list = plan.stored_list
    if plan.force or not stored_list:
        return
    old, new = stored_list.origin, plan.origin
    if (
        old.source == new.source
        and old.options == new.options
        and 2 * count < stored_list.word_count
    ):
        raise SourceError(
            f"{plan.origin.source} has shrunk from {stored_list.word_count:,} words to {count:,}, "
            "under half. If that is right, add --force."
        )


def _reads_alike(one: WordListOrigin, other: WordListOrigin) -> bool:
    return (
        one.tile_points == other.tile_points
        and one.options == other.options
        and one.rules_version == other.rules_version
    )
