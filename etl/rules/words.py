"""Which word list to load, how to read it, and whether it must be read again."""

from dataclasses import dataclass, field, replace

from etl.core.errors import SettingError
from etl.core.masking import MASK, mask_source, mask_url, url_sha256
from etl.core.records import ReadingOptions, StoredList, WordListOrigin
from etl.core.settings import AUTO, DEFAULT_TIMEOUT, DEFAULT_WORDS, is_url
from etl.scoring.tile_sets import DEFAULT_TILE_SET, TILE_SETS

# Raise this when the reading of lists or the deny list changes: stored lists are then read again.
RULES_VERSION = 4


@dataclass(frozen=True)
class WordsRequest:
    """What the user asked for, checked. None means "as last loaded"."""

    source: str | None = None
    tiles: tuple[str, dict[str, int]] | None = None
    options: ReadingOptions = field(default_factory=ReadingOptions)
    force: bool = False
    timeout: float = DEFAULT_TIMEOUT
    is_only_job: bool = False  # The command is `run words`.


@dataclass(frozen=True)
class WordsPlan:
    """Which list to fetch, and how to read it."""

    source: str
    origin: WordListOrigin  # Without its checksum, and with the validators to ask with.
    stored_list: StoredList | None
    force: bool
    may_be_current: bool  # The stored list was read in the same way, so the same bytes will do.


def must_keep_list(request: WordsRequest, stored_list: StoredList) -> bool:
    """Whether the list cannot be fetched, because it came from a URL that was not given again.

    That is refused if the request cannot be met without fetching it.
    """
    last = stored_list.origin
    if request.source or not is_url(last.source):
        return False
    _, tile_points = request.tiles or _last_tiles(last)
    has_new_options = reading_options(request.options, last.options) != last.options
    if request.is_only_job or tile_points != last.tile_points or has_new_options:
        raise SettingError(
            f"The list came from {last.source}, and a URL is never stored. "
            "Give it each time, with --words-source or ETL_WORDS_SOURCE."
        )
    return True


def plan_words(
    request: WordsRequest, stored_list: StoredList | None, dry_run: bool = False
) -> WordsPlan:
    """Fill in what the request leaves open from how the stored list was loaded."""
    last = stored_list.origin if stored_list else None
    source = request.source or (last.source if last else DEFAULT_WORDS)
    tiles_name, tile_points = request.tiles or _last_tiles(last)
    origin = WordListOrigin(
        source=mask_source(source),
        url_sha256=url_sha256(source) if is_url(source) else None,
        sha256="",
        etag=None,
        last_modified=None,
        tiles_name=tiles_name,
        tile_points=tile_points,
        options=ReadingOptions(),
        rules_version=RULES_VERSION,
    )
    last_of_this_source = last if last and last.has_same_source(origin) else None
    remembered_options = last_of_this_source.options if last_of_this_source else ReadingOptions()
    origin = replace(origin, options=reading_options(request.options, remembered_options))

    # A dry run shows how the list is read, and --force restores a table that has lost words.
    is_read_anyway = dry_run or request.force
    may_be_current = last is not None and _reads_alike(last, origin) and not is_read_anyway
    if last_of_this_source and may_be_current:
        # Two URLs may differ only in a token, so a date cannot vouch for one that has any.
        has_token = is_url(source) and MASK in mask_url(source)
        last_modified = None if has_token else last_of_this_source.last_modified
        origin = replace(origin, etag=last_of_this_source.etag, last_modified=last_modified)
    return WordsPlan(source, origin, stored_list, request.force, may_be_current)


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


def why_too_small(plan: WordsPlan, count: int) -> str | None:
    """Why a list is doubted: it is under half of what the same source, read alike, last gave."""
    stored_list = plan.stored_list
    if not stored_list:
        return None
    old, new = stored_list.origin, plan.origin
    is_same_list = old.has_same_source(new) and old.options == new.options
    if not is_same_list or count >= stored_list.word_count / 2:
        return None
    return (
        f"{new.source} has shrunk from {stored_list.word_count:,} words to {count:,}, under half."
    )


def _reads_alike(one: WordListOrigin, other: WordListOrigin) -> bool:
    return (
        one.tile_points == other.tile_points
        and one.options == other.options
        and one.rules_version == other.rules_version
    )
