"""Saves the word list, and keeps the words found in players' names current."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import TYPE_CHECKING

import sqlalchemy as sa

from etl.db.models import LegalWord, NameWords, WordList
from etl.load.rows import (
    Row,
    delete_rows,
    insert_pairs,
    insert_rows,
    replace_rows,
    save_rows,
    select_rows,
)
from etl.records import WordListOrigin
from etl.scoring.tiles import Tiles

if TYPE_CHECKING:
    from etl.scoring.best_words import WordFinder

_ALL_NAMES = "select distinct first_name, last_name from base_roster_entries"
_NEW_NAMES = f"""
    {_ALL_NAMES} as entries
    where season = :season and exists (select 1 from base_word_lists) and (
        select 1 from base_name_words
        where first_name = entries.first_name and last_name = entries.last_name
    ) is null
"""


@dataclass(frozen=True)
class StoredList:
    origin: WordListOrigin
    word_count: int


def stored_list(connection: sa.Connection) -> StoredList | None:
    row = connection.execute(sa.select(WordList.__table__)).mappings().first()
    if row is None:
        return None
    origin = {field.name: row[field.name] for field in fields(WordListOrigin)}
    origin["tile_points"] = json.loads(origin["tile_points"])
    return StoredList(WordListOrigin(**origin), row["word_count"])


def save_origin(connection: sa.Connection, origin: WordListOrigin, **more: object) -> None:
    points = json.dumps(origin.tile_points, sort_keys=True)
    save_rows(connection, WordList, [{"id": 1, **asdict(origin), "tile_points": points, **more}])


def save_words(
    connection: sa.Connection, words: list[str], origin: WordListOrigin, now: datetime
) -> Counter[str]:
    """Make `words`, which are sorted, the active list. Writes what differs, and counts it."""
    tiles = Tiles(origin.tile_points)
    changes = _replace_words(connection, words, tiles)
    save_origin(connection, origin, word_count=len(words), loaded_at=now)
    if names := connection.execute(sa.text(_ALL_NAMES)).all():
        wanted = _name_words(_finder(words, tiles), names)
        replace_rows(connection, NameWords, select_rows(connection, NameWords), set(wanted))
    return changes


def stored_finder(connection: sa.Connection) -> "WordFinder":
    stored = stored_list(connection)
    assert stored is not None
    words = connection.scalars(sa.text("select word from legal_words order by word"))
    return _finder(words.all(), Tiles(stored.origin.tile_points))


def find_words_in_new_names(
    connection: sa.Connection, season: int, finder: Callable[[], "WordFinder"]
) -> None:
    """`finder` is slow to make, so it is called only if a list is loaded and a name is new."""
    if names := connection.execute(sa.text(_NEW_NAMES), {"season": season}).all():
        insert_rows(connection, NameWords, _name_words(finder(), names))


def _replace_words(connection: sa.Connection, words: list[str], tiles: Tiles) -> Counter[str]:
    def scored() -> Iterable[tuple[str, int]]:
        return zip(words, tiles.totals(words), strict=True)

    if stored_list(connection) is None:
        insert_pairs(connection, LegalWord, scored())
        return Counter(added=len(words))
    missing, stale = dict(scored()), []
    query = sa.select(LegalWord.__table__).execution_options(yield_per=20_000)
    with connection.execute(query) as stored:
        for word, score in stored:
            if missing.get(word) == score:
                del missing[word]
            else:
                stale.append(word)
    if len(stale) * 10 >= len(words):  # Starting afresh is quicker than many single deletes.
        connection.execute(LegalWord.__table__.delete())
        insert_pairs(connection, LegalWord, scored())
    else:
        delete_rows(connection, LegalWord, [(word,) for word in stale])
        insert_pairs(connection, LegalWord, missing.items())
    rescored = sum(map(missing.__contains__, stale))
    return +Counter(added=len(missing) - rescored, removed=len(stale) - rescored, rescored=rescored)


def _finder(words: Sequence[str], tiles: Tiles) -> "WordFinder":
    from etl.scoring.best_words import WordFinder  # Most runs meet no new name.

    return WordFinder(words, tiles)


def _name_words(finder: "WordFinder", names: Iterable[Row]) -> list[Row]:
    return [(first, last, *finder.words_in(first, last)) for first, last in names]
