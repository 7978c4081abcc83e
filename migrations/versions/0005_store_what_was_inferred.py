"""Store the load times that format 0001 did not keep, mask stored secrets, and index players."""

from collections import defaultdict
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from etl.core.masking import mask, mask_source, mask_url
from etl.db.schema import refuse_downgrade

revision = "0005"
down_revision = "0004"

downgrade = refuse_downgrade


def upgrade() -> None:
    connection = op.get_bind()
    # SQLite's own `drop column` would fail if the user has a broken view.
    with op.batch_alter_table("base_state") as state:
        state.drop_column("needs_filling")
    for table in ("base_roster_entries", "base_roster_changes"):
        op.create_index(f"ix_{table}_player", table, ["player_id", "season"])
    store_load_times(connection)
    mask_problems(connection)
    mask_word_list_source(connection)


def store_load_times(connection: sa.Connection) -> None:
    """Infer when each listed roster was loaded, from the ledger and from the record of runs."""
    changes = stored_table("base_roster_changes")
    times = defaultdict(set)  # By season and team.
    times_of_changes = defaultdict(set)  # By season.
    query = sa.select(changes.c.season, changes.c.team, changes.c.observed_at).distinct()
    for season, team, time in connection.execute(query):
        times[season, team].add(time)
        times_of_changes[season].add(time)

    loads = stored_table("base_roster_loads")
    stored = {(row.season, row.team, row.loaded_at) for row in connection.execute(loads.select())}
    for season, team, time in stored:
        times[season, team].add(time)

    runs = runs_that_kept_no_times(connection)
    run_times = {season: times_of_runs(runs, times_of_changes[season]) for season, _ in times}
    rows = []
    for team in connection.execute(stored_table("base_teams").select()).all():
        own = times[team.season, team.team]
        if not own:
            continue
        first_load = min(own)
        own.update(t for t in run_times[team.season] if first_load < t <= team.refreshed_at)
        if team.roster_basis == "listed" and team.refreshed_at.date() > max(own).date():
            own.add(team.refreshed_at)
        rows += [
            {"season": team.season, "team": team.team, "loaded_at": time}
            for time in own
            if (team.season, team.team, time) not in stored
        ]
    op.bulk_insert(loads, rows)


def runs_that_kept_no_times(connection: sa.Connection) -> list[sa.Row[Any]]:
    """The successful loads of rosters in format 0001, which are those with no counts."""
    runs, counts = stored_table("etl_runs"), stored_table("etl_run_counts")
    has_no_counts = runs.c.id.not_in(sa.select(counts.c.run_id))
    query = runs.select().where(runs.c.status == "ok", runs.c.job != "words", has_no_counts)
    return list(connection.execute(query))


def times_of_runs(runs: list[sa.Row[Any]], times_of_changes: set[datetime]) -> list[datetime]:
    """When these runs loaded a season, given the times of its changes."""
    times = []
    for run in runs:
        ended_at = run.finished_at or run.started_at
        during_run = [time for time in times_of_changes if run.started_at <= time <= ended_at]
        if during_run:
            times.append(min(during_run))
        elif run.job == "rosters":  # A backfill may have been of other seasons.
            times.append(run.started_at)
    return times


def mask_problems(connection: sa.Connection) -> None:
    """The message is part of the key, so two that become the same are left as one."""
    problems = stored_table("etl_run_problems")
    stored = {tuple(row) for row in connection.execute(problems.select())}
    for run_id, subject, message in sorted(stored):
        masked = mask(message, mask_source) if subject == "words" else mask(message)
        if masked == message:
            continue
        row = {"run_id": run_id, "subject": subject, "message": message}
        if (run_id, subject, masked) in stored:
            connection.execute(problems.delete().filter_by(**row))
        else:
            connection.execute(problems.update().filter_by(**row).values(message=masked))
            stored.add((run_id, subject, masked))


def mask_word_list_source(connection: sa.Connection) -> None:
    word_lists = stored_table("base_word_lists")
    source = connection.scalar(sa.select(word_lists.c.source))
    if source and "://" in source:
        connection.execute(word_lists.update().values(source=mask_url(source)))


def stored_table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)
