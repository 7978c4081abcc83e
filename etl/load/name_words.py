"""Keeps the words found in players' names current."""

from collections.abc import Iterable, Iterator, Sequence

import sqlalchemy as sa

from etl.db.models import LegalWord, NameWords, RosterEntry
from etl.db.queries import stored_list
from etl.load.rows import insert_rows
from etl.records import Name, Row
from etl.scoring.best_words import WordFinder
from etl.scoring.tiles import Tiles


class NewNames:
    """Finds the words in names that are new. The list is indexed only once there is one."""

    def __init__(self) -> None:
        self._known: set[Name] | None = None
        self._finder: WordFinder | None = None

    def add(self, connection: sa.Connection, names: set[Name]) -> None:
        if self._known is None:
            self._known = names_in(connection, NameWords)
        if not (new := names - self._known):
            return
        self._finder = self._finder or stored_finder(connection)
        if self._finder:
            insert_rows(connection, NameWords, name_word_rows(self._finder, new))
            self._known |= new


def stored_finder(connection: sa.Connection) -> WordFinder | None:
    if not (stored := stored_list(connection)):
        return None
    words: Sequence[str] = connection.scalars(
        sa.select(LegalWord.__table__.c.word).order_by(LegalWord.word)
    ).all()
    tiles = Tiles(stored.origin.tile_points)
    return WordFinder(words, list(tiles.totals(words)), tiles)


def names_in(connection: sa.Connection, model: type[RosterEntry] | type[NameWords]) -> set[Name]:
    rows = connection.execute(sa.select(model.first_name, model.last_name).distinct())
    return {(first, last) for first, last in rows}


def name_word_rows(finder: WordFinder, names: Iterable[Name]) -> Iterator[Row]:
    for first, last in sorted(names):
        yield {"first_name": first, "last_name": last, **finder.words_in(first, last)._asdict()}
