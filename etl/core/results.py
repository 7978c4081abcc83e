"""How a command's runs went."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from etl.core.errors import EtlError
from etl.core.records import Problem

Status = Literal["ok", "partial", "failed"]

EXIT_PARTIAL = 3
_PROBLEMS_NAMED = 3

# Every run has all of these, even if they are 0.
COUNTS = (
    "rosters_loaded",
    "rosters_held",
    "teams_retired",
    "known_gaps",
    "standings_updated",
    "birth_countries_corrected",
    "entries_added",
    "entries_removed",
    "entries_changed",
    "joined",
    "left",
    "moved",
    "renamed",
    "words_added",
    "words_removed",
    "words_rescored",
)


def outcome(has_problems: bool, has_any_success: bool) -> tuple[Status, int]:
    """The status of some work, and its exit code."""
    if not has_problems:
        return "ok", 0
    if has_any_success:
        return "partial", EXIT_PARTIAL
    return "failed", EtlError.exit_code


@dataclass(frozen=True)
class RunResult:
    """One run of one job. `id` is that of its row in `etl_runs`, or None if it has none."""

    id: int | None
    job: str
    status: Status
    started_at: datetime
    finished_at: datetime
    summary: str
    counts: Mapping[str, int]
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class Result:
    """How a command went.

    `preview` is what a dry run would change, and `skipped` counts the snapshots a replay passed.
    `problems` are those that belong to no run, such as a snapshot that should have been loaded.
    """

    status: Status
    exit_code: int
    runs: tuple[RunResult, ...]
    preview: tuple[str, ...] = ()
    skipped: int = 0
    problems: tuple[Problem, ...] = ()

    def raise_for_status(self) -> None:
        """Raise an EtlError that names the first problems, unless the status is `ok`."""
        if self.status == "ok":
            return
        of_runs = [problem for run in self.runs for problem in run.problems]
        problems = [": ".join(problem) for problem in (*self.problems, *of_runs)]
        named, others = problems[:_PROBLEMS_NAMED], problems[_PROBLEMS_NAMED:]
        more = f" And {len(others)} more." if others else ""
        error = EtlError(f"The run is {self.status}. {' '.join(named)}{more}")
        error.exit_code = self.exit_code
        raise error


def summary_line(result: Result) -> str:
    return " | ".join(f"{run.job} {run.status}: {run.summary}" for run in result.runs)
