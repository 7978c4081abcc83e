"""`status`, for a person and for a monitor."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from rich.console import RenderableType

from etl.core.records import Row
from etl.core.seasons import label, ranges
from etl.read.status import DatabaseStatus
from etl.show.notes import SAMPLE_NOTE
from etl.show.terminal import Facts, ago, line, moment, table

_COLOURS = {"ok": "green", "running": "cyan", "partial": "yellow"}
_RUN_HEADINGS = {
    "id": "Run",
    "job": "Job",
    "state": "Status",
    "when": "Started",
    "summary": "Summary",
}
# A list of gaps or problems stops after this many, and names the view that has the rest.
_MOST_SHOWN = 10
_WORD_LIST_OPTIONS = {
    "words_encoding": "--words-encoding",
    "words_column": "--words-column",
    "words_pattern": "--words-pattern",
}


def as_text(status: DatabaseStatus) -> Iterator[RenderableType]:
    """What is loaded, its gaps, and the last runs with their problems."""
    if status.is_sample:
        yield line(SAMPLE_NOTE, "yellow")
    yield Facts([("Database", status.database), *_loaded(status)])
    yield from _first_few("Gaps", [_gap(gap) for gap in reversed(status.gaps)], "etl_gaps")
    runs = status.runs.rows
    if runs:
        yield line()
        yield table(_RUN_HEADINGS, [_run_cells(run, status.now) for run in runs])
    for run in runs:
        problems = [(row["subject"], row["message"]) for row in status.problems_in(run)]
        yield from _first_few(f"Problems in run {run['id']}", problems, "etl_run_problems")


def _run_cells(run: Row, now: datetime) -> Row:
    colour = _COLOURS.get(run["status"], "red")
    return run | {"state": line(run["status"], colour), "when": ago(run["started_at"], now)}


def _first_few(title: str, pairs: list[tuple[str, str]], view: str) -> Iterator[RenderableType]:
    if not pairs:
        return
    yield line()
    yield line(title, "bold")
    yield Facts(pairs[:_MOST_SHOWN])
    if len(pairs) > _MOST_SHOWN:
        yield line(f"And {len(pairs) - _MOST_SHOWN} more, in {view}.", "dim")


def as_object(status: DatabaseStatus, max_age: timedelta | None) -> dict[str, object]:
    """The status for a monitor. Freshness is judged only if there is a `max_age`."""
    stale_teams = None
    is_fresh = None
    if max_age is not None:
        stale_teams = status.stale_teams(max_age)
        is_fresh = bool(status.teams) and not stale_teams
    return {
        "database": status.database,
        "is_sample": status.is_sample,
        "is_fresh": is_fresh,
        "stale_teams": stale_teams,
        "seasons": status.seasons,
        "teams": status.teams,
        "word_list": status.word_list,
        "last_successes": status.last_successes,
        "runs": [run | {"problems": status.problems_in(run)} for run in status.runs.rows],
        "standings_date": status.standings_date,
        "gaps": status.gaps,
    }


def _loaded(status: DatabaseStatus) -> Iterator[tuple[str, str]]:
    """The facts about what the database holds, each with its name."""
    seasons = [season["season"] for season in status.seasons]
    yield "Seasons", f"{len(seasons)}, {ranges(seasons)}" if seasons else "none; `run` loads one"
    for season in status.seasons:
        if season["is_current"]:
            yield "Current", _current_season(season, status.teams)
            yield "Standings", f"of {status.standings_date}"
            yield "Refreshed", _last_refresh(season["refreshed_at"], status.teams, status.now)
    yield "Words", _word_list(status.word_list)


def _current_season(season: Row, teams: list[Row]) -> str:
    entries = sum(team["player_count"] for team in teams)
    size = f"{season['team_count']} teams, {entries:,} roster entries"
    return f"{season['label']}: {size}, as {season['roster_basis']}"


def _last_refresh(refreshed_at: datetime, teams: list[Row], now: datetime) -> str:
    when = f"{ago(refreshed_at, now)} ({moment(refreshed_at)})"
    behind = [team["team"] for team in teams if team["refreshed_at"] != refreshed_at]
    return f"{when}, except {', '.join(behind)}" if behind else when


def _word_list(row: Row | None) -> str:
    if not row:
        return "none; `run words` loads a list"
    flags = "".join(
        f" {flag} {row[column]}" for column, flag in _WORD_LIST_OPTIONS.items() if row[column]
    )
    return f"{row['word_count']:,}, with {row['tiles']} tiles, from {row['source']}{flags}"


def _gap(gap: Row) -> tuple[str, str]:
    subject = f"{gap['team'] or ''} {label(gap['season'])}".strip()
    return subject, f"{gap['kind']} since {gap['first_seen_at']:%Y-%m-%d}. {gap['message']}"
