"""The record of each job's runs."""

from collections.abc import Iterable
from datetime import UTC, datetime

import sqlalchemy as sa

from etl.db.models import Run, RunProblem
from etl.load.rows import insert_rows, update_rows
from etl.records import Problem


def start_run(connection: sa.Connection, job: str) -> int:
    runs = Run.__table__
    started = runs.insert().values(job=job, status="running", started_at=datetime.now(UTC))
    run_id: int = connection.execute(started.returning(runs.c.id)).scalar_one()
    return run_id


def finish_run(
    connection: sa.Connection, run_id: int, status: str, summary: str, problems: Iterable[Problem]
) -> None:
    ending = {"status": status, "summary": summary, "finished_at": datetime.now(UTC)}
    update_rows(connection, Run, [{"id": run_id, **ending}])
    insert_rows(connection, RunProblem, [(run_id, *problem) for problem in dict.fromkeys(problems)])


def mark_killed_runs(connection: sa.Connection) -> None:
    """With the lock in our hands, any run still marked as running is dead."""
    runs = Run.__table__
    connection.execute(
        runs.update()
        .where(runs.c.status == "running")
        .values(
            status="interrupted",
            finished_at=datetime.now(UTC),
            summary="found dead by the next writer",
        )
    )
