"""Keeps the words found in players' names current."""

from collections.abc import Iterable, Iterator

import sqlalchemy as sa

from etl.core.records import Name, Row
from etl.db.models import LegalWord, NameWords, RosterChange, RosterEntry
from etl.db.queries import stored_list
from etl.load.rows import Condition, insert_rows, is_among, sync_rows
from etl.scoring.best_words import WordFinder
from etl.scoring.tiles import Tiles


def save_new_names(connection: sa.Connection, names: set[Name]) -> None:
    """Find the words in those of the names that are new, if a word list is loaded."""
    if not stored_list(connection):
        return
    last_names = is_among(connection, NameWords.last_name, {last for _, last in names})
    new = names - names_in(connection, NameWords, last_names)
    if new and (finder := word_finder(connection)):
        insert_rows(connection, NameWords, name_word_rows(finder, new))


def save_all_names(connection: sa.Connection, finder: WordFinder) -> None:
    """Find the words in every name afresh, for a new word list."""
    names, known = names_ever_seen(connection), names_in(connection, NameWords)
    sync_rows(connection, NameWords, name_word_rows(finder, names & known))
    # New names are inserted without comparing, so that their rows are not all held in memory.
    insert_rows(connection, NameWords, name_word_rows(finder, names - known))


def word_finder(connection: sa.Connection) -> WordFinder | None:
    """An index of the stored list, or None without a whole list.

    Indexing is slow, so a connection keeps its last index.
    """
    word_list = stored_list(connection)
    if word_list and connection.info.get("indexed_list") != word_list:
        words = connection.scalars(sa.select(LegalWord.word).order_by(LegalWord.word)).all()
        if len(words) < word_list.word_count:
            return None
        tiles = Tiles(word_list.origin.tile_points)
        finder = WordFinder(words, list(tiles.totals(words)), tiles)
        connection.info.update(indexed_list=word_list, word_finder=finder)
    return connection.info.get("word_finder")


def names_ever_seen(connection: sa.Connection) -> set[Name]:
    """Every name on a roster or in the ledger."""
    return names_in(connection, RosterEntry) | names_in(connection, RosterChange)


def names_in(
    connection: sa.Connection,
    model: type[RosterEntry | RosterChange | NameWords],
    *where: Condition,
) -> set[Name]:
    rows = connection.execute(sa.select(model.first_name, model.last_name).where(*where).distinct())
    return {(first, last) for first, last in rows}


def name_word_rows(finder: WordFinder, names: Iterable[Name]) -> Iterator[Row]:
    for first, last in sorted(names):
        yield {"first_name": first, "last_name": last, **finder.words_in(first, last)._asdict()}
