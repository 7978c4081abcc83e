"""When each listed roster was loaded, whether or not it had changed."""

from collections import defaultdict
from datetime import datetime

import sqlalchemy as sa

from etl.db.models import EtlRun, RosterLoad, RunCount, Team
from etl.load.ledger import read_ledger
from etl.load.rows import select_rows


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
