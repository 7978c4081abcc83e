"""Recognises a wrong day: rosters that are each believable, but have together changed too much."""

from collections.abc import Mapping
from datetime import date, timedelta

from etl.rules.gaps import checksum
from etl.rules.rosters import Names

# Within any 7 days of a real season, at most 126 entries and 2 names changed in the whole league.
# The net change in size says nothing, since the league has really shrunk by 52 in a day.
RECENT = timedelta(days=7)
MOST_ENTRIES, MOST_NAMES = 200, 10


def is_recent(earlier: date | None, today: date) -> bool:
    return earlier is not None and abs(today - earlier) <= RECENT


def league_surprise(replies: Mapping[str, Names], last_listed: Mapping[str, Names]) -> str | None:
    """Why these replies are together too unlike their teams' recent rosters."""
    entries = names = 0
    for team, new in replies.items():
        old = last_listed[team]
        entries += len(new.keys() ^ old.keys())
        names += sum(new[player_id] != old[player_id] for player_id in new.keys() & old.keys())
    if entries <= MOST_ENTRIES and names <= MOST_NAMES:
        return None
    return f"{entries} entries and {names} names have changed across the league within a week"


def fingerprint_of_changes(replies: Mapping[str, Names], last_listed: Mapping[str, Names]) -> str:
    """Any two days' rosters are much the same, so it is the league's changes that must recur."""
    changes = [
        (team, change)
        for team, names in replies.items()
        for change in names.items() ^ last_listed[team].items()
    ]
    return " ".join(sorted(map(checksum, changes)))
