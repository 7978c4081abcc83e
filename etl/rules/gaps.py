"""Gaps: wrong replies that the source has not corrected yet."""

import zlib
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from etl.core.records import Name

GapKind = Literal["missing", "incomplete", "held"]

WHOLE_SEASON = ""  # Stands in for a team's code in a gap about the standings.
# A daily job's next run is at least this much later, however the clocks change.
CONFIRMATION_DELAY = timedelta(hours=20)
CONFIRMATION_DELAY_IN_WORDS = f"{CONFIRMATION_DELAY // timedelta(hours=1)} hours"


@dataclass(frozen=True)
class Gap:
    """A missing or wrong reply, remembered from one run to the next.

    A permanent one fails no run. The manual calls it a known gap.
    """

    kind: GapKind
    message: str
    fingerprint: str
    first_seen_at: datetime
    is_permanent: bool = False


def fingerprint_of(player_ids: Set[int]) -> str:
    """What is kept of a reply, to tell whether the source says the same again."""
    return " ".join(map(str, sorted(player_ids)))


def fingerprint_of_listed(names: Mapping[int, Name], last_listed: Mapping[int, Name]) -> str:
    """As `fingerprint_of`, but a renamed player comes again only if his new name does."""
    marks = []
    for player_id, name in sorted(names.items()):
        is_renamed = last_listed.get(player_id, name) != name
        marks.append(f"{player_id}:{checksum(name)}" if is_renamed else str(player_id))
    return " ".join(marks)


def checksum(value: object) -> str:
    """A word that stands for a whole value in a fingerprint."""
    return f"{zlib.crc32(ascii(value).encode()):08x}"


def are_alike(one: Set[object], other: Set[object]) -> bool:
    """Whether they share half of the larger. A team's rosters share 51% or more all season."""
    return len(one & other) >= max(len(one), len(other)) / 2


def is_repeated(gap: Gap, kind: GapKind, fingerprint: str) -> bool:
    """Whether a reply is wrong in the same way as the one that made the gap."""
    return gap.kind == kind and are_alike(set(gap.fingerprint.split()), set(fingerprint.split()))


def is_confirmed(gap: Gap | None, fingerprint: str, now: datetime) -> bool:
    """Whether much the same reply was held long enough ago to be accepted now."""
    if gap is None or not is_repeated(gap, "held", fingerprint):
        return False
    return now - gap.first_seen_at >= CONFIRMATION_DELAY


def next_gap(old: Gap | None, new: Gap, may_be_permanent: bool) -> Gap:
    """The gap to store. One that a later run finds again keeps its first time, and may last."""
    if old is None or not is_repeated(old, new.kind, new.fingerprint):
        return new
    is_another_run = new.first_seen_at != old.first_seen_at
    # The earlier of the two, in case the first run's clock was ahead.
    first_seen_at = min(old.first_seen_at, new.first_seen_at)
    is_permanent = may_be_permanent and is_another_run
    return replace(new, first_seen_at=first_seen_at, is_permanent=is_permanent)
