"""A test's own view of a database, as any SQL client has it."""

from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from etl.db.location import locate
from tests.support.program import wait_until

RANKINGS = [
    "team_rankings",
    "division_rankings",
    "conference_rankings",
    "player_rankings",
    "playoff_seeds",
    "country_rankings",
    "position_rankings",
]
DATA = [
    *RANKINGS,
    *(f"season_{view}" for view in RANKINGS),
    "seasons",
    "name_scores",
    "letter_values",
    "legal_words",
    "player_words",
    "all_time_rankings",
    "player_seasons",
    "player_careers",
    "franchise_players",
    "player_bios",
]
WITH_WORDS = ["legal_words", "player_words", "player_seasons", "player_careers"]
HISTORY = ["roster_moves", "team_score_history", "team_moves", "team_rank_history", "roster_stints"]
BY_SCORING = [
    *(f"season_{view}_by_scoring" for view in RANKINGS),
    *(f"{view}_by_scoring" for view in ("all_time_rankings", *HISTORY)),
]
PUBLIC = [
    *DATA,
    *HISTORY,
    *BY_SCORING,
    "etl_runs",
    "etl_run_problems",
    "etl_run_counts",
    "etl_gaps",
]


def is_time(column):
    return column.endswith(("_at", "_day")) or column in ("as_of", "birth_date")


def as_time(value):
    """The same value on both engines."""
    if value is None:
        return None
    time = datetime.fromisoformat(str(value))
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


class Database:
    def __init__(self, url, schema=None):
        self.url = str(url)
        self.location = locate(self.url, schema)
        self.is_sqlite = self.location.path is not None
        self.flags = ["--database-url", self.url, *(["--schema", schema] if schema else [])]
        address, arguments = self.location.url, {}
        if self.is_sqlite:
            address = address.set(database=str(self.location.path))
            arguments = {"isolation_level": None, "timeout": 10}
        elif schema:
            arguments = {"options": f'-csearch_path="{schema}"'.replace(" ", "\\ ")}
        self.engine = sa.create_engine(address, poolclass=sa.NullPool, connect_args=arguments)

    @contextmanager
    def snapshot(self):
        """A connection in a transaction that sees one state."""
        with self.engine.connect() as connection:
            begin = "begin" if self.is_sqlite else "set transaction isolation level repeatable read"
            connection.exec_driver_sql(begin)
            yield connection

    def execute(self, *statements):
        with self.engine.begin() as connection:
            for statement in statements:
                connection.execute(sa.text(statement))

    def rows(self, sql):
        with self.engine.connect() as connection:
            return [tuple(row) for row in connection.execute(sa.text(sql))]

    def column(self, sql):
        return [row[0] for row in self.rows(sql)]

    def value(self, sql):
        ((value,),) = self.rows(sql)
        return value

    def columns(self, view):
        with self.engine.connect() as connection:
            return list(connection.execute(sa.text(f"select * from {view} limit 0")).keys())

    def tables(self):
        return sorted(sa.inspect(self.engine).get_table_names())

    def dump(self, views=(*DATA, *HISTORY), times=False):
        """The rows of each view, by default without their times. Only tables are sorted."""
        dump = {}
        with self.engine.connect() as connection:
            tables = sa.inspect(connection).get_table_names()
            for view in views:
                result = connection.execute(sa.text(f"select * from {view}"))
                columns = zip(result.keys(), zip(*result, strict=True), strict=False)
                kept = (
                    map(as_time, values) if is_time(name) else values
                    for name, values in columns
                    if times or not is_time(name)
                )
                rows = list(zip(*kept, strict=True))
                dump[view] = sorted(rows, key=lambda row: str(row[:3])) if view in tables else rows
        return dump

    def statuses(self):
        return self.column("select status from etl_runs order by id")

    def wait_until_unlocked(self):
        """Postgres frees a lock a moment after its holder dies."""
        locks = (
            "select count(*) from pg_locks join pg_database d on d.oid = database"
            " where locktype = 'advisory' and datname = current_database()"
        )
        wait_until(lambda: self.is_sqlite or not self.value(locks))

    def rosters(self, season):
        """Each team's players, with their names by id."""
        rosters = {}
        for team, player_id, name in self.rows(
            f"select team, player_id, full_name from season_player_rankings where season = {season}"
        ):
            rosters.setdefault(team, {})[player_id] = name
        return rosters

    def gaps(self):
        return self.rows("select season, team, kind from etl_gaps")

    def moves(self):
        return self.rows("select move, player_id, from_team, to_team from roster_moves")


def beside(database, suffix):
    return Path(f"{database.location.path}.{suffix}")
