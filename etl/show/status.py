"""`status`, for a person and for a monitor."""

from collections.abc import Iterator
from datetime import timedelta

from rich.console import RenderableType

from etl.core.records import Row
from etl.core.seasons import label, ranges
from etl.read.status import DatabaseStatus
from etl.show.notes import SAMPLE_NOTE
from etl.show.terminal import ago, facts, line, moment, table

_COLOURS = {"ok": "green", "running": "cyan", "partial": "yellow"}
_MOST_SHOWN = 10


def as_text(status: DatabaseStatus) -> Iterator[RenderableType]:
    if status.is_sample:
        yield line(SAMPLE_NOTE, "yellow")
    yield facts([("Database", status.database), *_loaded(status)])
    yield from _first_few("Gaps", list(map(_gap, status.gaps[::-1])), "etl_gaps")
    if runs := status.runs.rows:
        yield line()
        headings = {"id": "Run", "job": "Job", "state": "Status", "when": "Started"}
        shown = [
            run
            | {"state": line(run["status"], _COLOURS.get(run["status"], "red"))}
            | {"when": ago(run["started_at"], status.now)}
            for run in runs
        ]
        yield table(headings | {"summary": "Summary"}, shown)
    for run in runs:
        problems = [(row["subject"], row["message"]) for row in status.problems_in(run)]
        yield from _first_few(f"Problems in run {run['id']}", problems, "etl_run_problems")


def _first_few(title: str, pairs: list[tuple[str, str]], view: str) -> Iterator[RenderableType]:
    if pairs:
        yield from (line(), line(title, "bold"), facts(pairs[:_MOST_SHOWN]))
    if len(pairs) > _MOST_SHOWN:
        yield line(f"And {len(pairs) - _MOST_SHOWN} more, in {view}.", "dim")


def as_object(status: DatabaseStatus, max_age: timedelta | None) -> dict[str, object]:
    stale = None if max_age is None else status.stale_teams(max_age)
    return {
        "database": status.database,
        "is_sample": status.is_sample,
        "is_fresh": None if stale is None else bool(status.teams) and not stale,
        "stale_teams": stale,
        "seasons": status.seasons,
        "teams": status.teams,
        "word_list": status.word_list,
        "last_successes": status.last_successes,
        "runs": [run | {"problems": status.problems_in(run)} for run in status.runs.rows],
        "standings_date": status.standings_date,
        "gaps": status.gaps,
    }


def _loaded(status: DatabaseStatus) -> Iterator[tuple[str, str]]:
    stored = [season["season"] for season in status.seasons]
    yield "Seasons", f"{len(stored)}, {ranges(stored)}" if stored else "none; `run` loads one"
    for season in status.seasons:
        if season["is_current"]:
            entries = sum(team["player_count"] for team in status.teams)
            teams = f"{season['team_count']} teams, {entries:,} roster entries"
            yield "Current", f"{season['label']}: {teams}, as {season['roster_basis']}"
            yield "Standings", f"of {status.standings_date}"
            newest = season["refreshed_at"]
            behind = [team["team"] for team in status.teams if team["refreshed_at"] != newest]
            but = f", except {', '.join(behind)}" if behind else ""
            yield "Refreshed", f"{ago(newest, status.now)} ({moment(newest)}){but}"
    yield "Words", _words(status.word_list)


def _words(row: Row | None) -> str:
    if not row:
        return "none; `run words` loads a list"
    options = (name for name in ("words_encoding", "words_column", "words_pattern") if row[name])
    flags = "".join(f" --{name.replace('_', '-')} {row[name]}" for name in options)
    return f"{row['word_count']:,}, with {row['tiles']} tiles, from {row['source']}{flags}"


def _gap(gap: Row) -> tuple[str, str]:
    subject = f"{gap['team'] or ''} {label(gap['season'])}".strip()
    return subject, f"{gap['kind']} since {gap['first_seen_at']:%Y-%m-%d}. {gap['message']}"
