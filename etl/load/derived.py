"""Works out afresh all that is derived, for `check` and after an upgrade."""

from collections.abc import Iterator

import sqlalchemy as sa

from etl.db import models
from etl.db.models import LegalWord, NameScore, NameWords, TeamTotal
from etl.db.queries import stored_list, stored_systems
from etl.load.careers import compare_careers
from etl.load.history import compare_history
from etl.load.name_words import name_word_rows, names_ever_seen, names_in, word_finder
from etl.load.rows import Differences, compare_rows, count_rows, select_rows
from etl.load.scores import name_score_rows, score_names, team_total_rows
from etl.load.stored import stored_entries
from etl.load.words import STORED_WORDS
from etl.scoring.tiles import Tiles


def differences(connection: sa.Connection) -> Iterator[Differences]:
    """Compare a table, or a season's share of one, at a time. None relies on another."""
    names = names_in_use(connection) | _names_still_scored(connection)
    scores = score_names(stored_systems(connection), names)
    stored = select_rows(connection, NameScore)
    yield compare_rows(NameScore, stored, name_score_rows(scores, names))
    yield _word_scores(connection)
    yield _name_words(connection)
    yield from compare_careers(connection)
    for season in connection.scalars(sa.select(models.Season.season)).all():
        stored = select_rows(connection, TeamTotal, TeamTotal.season == season)
        totals = team_total_rows(scores, season, stored_entries(connection, season))
        yield compare_rows(TeamTotal, stored, totals)
        yield from compare_history(connection, season)


def names_in_use(connection: sa.Connection) -> set[str]:
    """Every first and last name on a roster or in the ledger."""
    return {part for name in names_ever_seen(connection) for part in name}


def _names_still_scored(connection: sa.Connection) -> set[str]:
    """The names that over half the systems score. These stay, though on no roster any more."""
    is_in_most = 2 * sa.func.count() > count_rows(connection, models.ScoringSystem)
    query = sa.select(NameScore.name).group_by(NameScore.name).having(is_in_most)
    return set(connection.scalars(query))


def _word_scores(connection: sa.Connection) -> Differences:
    found = Differences(LegalWord)
    word_list = stored_list(connection)
    tiles = Tiles(word_list.origin.tile_points if word_list else {})
    with connection.execute(STORED_WORDS) as rows:
        for batch in rows.partitions():
            scores = tiles.totals([row.word for row in batch])
            for row, score in zip(batch, scores, strict=True):
                if row.score != score:
                    found.changed.append((row._asdict(), {"word": row.word, "score": score}))
    return found


def _name_words(connection: sa.Connection) -> Differences:
    """Compare the words in names. A name that was forgotten stays until the next list."""
    names = names_ever_seen(connection) | names_in(connection, NameWords)
    finder = word_finder(connection)
    if not finder:  # There is no list, or it has lost words and would give wrong answers.
        return Differences(NameWords)
    stored = select_rows(connection, NameWords)
    return compare_rows(NameWords, stored, name_word_rows(finder, names))
