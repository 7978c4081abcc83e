"""The words job: keeps the active word list equal to its source."""

from dataclasses import dataclass, replace
from functools import partial

from etl.db.models import LegalWord, NameWords
from etl.errors import SettingError, SourceError
from etl.extract.background import in_background
from etl.extract.word_source import DEFAULT, Download, download_words, remembered_as
from etl.jobs.job import Job, describe
from etl.load.rows import analyze
from etl.load.words import StoredList, save_origin, save_words
from etl.masking import MASK
from etl.records import WordListOrigin
from etl.scoring.tile_sets import DEFAULT_TILE_SET, TILE_SETS
from etl.scoring.tiles import Tiles
from etl.settings import Sources, is_url

# Raise this when the reading of lists or the deny list changes: stored lists are then read again.
RULES_VERSION = 1


@dataclass(frozen=True)
class WordSettings:
    """What the user asked for, checked. None means "as last loaded"."""

    source: str | None
    tiles: tuple[str, dict[str, int]] | None

    @classmethod
    def check(cls, sources: Sources) -> "WordSettings":
        if sources.words:
            remembered_as(sources.words)
        if not sources.word_tiles:
            return cls(sources.words, None)
        from etl.extract.letter_values import read_letter_values

        return cls(sources.words, read_letter_values(sources.word_tiles))


class WordsRefresh:
    """The download starts at once, so that its waits overlap those of the rosters job."""

    def __init__(self, settings: WordSettings, stored: StoredList | None, force: bool) -> None:
        self._stored = stored
        self._force = force
        last = stored.origin if stored else None
        self._source = settings.source or (last.source if last else DEFAULT)
        self._is_same_source = last is not None and last.source == remembered_as(self._source)
        self._tiles_name, self._points = settings.tiles or _last_tiles(last)
        # The loaded list, if the same bytes would give the same words again.
        self._reusable = None
        if last and last.tile_points == self._points and last.rules_version == RULES_VERSION:
            self._reusable = last
        self._download = in_background(partial(self._fetch, is_remembered=not settings.source))

    def __call__(self, job: Job) -> None:
        try:
            download = self._download.result()
            if download is None or (self._reusable and self._reusable.sha256 == download.sha256):
                self._keep(job, download)
            else:
                self._load(job, download)
        except SourceError as error:
            kept = "The old list stays" if self._stored else "No list is loaded"
            raise SourceError(f"{error} {kept}; `run words` tries again.") from error

    def _fetch(self, is_remembered: bool) -> Download | None:
        if is_remembered and is_url(self._source) and MASK in self._source:
            raise SettingError(
                f"The list came from {self._source}, and its secret is not stored. "
                "Give it each time, with --words-source or ETL_WORDS_SOURCE."
            )
        unless = self._reusable if self._is_same_source and not self._force else None
        if unless and MASK in unless.source:
            # Two URLs may differ only in what is masked, so a date cannot vouch for this one.
            unless = replace(unless, last_modified=None)
        return download_words(self._source, unless)

    def _keep(self, job: Job, download: Download | None) -> None:
        assert self._stored is not None
        if download:
            with job.saving() as connection:
                save_origin(connection, self._origin(download))
        job.notes["words"] = f"{self._stored.word_count:,} words, no change"

    def _load(self, job: Job, download: Download) -> None:
        from etl.extract.word_list import read_word_list  # Most runs find the list unchanged.

        origin = self._origin(download)
        word_list = read_word_list(download.data, origin.source, Tiles(self._points))
        count = len(word_list.words)
        last_count = self._stored.word_count if self._stored and self._is_same_source else 0
        if count * 2 < last_count and not self._force:
            raise SourceError(
                f"{origin.source} has shrunk from {last_count:,} words to {count:,}, under half. "
                "If that is right, add --force."
            )
        with job.saving() as connection:
            changes = save_words(connection, word_list.words, origin, job.clock())
            analyze(connection, (LegalWord, NameWords))
        job.notes["words"] = f"{count:,} words, {describe(changes)} ({word_list.account()})"

    def _origin(self, download: Download) -> WordListOrigin:
        return WordListOrigin(
            source=remembered_as(self._source),
            sha256=download.sha256,
            etag=download.etag,
            last_modified=download.last_modified,
            tiles_name=self._tiles_name,
            tile_points=self._points,
            rules_version=RULES_VERSION,
        )


def _last_tiles(last: WordListOrigin | None) -> tuple[str, dict[str, int]]:
    if last:
        return last.tiles_name, last.tile_points
    return DEFAULT_TILE_SET, TILE_SETS[DEFAULT_TILE_SET]
