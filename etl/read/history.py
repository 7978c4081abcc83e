"""The rankings as they stood on a day, from the listed history."""

from dataclasses import replace
from datetime import date, datetime

import sqlalchemy as sa

from etl.core.days import TICK
from etl.core.errors import SettingError
from etl.core.records import Row
from etl.core.seasons import label
from etl.db.catalog import typed_columns
from etl.db.models import RosterLoad, UtcTime
from etl.db.reader import Reader, Rows
from etl.read.past_rosters import players_on
from etl.read.rankings import AskedDay, Ranking, in_order
from etl.read.scope import Scope

_COLUMNS = typed_columns(
    "season scoring league_rank average_rank team team_name division conference player_count "
    "total_score average_score"
)
_LOAD_RANKINGS = sa.table("base_load_rankings", sa.column("loaded_at", UtcTime), *_COLUMNS)


def season_on(reader: Reader, day: date) -> int | None:
    """The last season whose history had begun by then, or else the first that has any."""
    starts = sa.select(RosterLoad.season, sa.func.min(RosterLoad.loaded_at))
    first_loads = dict(reader.connection.execute(starts.group_by(RosterLoad.season)).all())
    begun = [season for season, time in first_loads.items() if time.date() <= day]
    if begun:
        return max(begun)
    return min(first_loads, default=None)


def _season_loads(scope: Scope) -> list[datetime]:
    """When any of the season's listed rosters was loaded, oldest first. None is an error."""
    times = sa.select(RosterLoad.loaded_at).filter_by(season=scope.season).distinct()
    loads = sorted(scope.reader.connection.scalars(times))
    if not loads:
        raise SettingError(
            f"{label(scope.season)} has no history: that is kept only while a season is current "
            "and `run` follows it."
        )
    return loads


def asked_day(scope: Scope, day: date) -> AskedDay:
    """A day with that of the last load by its end, which is what the history has for it."""
    return AskedDay(day, _last_load_by(scope, _season_loads(scope), day).date())


def dated_player_ranking(scope: Scope, by: str | None, as_of: date) -> Ranking:
    day = asked_day(scope, as_of)
    return replace(in_order(players_on(scope, day.loaded), "players", by), as_of=day)


def dated_team_ranking(
    scope: Scope, by: str | None, as_of: date | None, since: datetime | None
) -> Ranking:
    """The table of the day `as_of`, or the latest, and how it has changed `since` a time.

    That compares it with the last load before the time, or else with the season's first.
    """
    if by == "lineup":
        raise SettingError("--by lineup does not apply: the history holds no line-ups.")
    if since and as_of and since.date() > as_of:
        raise SettingError(f"--since {since.date()} is after --as-of {as_of}. Swap them.")
    loads = _season_loads(scope)
    as_of = as_of or loads[-1].date()
    end = _last_load_by(scope, loads, as_of)
    order = "total" if by == "change" else by  # A climb is still in the rank by total.
    table = _table_after(scope, end)
    ranking = in_order(table, "teams", order)
    ranking = replace(ranking, as_of=AskedDay(as_of, end.date()))
    if not since:
        return ranking
    earlier_loads = [time for time in loads if time < since]
    if earlier_loads:
        start, day_asked = earlier_loads[-1], (since - TICK).date()
    else:
        start, day_asked = loads[0], loads[0].date()
    before = in_order(_table_after(scope, start), "teams", order)
    columns = [*table.columns, "rank_change", "score_change"]
    changed = in_order(Rows(columns, _with_changes(ranking.rows, before.rows)), "teams", by)
    return replace(changed, as_of=ranking.as_of, since=AskedDay(day_asked, start.date()))


def _last_load_by(scope: Scope, loads: list[datetime], day: date) -> datetime:
    first_day = loads[0].date()
    if day < first_day:
        raise SettingError(
            f"There is no history for {day}: {label(scope.season)} was first loaded on {first_day}."
        )
    return max(time for time in loads if time.date() <= day)


def _table_after(scope: Scope, load: datetime) -> Rows:
    query = sa.select(*_COLUMNS).filter_by(
        season=scope.season, scoring=scope.scoring, loaded_at=load
    )
    found = scope.reader.select(query)
    return Rows(["as_of", *found.columns], [row | {"as_of": load.date()} for row in found.rows])


def _with_changes(rows: list[Row], earlier: list[Row]) -> list[Row]:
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
