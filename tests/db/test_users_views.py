"""Users' own SQLite views, which a column added to one of ours made ambiguous."""

import sqlite3

import pytest

from tests.support.cases import cases
from tests.support.program import etl
from tests.support.revisions import create, fill

pytestmark = [pytest.mark.starts_empty, pytest.mark.writes_rows_itself]

JOINED = "team, total_score, refreshed_at from team_rankings join seasons using (season)"
NOTES = (
    "create table notes as select 'TOR' as team, 1 as player_id, 5 as last_score, 'x' as franchise"
)


def texts(db):
    return dict(db.rows("select name, sql from sqlite_master where name like 'm%'"))


def contents(db, view):
    return db.columns(view), db.rows(f"select * from {view}")


@pytest.mark.parametrize("last_upgrade", ["0001", "0003"])
@cases(
    "statements",
    {
        "a join": [f"create view mine as select {JOINED}"],
        "the scores": [
            "create view mine as select full_name, last_score"
            " from all_time_rankings join notes using (player_id) where scoring = 'wordle'"
        ],
        "a column of 1.1": [
            "create view mine as select franchise from Season_Team_Rankings join notes using (team)"
        ],
        "its own steps, names and comments": [
            f'CREATE VIEW /* as */ mine ("a as b", c, d) AS with t as (select {JOINED})'
            " select * from t order by team -- the end"
        ],
        "a qualified name": [f"create view mine as select {JOINED.replace('from ', 'from main.')}"],
        "a bracketed name, and the same as text": [
            "create view mine as select 'main.team_rankings', "
            + JOINED.replace("team_rankings", "[main].[team_rankings]")
        ],
        "through a view of all the columns": [
            "create view my_teams as select * from team_rankings",
            "create view mine as select refreshed_at from my_teams join seasons using (season)",
        ],
    },
)
def test_a_view_gets_its_old_meaning_back(sqlite, statements, last_upgrade):
    fill(sqlite, "0001")
    sqlite.execute(
        NOTES, *statements, "create trigger my_rule instead of delete on mine begin select 1; end"
    )
    before, written = contents(sqlite, "mine"), texts(sqlite)
    create(sqlite, last_upgrade)

    assert "Mended your view mine" in etl("migrate").ok().err

    assert contents(sqlite, "mine") == before and before[1]
    assert {name for name in written if texts(sqlite)[name] != written[name]} == {"mine"}


def test_a_mended_view_opens_in_an_attached_file(sqlite):
    fill(sqlite, "0002")
    sqlite.execute(f"create view mine as select {JOINED}, (select 1) where lineup_rank = 1")
    before = sqlite.rows("select * from mine")
    etl("migrate").ok()
    other = sqlite3.connect(":memory:")
    other.execute("attach ? as nhl", [str(sqlite.location.path)])
    assert other.execute("select * from nhl.mine").fetchall() == before


def test_every_other_view_stays_as_written(sqlite):
    fill(sqlite, "0001")
    sqlite.execute(
        "create view my_first as select * from mine join team_rankings using (team)",
        f"create view mine as select {JOINED}",
        "create view my_sound as select team from team_rankings",
        "create view my_broken as select * from team_rankings join gone using (team)",
        "create view my_vague as select season from team_rankings, seasons",
    )
    written = texts(sqlite)
    assert etl("migrate").ok().err.count("Mended") == 1
    assert {name for name in written if texts(sqlite)[name] != written[name]} == {"mine"}
    assert sqlite.rows("select * from my_first")


def test_a_view_of_a_mended_view_is_mended_too(sqlite):
    fill(sqlite, "0001")
    sqlite.execute(
        NOTES,
        "create view my_teams as select team_rankings.*, refreshed_at as loaded"
        " from team_rankings join seasons using (season)",
        "create view mine as select franchise from my_teams join notes using (team)",
    )
    etl("migrate").ok()
    assert sqlite.rows("select * from mine") == [("x",)]


def test_a_reader_of_an_older_file_does_not_claim_to_have_mended_it(sqlite):
    fill(sqlite, "0003")
    sqlite.execute(f"create view mine as select {JOINED}")
    assert "Mended" not in etl("rankings").ok().err
