"""What is loaded, and how the last runs went."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import sqlalchemy as sa

from etl.core.records import Row
from etl.db.models import EtlRun, RunProblem, Season, State, Team, TeamTotal, WordList
from etl.db.reader import Reader, Rows
from etl.read.scope import is_sample
from etl.rules.standings import CLOCK_SLACK
from etl.scoring.tile_sets import DEFAULT_SYSTEM

_RUNS_SHOWN = 5


@dataclass(frozen=True)
class DatabaseStatus:
    now: datetime
    database: str
    is_sample: bool
    seasons: list[Row]
    standings_date: date | None  # Of the current season.
    teams: list[Row]  # Of the current season, each with when it was last brought up to date.
    gaps: list[Row]
    word_list: Row | None
    runs: Rows  # Newest first: the last few, and the last of each job.
    problems: list[Row]
    last_successes: dict[str, datetime]

    def problems_in(self, run: Row) -> list[Row]:
        return [problem for problem in self.problems if problem["run_id"] == run["id"]]

    def last_problem_of(self, teams: list[str]) -> str | None:
        """What the latest load of rosters said of these teams, or else of anything."""
        run = next((run for run in self.runs.rows if run["job"] != "words"), None)
        problems = self.problems_in(run) if run else []
        theirs = [row for row in problems if row["subject"].partition(" ")[0] in teams]
        if not problems:
            return None
        problem = theirs[0] if theirs else problems[0]
        return f"The last run said: {problem['subject']}: {problem['message']}"

    def stale_teams(self, max_age: timedelta) -> list[str]:
        """Those not refreshed within the age. A time far in the future is stale too."""

        def is_fresh(time: datetime | None) -> bool:
            return time is not None and -CLOCK_SLACK <= self.now - time <= max_age

        return [row["team"] for row in self.teams if not is_fresh(row["refreshed_at"])]


def status(reader: Reader, now: datetime) -> DatabaseStatus:
    current = sa.select(State.current_season).scalar_subquery()
    newest = sa.select(EtlRun.id).order_by(EtlRun.id.desc()).limit(_RUNS_SHOWN)
    last_of_each = sa.select(sa.func.max(EtlRun.id)).group_by(EtlRun.job)
    shown = {*reader.connection.scalars(newest), *reader.connection.scalars(last_of_each)}
    problems = sa.select(RunProblem).where(RunProblem.run_id.in_(shown))
    return DatabaseStatus(
        now=now,
        database=str(reader.location),
        is_sample=is_sample(reader),
        seasons=reader.where("seasons").rows,
        standings_date=reader.connection.scalar(
            sa.select(Season.standings_date).where(Season.season == current)
        ),
        teams=_teams(reader, current),
        gaps=reader.where("etl_gaps").rows,
        word_list=_word_list(reader),
        runs=reader.select(
            sa.select(EtlRun).where(EtlRun.id.in_(shown)).order_by(EtlRun.id.desc())
        ),
        problems=reader.rows(problems.order_by(*RunProblem.__table__.c)),
        last_successes=last_successes(reader.connection),
    )


def last_successes(connection: sa.Connection) -> dict[str, datetime]:
    """When each job's last wholly successful run started."""
    query = sa.select(EtlRun.job, sa.func.max(EtlRun.started_at)).where(EtlRun.status == "ok")
    return dict(connection.execute(query.group_by(EtlRun.job)).all())


def _teams(reader: Reader, season: sa.ScalarSelect[int | None]) -> list[Row]:
    its_total = sa.and_(
        TeamTotal.season == Team.season,
        TeamTotal.team == Team.team,
        TeamTotal.scoring == DEFAULT_SYSTEM,
    )
    count = sa.func.coalesce(TeamTotal.player_count, 0).label("player_count")
    return reader.rows(
        sa.select(Team.team, count, Team.refreshed_at)
        .outerjoin(TeamTotal, its_total)
        .where(Team.season == season, Team.retired_at.is_(None))
        .order_by(Team.team)
    )


def _word_list(reader: Reader) -> Row | None:
    tiles = WordList.tiles_name.label("tiles")
    options = (WordList.words_encoding, WordList.words_column, WordList.words_pattern)
    query = sa.select(WordList.source, tiles, WordList.word_count, WordList.loaded_at, *options)
    rows = reader.rows(query)
    return rows[0] if rows else None
