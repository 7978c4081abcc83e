"""The ledger: every name put on or taken off a listed roster, in one season."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from etl.core.records import Name


class Change(NamedTuple):
    """Changes sort in the order in which they apply."""

    observed_at: datetime
    player_id: int
    delta: int  # 1 for on, -1 for off. A rename takes the old name off and puts the new one on.
    team: str
    name: Name


def listed_rosters(ledger: Iterable[Change]) -> dict[str, dict[int, Name]]:
    """Each team's roster once the changes, which are in order, have been made."""
    rosters: dict[str, dict[int, Name]] = {}
    for change in ledger:
        roster = rosters.setdefault(change.team, {})
        if change.delta > 0:
            roster[change.player_id] = change.name
        else:
            roster.pop(change.player_id, None)
    return rosters


def changes_between(
    team: str, before: Mapping[int, Name], after: Mapping[int, Name], time: datetime
) -> list[Change]:
    off = [Change(time, id, -1, team, name) for id, name in before.items() - after.items()]
    on = [Change(time, id, +1, team, name) for id, name in after.items() - before.items()]
    return off + on


def next_loads(loads: Mapping[str, Iterable[datetime]], day: date) -> dict[str, datetime | None]:
    """For each team that was loaded on the day, its first load after it."""
    return {
        team: min((time for time in times if time.date() > day), default=None)
        for team, times in loads.items()
        if any(time.date() == day for time in times)
    }


def without_day(
    ledger: Sequence[Change], day: date, next_loads: Mapping[str, datetime | None]
) -> list[Change]:
    """The ledger as it would be if these teams' replies had failed all that day.

    A change that still held at the team's next load is dated then. With no next load, it goes.
    """
    kept = list(ledger)
    for team, next_load in next_loads.items():
        own = [change for change in ledger if change.team == team]
        earlier = [change for change in own if change.observed_at.date() < day]
        kept = [change for change in kept if change.team != team] + earlier
        if next_load:
            by_then = [change for change in own if change.observed_at <= next_load]
            before, after = (listed_rosters(part).get(team, {}) for part in (earlier, by_then))
            kept += changes_between(team, before, after, next_load) + own[len(by_then) :]
    return sorted(kept)
