"""What is loaded, and how the last runs went."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from etl.db.reader import Reader, Row, Rows
from etl.read.scope import is_sample

_RUNS_SHOWN = 5


@dataclass(frozen=True)
class Status:
    database: str
    is_sample: bool
    seasons: list[Row]
    teams: list[Row]  # Of the current season, each with when it was last brought up to date.
    word_list: Row | None
    runs: Rows  # Newest first: the last few, and the last of each job.
    problems: list[Row]
    last_successes: dict[str, datetime]

    def problems_in(self, run: Row) -> list[Row]:
        return [problem for problem in self.problems if problem["run_id"] == run["id"]]

    def stale_teams(self, max_age: timedelta) -> list[str]:
        now = datetime.now(UTC)
        return [
            row["team"]
            for row in self.teams
            if row["refreshed_at"] is None or now - row["refreshed_at"] > max_age
        ]


def status(reader: Reader) -> Status:
    shown = f"""
        id in (select id from etl_runs order by id desc limit {_RUNS_SHOWN})
        or id in (select max(id) from etl_runs group by job)
    """
    word_lists = reader.rows(
        "select source, tiles_name as tiles, word_count, loaded_at from base_word_lists"
    )
    return Status(
        database=str(reader.location),
        is_sample=is_sample(reader),
        seasons=reader.rows("select * from seasons order by season"),
        teams=reader.rows("""
            select team, player_count, refreshed_at
            from base_team_scores join base_teams using (season, team)
            where season = (select current_season from base_state) and scoring = 'scrabble'
            order by team
        """),
        word_list=word_lists[0] if word_lists else None,
        runs=reader.select(f"select * from etl_runs where {shown} order by id desc"),
        problems=reader.rows(f"""
            select run_id, subject, message from etl_run_problems join etl_runs on id = run_id
            where {shown} order by run_id, subject, message
        """),
        last_successes=last_successes(reader),
    )


def last_successes(reader: Reader) -> dict[str, datetime]:
    """When each job's last wholly successful run started."""
    sql = "select job, max(started_at) as started_at from etl_runs where status = 'ok' group by job"
    return {row["job"]: row["started_at"] for row in reader.rows(sql)}
