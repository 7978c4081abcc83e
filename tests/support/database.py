"""A test's own view of a database, as any SQL client has it."""

from contextlib import contextmanager

import sqlalchemy as sa

from etl.db.location import locate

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
]
HISTORY = ["roster_moves", "team_score_history"]
PUBLIC = [*DATA, *HISTORY, "etl_runs", "etl_run_problems"]


class Database:
    def __init__(self, url):
        self.url = str(url)
        self.location = locate(self.url)
        self.is_sqlite = self.location.path is not None
        self.engine = self.location.engine()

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

    def dump(self, views=(*DATA, *HISTORY)):
        """The rows of each view, without their times. Tables are sorted; views keep their order."""
        dump = {}
        with self.engine.connect() as connection:
            tables = sa.inspect(connection).get_table_names()
            for view in views:
                result = connection.execute(sa.text(f"select * from {view}"))
                kept = [n for n, name in enumerate(result.keys()) if not name.endswith("_at")]
                rows = [tuple(row[n] for n in kept) for row in result]
                dump[view] = sorted(rows, key=lambda row: str(row[:3])) if view in tables else rows
        return dump

    def statuses(self):
        return self.column("select status from etl_runs order by id")

    def moves(self):
        return self.rows(
            "select move, player_id, from_team, to_team from roster_moves where scoring ="
            " 'scrabble'"
        )
