"""Saves the word list."""

import json
from collections import Counter
from datetime import datetime

import sqlalchemy as sa

from etl.db.models import LegalWord, NameWords, RosterEntry, WordList
from etl.load.bulk import insert_words
from etl.load.name_words import name_word_rows, names_in
from etl.load.rows import analyze, delete_rows, insert_rows, sync_rows, update_rows
from etl.records import WordListOrigin
from etl.scoring.best_words import WordFinder
from etl.scoring.tiles import Tiles

_BATCH = 20_000


def save_origin(connection: sa.Connection, origin: WordListOrigin, **more: object) -> None:
    row = {
        "id": 1,
        "source": origin.source,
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
    sync_rows(connection, WordList, [row | more])


def save_words(
    connection: sa.Connection, words: list[str], origin: WordListOrigin, now: datetime
) -> Counter[str]:
    """Make `words`, which are sorted, the active list. Writes what differs, and counts it."""
    tiles = Tiles(origin.tile_points)
    scores = list(tiles.totals(words))
    counts = _replace_words(connection, words, scores)
    save_origin(connection, origin, word_count=len(words), loaded_at=now)
    if names := names_in(connection, RosterEntry):
        finder, known = WordFinder(words, scores, tiles), names_in(connection, NameWords)
        sync_rows(connection, NameWords, name_word_rows(finder, names & known))
        insert_rows(connection, NameWords, name_word_rows(finder, names - known))
    else:
        connection.execute(sa.delete(NameWords))
    analyze(connection, (LegalWord, NameWords))
    return counts


def _replace_words(connection: sa.Connection, words: list[str], scores: list[int]) -> Counter[str]:
    """A word that stays keeps its row, because a user's rows may hang on it."""
    if connection.scalar(sa.select(LegalWord.word).limit(1)) is None:
        insert_words(connection, zip(words, scores, strict=True))
        return Counter(words_added=len(words))
    new = dict(zip(words, scores, strict=True))
    removed, rescored = [], []
    query = sa.select(LegalWord.word, LegalWord.score).execution_options(yield_per=_BATCH)
    with connection.execute(query) as stored:
        for word, old_score in stored:
            score = new.pop(word, None)
            if score is None:
                removed.append(word)
            elif score != old_score:
                rescored.append((word, score))
    for start in range(0, max(len(removed), len(rescored)), _BATCH):
        batch = slice(start, start + _BATCH)
        delete_rows(connection, LegalWord, [{"word": word} for word in removed[batch]])
        rows = [{"word": word, "score": score} for word, score in rescored[batch]]
        update_rows(connection, LegalWord, rows)
    insert_words(connection, new.items())
    return +Counter(words_added=len(new), words_removed=len(removed), words_rescored=len(rescored))
