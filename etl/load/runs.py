"""The record of each job's runs."""

from datetime import datetime

import sqlalchemy as sa

from etl.core.results import RunResult
from etl.db.models import EtlRun, RunCount, RunProblem
from etl.load.rows import Condition, count_rows, insert_numbered_row, insert_rows, update_where


def start_run(connection: sa.Connection, job: str, now: datetime) -> int:
    row = {"job": job, "status": "running", "started_at": now}
    return insert_numbered_row(connection, EtlRun, row)


def finish_run(
    connection: sa.Connection, run_id: int, result: RunResult, is_interrupted: bool
) -> None:
    status = "interrupted" if is_interrupted else result.status
    ending = {"status": status, "summary": result.summary, "finished_at": result.finished_at}
    update_where(connection, EtlRun, EtlRun.id == run_id, **ending)
    counts = [
        {"run_id": run_id, "name": name, "count": count} for name, count in result.counts.items()
    ]
    insert_rows(connection, RunCount, counts)
    problems = [{"run_id": run_id, **problem._asdict()} for problem in result.problems]
    insert_rows(connection, RunProblem, problems)


def has_run_at(connection: sa.Connection, time: datetime, *where: Condition) -> bool:
    """Whether a load of rosters began at that time."""
    loads_rosters_then = (EtlRun.started_at == time, EtlRun.job != "words")
    return count_rows(connection, EtlRun, *loads_rosters_then, *where) > 0


def has_other_loads(connection: sa.Connection, run_id: int) -> bool:
    """Whether any run but this one was a load of rosters."""
    return count_rows(connection, EtlRun, EtlRun.id != run_id, EtlRun.job != "words") > 0


def loaded_nothing_at(connection: sa.Connection, time: datetime) -> bool:
    """Whether a load of rosters began at that time and loaded none, so that no team shows it."""
    loaded_none = sa.select(RunCount.run_id).filter_by(name="rosters_loaded", count=0)
    return has_run_at(connection, time, EtlRun.id.in_(loaded_none))


def mark_killed_runs(connection: sa.Connection, now: datetime) -> None:
    """With the lock in our hands, any run still marked as running is dead."""
    ending = {"status": "interrupted", "summary": "found dead by the next writer"}
    update_where(connection, EtlRun, EtlRun.status == "running", finished_at=now, **ending)
