"""Which word list to load, how to read it, and whether it must be read again."""

from dataclasses import dataclass, field, replace

from etl.core.errors import SettingError, SourceError
from etl.core.masking import MASK, mask_source
from etl.core.records import ReadingOptions, StoredList, WordListOrigin
from etl.core.settings import AUTO, DEFAULT_TIMEOUT, DEFAULT_WORDS, is_url
from etl.scoring.tile_sets import DEFAULT_TILE_SET, TILE_SETS

# Raise this when the reading of lists or the deny list changes: stored lists are then read again.
RULES_VERSION = 4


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
    """Which list to fetch, and how to read it."""

    source: str
    origin: WordListOrigin  # Without its checksum, and with the validators to ask with.
    stored_list: StoredList | None
    force: bool
    may_be_current: bool  # The stored list was read in the same way, so the same bytes will do.


def plan_words(
    request: WordsRequest, stored_list: StoredList | None, dry_run: bool = False
) -> WordsPlan:
    """Fill in what the request leaves open from how the stored list was loaded."""
    last = stored_list.origin if stored_list else None
    source = request.source or _last_source(last)
    name = request.remembered_as or source
    last_of_this_source = last if last and last.source == name else None

    tiles_name, tile_points = request.tiles or _last_tiles(last)
    remembered_options = last_of_this_source.options if last_of_this_source else ReadingOptions()
    origin = WordListOrigin(
        source=name,
        sha256="",
        etag=None,
        last_modified=None,
        tiles_name=tiles_name,
        tile_points=tile_points,
        options=reading_options(request.options, remembered_options),
        rules_version=RULES_VERSION,
    )

    # A dry run shows how the list is read, and --force restores a table that has lost words.
    is_read_anyway = dry_run or request.force
    may_be_current = last is not None and _reads_alike(last, origin) and not is_read_anyway
    if last_of_this_source and may_be_current:
        # Two URLs may differ only in what is masked, so a date cannot vouch for such a one.
        last_modified = None if MASK in name else last_of_this_source.last_modified
        origin = replace(origin, etag=last_of_this_source.etag, last_modified=last_modified)
    return WordsPlan(source, origin, stored_list, request.force, may_be_current)


def _last_source(last: WordListOrigin | None) -> str:
    if last is None:
        return DEFAULT_WORDS
    if is_url(last.source) and MASK in last.source:
        raise SettingError(
            f"The list came from {mask_source(last.source)}, and its secret is not stored. "
            "Give it each time, with --words-source or ETL_WORDS_SOURCE."
        )
    return last.source


def _last_tiles(last: WordListOrigin | None) -> tuple[str, dict[str, int]]:
    if last is None:
        return DEFAULT_TILE_SET, TILE_SETS[DEFAULT_TILE_SET]
    return last.tiles_name, last.tile_points


def reading_options(given: ReadingOptions, remembered: ReadingOptions) -> ReadingOptions:
    """The options given, and for the rest those remembered. `auto` clears one."""
    # A column and a pattern each say where the word is, so a new one displaces the other.
    if given.column not in (None, AUTO) or given.pattern not in (None, AUTO):
        remembered = ReadingOptions(encoding=remembered.encoding)

    def choose(new: str | None, old: str | None) -> str | None:
        if new == AUTO:
            return None
        return new or old

    return ReadingOptions(
        encoding=choose(given.encoding, remembered.encoding),
        column=choose(given.column, remembered.column),
        pattern=choose(given.pattern, remembered.pattern),
    )


def must_read(plan: WordsPlan, sha256: str) -> bool:
    """Whether bytes with this checksum could give other words than those stored."""
    if plan.stored_list is None or not plan.may_be_current:
        return True
    return sha256 != plan.stored_list.origin.sha256


def validate_size(plan: WordsPlan, count: int) -> None:
    """Refuse a list that is under half of what the same source, read in the same way, last gave."""
    stored_list = plan.stored_list
    if plan.force or not stored_list:
        return
    old, new = stored_list.origin, plan.origin
    is_same_list = old.source == new.source and old.options == new.options
    if is_same_list and count < stored_list.word_count / 2:
        raise SourceError(
            f"{mask_source(new.source)} has shrunk from {stored_list.word_count:,} words to "
            f"{count:,}, under half. If that is right, add --force."
        )


def _reads_alike(one: WordListOrigin, other: WordListOrigin) -> bool:
    return (
        one.tile_points == other.tile_points
        and one.options == other.options
        and one.rules_version == other.rules_version
    )
