"""`etl.api.connect`."""

from pathlib import Path

import pytest
import sqlalchemy as sa

from etl import api
from etl.db.schema import VERSION_TABLE
from tests.support import revisions
from tests.support.database import Database
from tests.support.manual import block
from tests.support.program import etl

COUNT_RUNS = sa.text("select count(*) from etl_runs")
WRITES = ["delete from letter_values", "create table mine (n integer)", "drop view team_rankings"]


def assert_refuses_writes(connection):
    """Each is tried in a new transaction, which must be as read-only as the first."""
    for write in WRITES:
        with pytest.raises(sa.exc.DBAPIError, match=r"read-?only"):
            connection.execute(sa.text(write))
        connection.rollback()
        assert connection.scalar(sa.text("select count(*) from letter_values")) > 0
        connection.commit()


def test_the_manuals_example_with_pandas(nhl, db):
    etl("run").ok()
    exec(block("docs/python.md", "python", "read_sql"), names := {})
    totals = dict(db.rows("select team, total_score from team_rankings"))
    assert names["teams"]["total_score"].to_dict() == totals != {}
    leafs = db.rows("select full_name, score from player_rankings where team = 'TOR'")
    assert list(names["leafs"].itertuples(index=False, name=None)) == leafs != []


def test_a_write_fails(nhl, db):
    etl("run").ok()
    before = db.dump()
    with api.connect() as connection:
        assert_refuses_writes(connection)
    assert connection.closed and db.dump() == before


def test_it_sees_one_state_and_lets_the_job_run(nhl, db):
    etl("run").ok()
    with api.connect() as connection:
        etl("run").ok()
        assert connection.scalar(COUNT_RUNS) == 2
        connection.rollback()
        assert connection.scalar(COUNT_RUNS) == 4


def test_an_error_in_the_callers_sql_is_not_reworded(sqlite):
    etl("migrate").ok()
    with pytest.raises(sa.exc.DBAPIError, match="misspelt"), api.connect() as connection:
        connection.execute(sa.text("select misspelt from team_rankings"))


def test_a_missing_database_is_not_created():
    with pytest.raises(api.EtlError, match="no database"), api.connect(Path("missing.db")):
        pass
    assert list(Path().iterdir()) == []


@pytest.mark.starts_empty
def test_the_schema_comes_from_its_keyword_or_its_variable(nhl, pg, monkeypatch):
    api.run(schema="My Hockey").raise_for_status()
    monkeypatch.setenv("ETL_SCHEMA", "My Hockey")
    with api.connect(database_url=pg.url) as connection:
        assert connection.scalar(COUNT_RUNS) == 2
    with pytest.raises(api.EtlError, match=r"empty.*My Hockey"), api.connect(schema="missing"):
        pass
    assert "missing" not in sa.inspect(pg.engine).get_schema_names()


@pytest.mark.starts_empty
def test_an_older_format_is_read_as_todays_and_is_not_changed(nhl, db):
    current = Database("current.db")
    etl("run", *current.flags).ok()
    revisions.at_revision("0001", current, db)
    query = "select team, lineup_score from team_rankings"  # The first format has no line-up.
    with api.connect() as connection:
        assert connection.execute(sa.text(query)).all() == current.rows(query)
        assert_refuses_writes(connection)
    assert db.value(f"select version_num from {VERSION_TABLE}") == "0001"
