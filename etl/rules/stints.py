"""Turns the ledger into stints: the days on which a team listed a player under one name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import zip_longest
from typing import NamedTuple

from etl.core.records import Name
from etl.rules.ledger import Change

_ONE_DAY = timedelta(days=1)


class Stint(NamedTuple):
    team: str
    player_id: int
    name: Name
    first_day: date
    last_day: date | None  # None while he is still listed.


def stints(ledger: Iterable[Change], retirements: Mapping[str, date]) -> Iterator[Stint]:
    """Only how a day ends counts. `retirements` has the day on which each retired team went."""
    deltas_by_listing: dict[tuple[str, int, Name], Counter[date]] = defaultdict(Counter)
    for change in ledger:
        listing = (change.team, change.player_id, change.name)
        deltas_by_listing[listing][change.observed_at.date()] += change.delta

    for (team, player_id, name), deltas in deltas_by_listing.items():
        retired_on = retirements.get(team)
        # These alternate: a day on which he came, and then one on which he went.
        days = sorted(
            day for day, delta in deltas.items() if delta and day < (retired_on or date.max)
        )
        came_on, went_on = days[::2], days[1::2]
        for came, went in zip_longest(came_on, went_on):
            end = went or retired_on
            yield Stint(team, player_id, name, came, end - _ONE_DAY if end else None)
