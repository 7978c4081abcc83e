"""What a reader should know before trusting a season's figures."""

from collections.abc import Iterator

from rich.console import RenderableType

from etl.core.seasons import label
from etl.read.scope import Scope
from etl.show.terminal import line, moment

SAMPLE_NOTE = "Sample data: the clubs are real, and the players are invented."
BASES = {"listed": "rosters as listed", "played": "everyone who played"}


def heading(
    title: str, scope: Scope, seasons: str | None = None, when: str | None = None
) -> Iterator[RenderableType]:
    """`seasons` names them if they are not the scope's one. `when` stands for the last refresh."""
    yield line(f"{title}, {seasons or label(scope.season)}, under {scope.scoring}", "bold")
    basis = "" if seasons else f", with {BASES[scope.roster_basis]}"
    yield line(when or f"Refreshed {moment(scope.refreshed_at)}{basis}", "dim")
    if scope.is_sample:
        yield line(SAMPLE_NOTE, "yellow")
    yield line()


def warnings(scope: Scope) -> list[str]:
    gaps = f"{label(scope.season)} has gaps: {gap_list(scope)}." if scope.gaps else None
    return [f"{note} `status` says why." for note in (gaps, stale_note(scope)) if note]


def stale_note(scope: Scope) -> str | None:
    teams = [f"{row['team']} ({row['refreshed_at']:%Y-%m-%d})" for row in scope.stale_teams]
    return f"Last refreshed over a day before the rest: {', '.join(teams)}." if teams else None


def gap_list(scope: Scope) -> str:
    teams: dict[str, list[str]] = {}
    for gap in scope.gaps:
        teams.setdefault(gap["kind"], []).append(gap["team"] or "the standings")
    return "; ".join(f"{', '.join(named)} {kind}" for kind, named in teams.items())
