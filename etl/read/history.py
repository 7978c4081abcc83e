"""The team table as it stood on a day, from the listed history."""

from dataclasses import replace
from datetime import date

import sqlalchemy as sa

from etl.core.errors import SettingError
from etl.core.records import Row
from etl.core.seasons import label
from etl.db.models import RosterChange, Team
from etl.db.reader import Reader, Rows
from etl.read.loads import load_day
from etl.read.rankings import AskedDay, Ranking, in_order, with_ranks
from etl.read.scope import Scope

_COLUMNS = (
    "as_of season scoring league_rank average_rank team team_name division conference "
    "player_count total_score average_score"
)


def season_on(reader: Reader, day: date) -> int | None:
    """The last season whose history had begun by then, or else the first that has any."""
    starts = sa.select(RosterChange.season, sa.func.min(RosterChange.observed_at))
    first_loads = dict(reader.connection.execute(starts.group_by(RosterChange.season)).all())
    begun = [season for season, time in first_loads.items() if time.date() <= day]
    if begun:
        return max(begun)
    return min(first_loads, default=None)


def dated_ranking(scope: Scope, by: str | None, as_of: date | None, since: date | None) -> Ranking:
    """The table of the day `as_of`, or the latest, and how it has changed `since`."""
    if by == "lineup":
        raise SettingError("--by lineup does not apply: the history holds no line-ups.")
    if since and as_of and since > as_of:
        raise SettingError(f"--since {since} is after --as-of {as_of}. Swap them.")
    history = scope.select("team_rank_history").rows
    if not history:
        raise SettingError(
            f"{label(scope.season)} has no history: that is kept only while a season is current "
            "and `run` follows it."
        )
    ranking = in_order(table_on(scope, history, as_of or date.max), "teams", by)
    last_day = load_day(scope, as_of or date.max)
    ranking = replace(ranking, as_of=AskedDay(as_of or last_day, last_day))
    if not since:
        return ranking
    before = in_order(table_on(scope, history, since), "teams", by)
    rows = with_changes(ranking.rows, before.rows)
    columns = [*ranking.columns, "rank_change", "score_change"]
    return replace(
        ranking, columns=columns, rows=rows, since=AskedDay(since, load_day(scope, since))
    )


def table_on(scope: Scope, history: list[Row], day: date) -> Rows:
    """The teams' rows as they stood at the end of the day."""
    first_day = history[0]["as_of"]
    if day < first_day:
        raise SettingError(
            f"There is no table for {day}: {label(scope.season)} was first loaded on {first_day}."
        )
    last_change = max(row["as_of"] for row in history if row["as_of"] <= day)
    about = sa.select(Team.team, Team.team_name, Team.division, Team.conference)
    teams = {
        row["team"]: row for row in scope.reader.rows(about.where(Team.season == scope.season))
    }
    rows = [
        row | teams[row["team"]] | {"average_score": _average(row)}
        for row in history
        if row["as_of"] == last_change
    ]
    return Rows(_COLUMNS.split(), with_ranks(rows, "average_score", "average_rank"))


def with_changes(rows: list[Row], earlier: list[Row]) -> list[Row]:
    """Add each team's change of rank and of score since the `earlier` table.

    `rank_change` is positive for a climb. A team that had no roster then has neither change.
    """
    then = {row["team"]: row for row in earlier}
    changed = []
    for row in rows:
        old = then.get(row["team"])
        rank_change = old["rank"] - row["rank"] if old else None
        score_change = row["total_score"] - old["total_score"] if old else None
        changed.append(row | {"rank_change": rank_change, "score_change": score_change})
    return changed


def _average(row: Row) -> float:
    """The team's average score to two places, rounded half up as the views round."""
    total, count = int(row["total_score"]), int(row["player_count"])
    hundredths, remainder = divmod(100 * total, count)
    if 2 * remainder >= count:
        hundredths += 1
    return hundredths / 100
