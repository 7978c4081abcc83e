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
    """The lines above an answer: what it is about, and how fresh it is.

    `seasons` names the seasons, if they are not just the scope's. `when` replaces the line that
    gives the last refresh.
    """
    refreshed = f"Refreshed {moment(scope.refreshed_at)}"
    if not seasons:
        refreshed += f", with {BASES[scope.roster_basis]}"
    yield line(f"{title}, {seasons or label(scope.season)}, under {scope.scoring}", "bold")
    yield line(when or refreshed, "dim")
    if scope.is_sample:
        yield line(SAMPLE_NOTE, "yellow")
    yield line()


def warnings(scope: Scope) -> list[str]:
    """A sentence on the season's gaps and one on its stale teams, if it has any."""
    notes = []
    if scope.gaps:
        notes.append(f"{label(scope.season)} has gaps: {gap_list(scope)}.")
    if stale := stale_note(scope):
        notes.append(stale)
    return [f"{note} `status` says why." for note in notes]


def stale_note(scope: Scope) -> str | None:
    """A sentence that names the teams whose rosters are older than the rest, if any are."""
    if not scope.stale_teams:
        return None
    teams = [f"{row['team']} ({row['refreshed_at']:%Y-%m-%d})" for row in scope.stale_teams]
    return f"Last refreshed over a day before the rest: {', '.join(teams)}."


def gap_list(scope: Scope) -> str:
    """The teams that have a gap, grouped by its kind."""
    teams_by_kind: dict[str, list[str]] = {}
    for gap in scope.gaps:
        teams_by_kind.setdefault(gap["kind"], []).append(gap["team"] or "the standings")
    return "; ".join(f"{', '.join(teams)} {kind}" for kind, teams in teams_by_kind.items())
