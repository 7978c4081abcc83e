"""Removes a day or a season, and whatever followed only from it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime

import sqlalchemy as sa

from etl.db.models import (
    EtlRun,
    NameScore,
    Person,
    RosterChange,
    RosterEntry,
    RosterLoad,
    RosterMove,
    RunCount,
    Season,
    State,
    Team,
    all_models,
)
from etl.load.derived import names_in_use
from etl.load.ledger import ledger_rows, read_ledger
from etl.load.moves import compare_moves
from etl.load.rows import (
    Differences,
    delete_rows,
    delete_where,
    is_among,
    select_rows,
    sync_rows,
    update_where,
)
from etl.load.state import current_season
from etl.rules.ledger import without_day


def load_times(connection: sa.Connection, season: int) -> dict[str, set[datetime]]:
    """When each team's listed roster is known to have loaded."""
    times = defaultdict(set)
    for change in read_ledger(connection, season):
        times[change.team].add(change.observed_at)
    times_of_changes = set().union(*times.values())
    for load in select_rows(connection, RosterLoad, RosterLoad.season == season):
        times[load["team"]].add(load["loaded_at"])

    # Version 1.0 kept no load times, so for its history they are inferred.
    unrecorded = _unrecorded_loads(connection, times_of_changes)
    for team in select_rows(connection, Team, Team.season == season, Team.team.in_(times)):
        own_times = times[team["team"]]
        first_load, refreshed_at = min(own_times), team["refreshed_at"]
        own_times.update(time for time in unrecorded if first_load < time <= refreshed_at)
        if team["roster_basis"] == "listed" and refreshed_at.date() > max(own_times).date():
            own_times.add(refreshed_at)
    return dict(times)


def forget_day(
    connection: sa.Connection, season: int, day: date, next_loads: Mapping[str, datetime | None]
) -> Differences:
    """Take a day out of the history of the teams in `next_loads`. Says how the moves changed."""
    ledger = without_day(read_ledger(connection, season), day, next_loads)
    with _dropping_unused_names(connection):
        rows = ledger_rows(season, ledger)
        sync_rows(connection, RosterChange, rows, RosterChange.season == season)
    where = (RosterLoad.season == season, RosterLoad.team.in_(next_loads))
    loads = select_rows(connection, RosterLoad, *where)
    delete_rows(connection, RosterLoad, [row for row in loads if row["loaded_at"].date() == day])
    moves, team_moves = compare_moves(connection, season, ledger)
    moves.write(connection)
    team_moves.write(connection)
    return moves


def forget_season(connection: sa.Connection, season: int) -> tuple[int, int, int]:
    """Delete a season. Returns how many teams, roster entries and moves it had."""
    removed = {}
    with _dropping_unused_names(connection):
        for model in reversed(all_models()):
            if "season" in model.__table__.c:
                removed[model] = delete_where(connection, model, model.__table__.c.season == season)
    # Any other season may now correct a birth country that came from this one.
    update_where(connection, Person, Person.country_season == season, country_season=None)
    newest = sa.select(sa.func.max(Season.season)).where(Season.is_followed).scalar_subquery()
    if season == current_season(connection):
        # Left open, the `played` rosters of the season before would be taken for its summer.
        played = (Team.season == newest, Team.roster_basis == "played")
        update_where(connection, Team, *played, is_final=True)
    update_where(connection, State, State.current_season == season, current_season=newest)
    return removed[Team], removed[RosterEntry], removed[RosterMove]


def _unrecorded_loads(connection: sa.Connection, changes: set[datetime]) -> list[datetime]:
    """The successful runs from before load times were kept, which are those with no counts."""
    runs = sa.select(EtlRun.job, EtlRun.started_at, EtlRun.finished_at).where(
        EtlRun.status == "ok", EtlRun.job != "words", EtlRun.id.not_in(sa.select(RunCount.run_id))
    )
    times = []
    for job, started_at, finished_at in connection.execute(runs):
        ended_at = finished_at or started_at
        changes_during_run = [time for time in changes if started_at <= time <= ended_at]
        if changes_during_run:
            times.append(min(changes_during_run))
        elif job == "rosters":  # A backfill may have been of other seasons.
            times.append(started_at)
    return times


@contextmanager
def _dropping_unused_names(connection: sa.Connection) -> Iterator[None]:
    """Afterwards, delete the scores of the names that this block has taken out of use."""
    before = names_in_use(connection)
    yield
    unused = before - names_in_use(connection)
    delete_where(connection, NameScore, is_among(connection, NameScore.name, unused))
