"""Gaps: wrong replies that the source has not corrected yet."""

from collections.abc import Set
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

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
