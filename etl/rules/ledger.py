"""The ledger: every name put on or taken off a listed roster, in one season."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from etl.core.records import Entries, Name

ON, OFF = 1, -1


class Change(NamedTuple):
    """A name put on or taken off a roster. Changes sort in the order in which they apply."""

    observed_at: datetime
    player_id: int
    delta: int  # ON or OFF. A rename takes the old name off and puts the new one on.
    team: str
    name: Name


def names_by_player(entries: Entries) -> dict[int, Name]:
    """What the ledger keeps of a roster."""
    return {player_id: entry.name for player_id, entry in entries.items()}


def listed_rosters(ledger: Iterable[Change]) -> dict[str, dict[int, Name]]:
    """Each team's roster once the changes, which are in order, have been made."""
    rosters: dict[str, dict[int, Name]] = {}
    for change in ledger:
        apply_change(rosters, change)
    return rosters


def apply_change(rosters: dict[str, dict[int, Name]], change: Change) -> None:
    roster = rosters.setdefault(change.team, {})
    if change.delta == ON:
        roster[change.player_id] = change.name
    else:
        roster.pop(change.player_id, None)


def changes_between(
    team: str, before: Mapping[int, Name], after: Mapping[int, Name], time: datetime
) -> list[Change]:
    """The changes that turn one of a team's rosters into another."""
    gone, come = before.items() - after.items(), after.items() - before.items()
    return [
        *(Change(time, player_id, OFF, team, name) for player_id, name in gone),
        *(Change(time, player_id, ON, team, name) for player_id, name in come),
    ]


def next_loads(loads: Mapping[str, Iterable[datetime]], day: date) -> dict[str, datetime | None]:
    """For each team that was loaded on the day, its first load after it."""
    return {
        team: min((time for time in times if time.date() > day), default=None)
        for team, times in loads.items()
        if any(time.date() == day for time in times)
    }


def without_day(
    ledger: Sequence[Change], day: date, next_load_by_team: Mapping[str, datetime | None]
) -> list[Change]:
    """The ledger as it would be if these teams' replies had failed all that day."""
    kept = [change for change in ledger if change.team not in next_load_by_team]
    for team, next_load in next_load_by_team.items():
        own_changes = [change for change in ledger if change.team == team]
        kept += _team_without_day(team, own_changes, day, next_load)
    return sorted(kept)


def _team_without_day(
    team: str, changes: list[Change], day: date, next_load: datetime | None
) -> list[Change]:
    """Date at the team's next load the changes that still held then, and drop the day's others."""
    before_day = [change for change in changes if change.observed_at.date() < day]
    if next_load is None:
        return before_day
    until_next_load = [change for change in changes if change.observed_at <= next_load]
    after_next_load = [change for change in changes if change.observed_at > next_load]
    old_roster = listed_rosters(before_day).get(team, {})
    new_roster = listed_rosters(until_next_load).get(team, {})
    return before_day + changes_between(team, old_roster, new_roster, next_load) + after_next_load
