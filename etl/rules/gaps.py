"""Which of a run's findings are problems, and which stand as gaps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from etl.rules.rosters import CONFIRMATION_DELAY, Players, are_alike
from etl.rules.stored import Gap, GapKind


@dataclass(frozen=True)
class Finding:
    """Something wrong with one team's reply, or with the standings."""

    team: str
    cause: str
    outlook: str = ""  # What happens next, and the way out.
    kind: GapKind | None = None  # None for a fault that leaves any gap as it was.
    answer: str = ""
    may_last: bool = False  # Whether hearing it again makes it a known gap.

    @property
    def message(self) -> str:
        return f"{self.cause} {self.outlook}".strip()


def as_answer(players: Players) -> str:
    return " ".join(map(str, sorted(players)))


def is_confirmed(gap: Gap | None, players: Players, now: datetime) -> bool:
    """Whether much the same roster was held long enough ago."""
    if gap is None or not _repeats(gap, "held", as_answer(players)):
        return False
    return now - gap.first_seen_at >= CONFIRMATION_DELAY


def settle(
    findings: Iterable[Finding], stored: Mapping[str, Gap], now: datetime
) -> tuple[dict[str, Gap], list[Finding]]:
    """The gaps of the teams with findings, and the findings that are not known gaps."""
    gaps: dict[str, Gap] = {}
    problems = []
    for finding in findings:
        old = stored.get(finding.team)
        if finding.kind is None:
            problems.append(finding)
            continue
        gap = Gap(finding.kind, finding.cause, finding.answer, now)
        if old and _repeats(old, finding.kind, finding.answer):
            is_known = finding.may_last and now != old.first_seen_at
            gap = replace(gap, first_seen_at=old.first_seen_at, is_known=is_known)
        gaps.setdefault(finding.team, gap)
        if not gap.is_known:
            problems.append(finding)
    return gaps, problems


def _repeats(gap: Gap, kind: GapKind, answer: str) -> bool:
    if gap.kind == kind == "held":
        return are_alike(set(map(int, gap.answer.split())), set(map(int, answer.split())))
    return (gap.kind, gap.answer) == (kind, answer)
