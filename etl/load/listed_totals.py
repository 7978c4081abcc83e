"""Keeps each listed roster's total through time equal to what the ledger gives."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import sqlalchemy as sa

from etl.core.records import Row
from etl.db.models import ListedTotal
from etl.db.queries import stored_systems
from etl.load.rows import Differences, compare_rows, insert_rows, select_rows
from etl.rules.ledger import Change
from etl.scoring.tiles import Tiles


def add_listed_totals(
    connection: sa.Connection, season: int, ledger: Sequence[Change], new: Sequence[Change]
) -> None:
    """Store the totals after one load's `new` changes, with which the ledger ends."""
    teams = {change.team for change in new}
    their_ledger = [change for change in ledger if change.team in teams]
    rows = _total_rows(stored_systems(connection), season, their_ledger)
    time = new[0].observed_at
    insert_rows(connection, ListedTotal, (row for row in rows if row["observed_at"] == time))


def compare_listed_totals(
    connection: sa.Connection, season: int, ledger: Sequence[Change]
) -> Differences:
    stored = select_rows(connection, ListedTotal, ListedTotal.season == season)
    return compare_rows(
        ListedTotal, stored, _total_rows(stored_systems(connection), season, ledger)
    )


def _total_rows(
    systems: Mapping[str, Tiles], season: int, ledger: Sequence[Change]
) -> Iterator[Row]:
    names = {change.name for change in ledger}
    for system, tiles in systems.items():
        scores = {(first, last): tiles.score(first) + tiles.score(last) for first, last in names}
        counts: Counter[str] = Counter()
        totals: Counter[str] = Counter()
        after_each_load = {}
        for time, _, delta, team, name in ledger:
            counts[team] += delta
            totals[team] += delta * scores[name]
            after_each_load[team, time] = counts[team], totals[team]
        for (team, time), (count, total) in after_each_load.items():
            key = {"season": season, "team": team, "observed_at": time, "scoring": system}
            yield key | {"player_count": count, "total_score": total}
