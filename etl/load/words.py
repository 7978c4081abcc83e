"""Saves the word list."""

import json
from bisect import bisect_left
from collections import Counter
from datetime import datetime
from itertools import compress

import sqlalchemy as sa

from etl.core.records import WordListOrigin
from etl.db.models import LegalWord, NameWords, WordList
from etl.load.name_words import save_all_names
from etl.load.rows import BATCH_SIZE, analyze, delete_rows, insert_pairs, sync_rows, update_rows
from etl.scoring.best_words import WordFinder
from etl.scoring.tiles import Tiles

STORED_WORDS = sa.select(LegalWord.word, LegalWord.score).execution_options(yield_per=BATCH_SIZE)


def save_origin(connection: sa.Connection, origin: WordListOrigin, **other_columns: object) -> None:
    """Store where the list came from, and how it was read."""
    row = {
        "id": 1,
        "source": origin.source,
        "url_sha256": origin.url_sha256,
        "sha256": origin.sha256,
        "etag": origin.etag,
        "last_modified": origin.last_modified,
        "tiles_name": origin.tiles_name,
        "tile_points": json.dumps(origin.tile_points, sort_keys=True),
        "words_encoding": origin.options.encoding,
        "words_column": origin.options.column,
        "words_pattern": origin.options.pattern,
        "rules_version": origin.rules_version,
    }
    sync_rows(connection, WordList, [row | other_columns])


def save_words(
    connection: sa.Connection, words: list[str], origin: WordListOrigin, now: datetime
) -> Counter[str]:
    """Make `words`, which are sorted, the active list. Writes what differs, and counts it."""
    tiles = Tiles(origin.tile_points)
    scores = list(tiles.totals(words))
    counts = _replace_words(connection, words, scores)
    save_origin(connection, origin, word_count=len(words), loaded_at=now)
    save_all_names(connection, WordFinder(words, scores, tiles))
    analyze(connection, (LegalWord, NameWords))
    return counts


def _replace_words(connection: sa.Connection, words: list[str], scores: list[int]) -> Counter[str]:
    """Do what `sync_rows` does, without holding a row for every word in memory."""
    is_new = [True] * len(words)
    removed, rescored = [], []
    with connection.execute(STORED_WORDS) as stored:
        for word, score in stored:
            index = bisect_left(words, word)
            if index == len(words) or words[index] != word:
                removed.append({"word": word})
                continue
            is_new[index] = False
            if score != scores[index]:
                rescored.append({"word": word, "score": scores[index]})
    delete_rows(connection, LegalWord, removed)
    update_rows(connection, LegalWord, rescored)
    new_words = compress(zip(words, scores, strict=True), is_new)
    insert_pairs(connection, LegalWord, new_words)
    counts = {
        "words_added": is_new.count(True),
        "words_removed": len(removed),
        "words_rescored": len(rescored),
    }
    return Counter({name: count for name, count in counts.items() if count})
