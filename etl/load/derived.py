"""Works out afresh all that is derived, to check it, repair it or fill it in after a migration."""

from collections.abc import Iterator
from dataclasses import replace

import sqlalchemy as sa

from etl.db import models
from etl.db.models import LegalWord, NameScore, NameWords, RosterChange, RosterEntry, TeamTotal
from etl.db.queries import stored_list, stored_systems
from etl.load.ledger import read_ledger
from etl.load.moves import compare_moves
from etl.load.name_words import name_word_rows, names_in, stored_finder
from etl.load.rows import Differences, compare_rows, select_rows
from etl.load.scores import Scorer
from etl.load.state import stored_entries
from etl.scoring.tiles import Tiles

_BATCH = 20_000


def differences(connection: sa.Connection) -> Iterator[Differences]:
    """A table or a season's share of one at a time. None depends on another being right."""
    scorer = Scorer(stored_systems(connection))
    yield _name_scores(connection, scorer)
    yield _word_scores(connection)
    yield from _after_migration(connection, scorer)


def fill_in(connection: sa.Connection) -> None:
    """Give a migration's new columns and tables their values. What was there stays as it was."""
    if not connection.scalar(sa.select(models.State.needs_filling)):
        return
    for found in _after_migration(connection, Scorer(stored_systems(connection))):
        filled = [
            (old, {name: new[name] if old[name] is None else old[name] for name in new})
            for old, new in found.changed
        ]
        missing = found.missing if found.model is models.TeamMove else []
        replace(found, missing=missing, changed=filled, extra=[]).write(connection)
    connection.execute(sa.update(models.State).values(needs_filling=False))


def names_in_use(connection: sa.Connection) -> set[str]:
    """Every first and last name on a roster or in the ledger."""
    tables = (RosterEntry, RosterChange)
    columns = [column for table in tables for column in (table.first_name, table.last_name)]
    return set(connection.scalars(sa.union(*map(sa.select, columns))))


def _after_migration(connection: sa.Connection, scorer: Scorer) -> Iterator[Differences]:
    """The caches to which a migration has ever added."""
    yield _name_words(connection)
    for season in connection.scalars(sa.select(models.Season.season)).all():
        stored = select_rows(connection, TeamTotal, TeamTotal.season == season)
        totals = scorer.total_rows(season, stored_entries(connection, season))
        yield compare_rows(TeamTotal, stored, totals)
        yield from compare_moves(connection, season, read_ledger(connection, season))


def _name_scores(connection: sa.Connection, scorer: Scorer) -> Differences:
    """A name that has left every roster stays scored, unless most systems say it never was."""
    systems = sa.select(sa.func.count()).select_from(models.ScoringSystem).scalar_subquery()
    scored = (
        sa.select(NameScore.name).group_by(NameScore.name).having(2 * sa.func.count() > systems)
    )
    names = names_in_use(connection) | set(connection.scalars(scored))
    return compare_rows(NameScore, select_rows(connection, NameScore), scorer.name_rows(names))


def _word_scores(connection: sa.Connection) -> Differences:
    found, stored = Differences(LegalWord), stored_list(connection)
    tiles = Tiles(stored.origin.tile_points if stored else {})
    query = sa.select(LegalWord.word, LegalWord.score).execution_options(yield_per=_BATCH)
    with connection.execute(query) as rows:
        for batch in rows.partitions():
            for row, score in zip(batch, tiles.totals([row.word for row in batch]), strict=True):
                if row.score != score:
                    found.changed.append((row._asdict(), {"word": row.word, "score": score}))
    return found


def _name_words(connection: sa.Connection) -> Differences:
    """Rows for names that have left every roster stay until the next word list."""
    names = names_in(connection, RosterEntry) | names_in(connection, NameWords)
    finder = stored_finder(connection) if names else None
    wanted = name_word_rows(finder, names) if finder else []
    return compare_rows(NameWords, select_rows(connection, NameWords), wanted)
