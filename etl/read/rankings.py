"""A ranking's rows, in the order of one measure."""

from dataclasses import dataclass, field, replace
from datetime import date
from math import inf
from typing import NamedTuple

import sqlalchemy as sa

from etl.core.errors import NoDataError, SettingError
from etl.core.ranking import best
from etl.core.records import Row
from etl.db.models import NameWords
from etl.db.reader import Rows
from etl.read.places import places, with_ranks
from etl.read.ranking_kinds import KINDS
from etl.read.rosters import roster_of, short_lineup_size
from etl.read.scope import Scope

# With fewer players than this, one good name can put a country first by average.
FEWEST_FOR_A_COUNTRY = 5
WORD_COLUMNS = [column.name for column in NameWords.__table__.c if not column.primary_key]


class AskedDay(NamedTuple):
    """A day that was asked for, and that of the last load by then, which the table shows."""

    asked: date
    loaded: date


@dataclass(frozen=True)
class Ranking:
    """The rows of one kind of ranking, in the order of the measure `by`.

    The rows are as they are exported. The last column is the `rank` by that measure, which no
    filter changes.
    """

    kind: str
    by: str
    columns: list[str]
    rows: list[Row]
    unfiltered_rows: list[Row]
    hidden_rows: list[Row] = field(default_factory=list)  # Those that filters have taken out.
    notes: tuple[str, ...] = ()  # What a filter was taken to mean.
    as_of: AskedDay | None = None  # These two date a table that is taken from the history.
    since: AskedDay | None = None
    # For teams that are ranked by line-up, the size of each line-up, or None if it is full.
    short_lineup_sizes: dict[str, int | None] = field(default_factory=dict)
    # For players of all time that are filtered by team, each one's seasons with those teams.
    seasons_with_teams: dict[int, set[int]] | None = None

    @property
    def is_of_players(self) -> bool:
        return KINDS[self.kind].is_of_players

    @property
    def has_hidden_ties(self) -> bool:
        """Whether the filters hide a row that is tied with one of those that are left."""
        without_hidden = places(self.rows, "rank")
        with_hidden = places([*self.rows, *self.hidden_rows], "rank")
        pairs = zip(without_hidden, with_hidden, strict=False)  # Only the rows that are left.
        return any(after.holder_count > before.holder_count for before, after in pairs)

    def top(self, count: int) -> "Ranking":
        return replace(self, rows=best(self.rows, count, lambda row: -_position(row)))

    def bottom(self, count: int) -> "Ranking":
        ranked = [row for row in self.rows if row["rank"]]
        return replace(self, rows=best(ranked, count, _position))


def ranking(scope: Scope, kind: str, by: str | None = None) -> Ranking:
    if kind == "words":
        if not scope.word_list:
            raise NoDataError("No word list is loaded. `nhl-scrabble-etl run words` loads one.")
        found = players_with_words(scope)
        if by == "last":
            found = replace(found, rows=[row for row in found.rows if row["last_is_word"]])
    else:
        found = scope.select(KINDS[kind].view, any_season=kind == "all-time")
    ranked = in_order(found, kind, by)
    if kind == "teams" and by == "lineup":
        players = scope.select(KINDS["players"].view).rows
        teams = [row["team"] for row in ranked.rows]
        sizes = {team: short_lineup_size(roster_of(team, players)) for team in teams}
        return replace(ranked, short_lineup_sizes=sizes)
    return ranked


def in_order(found: Rows, kind: str, by: str | None) -> Ranking:
    """Rank the rows by the measure `by`, or by the kind's default."""
    measures = KINDS[kind].measures
    by = by or next(iter(measures))
    if by not in measures:
        raise SettingError(f"--by {by} does not apply to {kind}. Use {' or '.join(measures)}.")
    measure = measures[by]
    if measure.rank:
        rows = [row | {"rank": row[measure.rank]} for row in found.rows]
    else:
        rows = with_ranks(found.rows, measure.score, "rank")
    if kind != "playoffs":  # Seeds stay in the order of their conferences.
        rows.sort(key=_position)
    return Ranking(kind, by, [*found.columns, "rank"], rows, rows)


def players_with_words(scope: Scope) -> Rows:
    """The season's players, each with the words in his name as that season spells it."""
    players = scope.select(KINDS["players"].view)
    words = {
        (row["first_name"], row["last_name"]): row
        for row in scope.reader.rows(sa.select(NameWords.__table__))
    }
    no_words = dict.fromkeys(WORD_COLUMNS)
    rows = []
    for player in players.rows:
        name = (player["first_name"], player["last_name"])
        rows.append(player | words.get(name, no_words))
    return Rows(players.columns + WORD_COLUMNS, rows)


def _position(row: Row) -> float:
    """Where the row goes in a ranking: at its rank, or last if it has none."""
    return float(row["rank"] or inf)
