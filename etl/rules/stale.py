"""Recognises a stale copy of the league: the rosters of an earlier day, served again."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from etl.core.records import Name
from etl.rules.ledger import Change, apply_change
from etl.rules.rosters import Names

# In a real season, at most 5 teams went back at once to the rosters of one earlier day.
MANY_TEAMS = 8


class StaleCopy(NamedTuple):
    team_count: int  # How many have gone back to it.
    listed_at: datetime


def stale_copies(
    replies: Mapping[str, Names], last_listed: Mapping[str, Names], ledger: Sequence[Change]
) -> dict[str, StaleCopy]:
    """The teams whose replies go back to an earlier load, with too many others to be chance."""
    changed = {team: names for team, names in replies.items() if names != last_listed.get(team)}
    if len(changed) < MANY_TEAMS:
        return {}
    rosters: dict[str, dict[int, Name]] = {}
    copies: dict[str, StaleCopy] = {}
    for time, changes in groupby(ledger, lambda change: change.observed_at):
        for change in changes:
            apply_change(rosters, change)
        gone_back = {team for team, names in changed.items() if names == rosters.get(team)}
        if len(gone_back) >= MANY_TEAMS:
            copies |= dict.fromkeys(gone_back, StaleCopy(len(gone_back), time))
    return copies
