"""Other clients and versions of SQLite."""

import os
import sqlite3
from pathlib import Path

import duckdb

from etl.db import sqlite as engine
from etl.db import views
from etl.db.models import Base
from etl.db.reader import read_only_connection
from tests.support.database import PUBLIC
from tests.support.league import player
from tests.support.program import etl

NOT_IN_THE_DEMO = {"nhl_points", "birth_date", "sweater_number"}
DUCKDB_TYPES = {"BOOLEAN": "boolean", "INTEGER": "bigint", "BIGINT": "bigint", "DATE": "date"}


def test_duckdb_gets_the_same_rows_from_the_views(demo):
    """It runs an attached file's views itself, as here."""
    file, duck = sqlite3.connect(demo.location.path), duckdb.connect()
    for name, table in Base.metadata.tables.items():
        columns = ", ".join(f'"{c.name}" {DUCKDB_TYPES.get(str(c.type), "text")}' for c in table.c)
        duck.execute(f"create table {name} ({columns})")
        rows = file.execute(f"select * from {name}").fetchall()
        if rows:
            Path("rows.tsv").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
            duck.execute(f"copy {name} from 'rows.tsv' (sep '\t', nullstr 'None', header false)")
    for name in views.FIRST_REVISIONS:
        duck.execute(
            file.execute("select sql from sqlite_master where name = ?", [name]).fetchone()[0]
        )
    for name in views.FIRST_REVISIONS:
        if not name.startswith("base_"):
            query = f"select * from {name}"
            is_same = duck.execute(query).fetchall() == file.execute(query).fetchall()
            assert is_same, name


def test_a_filter_that_is_passed_as_text_finds_its_rows(demo):
    """Datasette and other tools pass every filter as text."""
    file, untyped = sqlite3.connect(demo.location.path), []
    for view in set(PUBLIC) - {"etl_gaps", "etl_run_problems"}:  # These have only stored numbers.
        file.execute(f"create temp table stored as select * from {view}")
        for column in set(demo.columns(view)) - NOT_IN_THE_DEMO:
            some_value = f"select {column}, count(*) from stored group by 1 order by 1 desc limit 1"
            value, count = file.execute(some_value).fetchone()
            found = file.execute(f"select count(*) from {view} where {column} = ?", [str(value)])
            if value is None or found.fetchone() != (count,):
                untyped.append(f"{view}.{column}")
        file.execute("drop table stored")
    assert sorted(untyped) == []


def test_commands_give_the_same_where_filters_do_not_reach_into_views(demo, monkeypatch):
    commands = [
        "rankings",
        "rankings words",
        "player cox",
        "team tor",
        "rankings --as-of 2026-01-01",
    ]
    expected = [etl(*command.split()).ok().out for command in commands]
    monkeypatch.setattr(engine, "FILTERS_REACH_INTO_VIEWS", False)
    assert [etl(*command.split()).ok().out for command in commands] == expected


def test_an_older_sqlite_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    etl("migrate", "--database-url", "a.db").refused(1, "3.34.1", "3.35")
    assert not Path("a.db").exists()


def test_a_reader_with_no_right_to_write_sees_one_state(nhl, league, sqlite, monkeypatch):
    etl("run").ok()
    league.sign("TOR", player(8, "New Man"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)
        with read_only_connection(sqlite.location) as reader:
            assert reader.exec_driver_sql("select count(*) from etl_runs").scalar() == 2
            etl("run").ok()
            assert reader.exec_driver_sql("select count(*) from player_rankings").scalar() == 16
