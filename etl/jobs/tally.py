"""What a run has done so far, and what has gone wrong in it."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from etl.errors import DatabaseError, EtlError
from etl.masking import safe
from etl.records import Problem
from etl.results import Status

log = logging.getLogger(__name__)

_MESSAGE_LIMIT = 800


@dataclass
class Tally:
    has_progress: bool = False  # Something is stored, or found to be up to date.
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    error: EtlError | None = None  # The last that ended a step.
    summaries: dict[str, str] = field(default_factory=dict)  # For people, by topic.
    preview: list[str] = field(default_factory=list)  # For people, in a dry run.

    @property
    def status(self) -> Status:
        if not self.problems:
            return "ok"
        return "partial" if self.has_progress else "failed"

    @property
    def summary(self) -> str:
        count = len(self.problems)
        problems = [f"{count} problem{'s' * (count > 1)}"] if count else []
        return safe("; ".join([*self.summaries.values(), *problems]) or "nothing to load")

    @property
    def has_lost_database(self) -> bool:
        return isinstance(self.error, DatabaseError)

    def note(self, subject: str, message: str) -> None:
        problem = Problem(subject, safe(message)[:_MESSAGE_LIMIT])
        if problem not in self.problems:
            self.problems.append(problem)

    def report(self, problems: Iterable[Problem], level: int = logging.WARNING) -> None:
        """Note the problems, and log those with one cause as one line."""
        subjects: dict[str, list[str]] = {}
        for subject, message in problems:
            self.note(subject, message)
            subjects.setdefault(message, []).append(subject)
        for message, named in subjects.items():
            log.log(level, "%s: %s", ", ".join(named), safe(message))


def describe(counts: Mapping[str, int], prefix: str = "") -> str:
    """
    >>> describe({"words_added": 1200, "moved": 2}), describe({"words_added": 1}, "words_")
    ('1,200 words added, 2 moved', '1 added')
    """
    parts = (
        f"{count:,} {name.removeprefix(prefix).replace('_', ' ')}" for name, count in counts.items()
    )
    return ", ".join(parts) or "no change"
