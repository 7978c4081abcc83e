"""A database in an older format is read without being changed, and 0005 mends what it kept."""

import pytest

from tests.support import days
from tests.support.database import DATA, HISTORY, RANKINGS, Database
from tests.support.league import player
from tests.support.program import etl
from tests.support.revisions import OLDER_REVISIONS, at_revision, fill

pytestmark = pytest.mark.starts_empty

READERS = ["rankings", "rankings --since 1d --as-of 2026-04-13", "player al", "moves", "team tor"]


@pytest.fixture
def current(league):
    """Four days in today's format, of which only the second and third change anything."""
    database = Database("current.db")
    etl("run", "words", *database.flags).ok()
    for day in range(4):
        if day in (1, 2):
            league.sign("TOR", player(day, "New Man"))
        days.run(day, database_url=database.url).raise_for_status()
    return database


@pytest.mark.slow
@pytest.mark.parametrize("revision", OLDER_REVISIONS)
def test_reading_a_dry_run_and_a_copy_leave_it_alone(current, league, db, revision):
    at_revision(revision, current, db)
    before = db.location.path.read_bytes() if db.is_sqlite else db.dump(db.tables())

    assert etl("report", "-o", "-").ok().out == etl("report", "-o", "-", *current.flags).out
    league.sign("BOS", player(3, "Next Man"))
    preview = etl("run", "--dry-run").ok()
    assert "Next Man joined BOS" in preview.out and "Upgraded" not in preview.err
    etl("copy", "--to", "copy.db").ok()

    views = {*DATA, *HISTORY} - {"player_bios"}  # An older format has no birth dates.
    assert Database("copy.db").dump(views, times=True) == current.dump(views, times=True)
    assert (db.location.path.read_bytes() if db.is_sqlite else db.dump(db.tables())) == before


def test_every_reader_answers_as_it_would_after_an_upgrade(current, sqlite):
    at_revision("0001", current, sqlite)
    for command in (*READERS, "rack ale", "report -o -", "scoring list"):
        result = etl(*command.split()).ok()
        assert result.out == etl(*command.split(), *current.flags).out, command
        assert "Upgraded" not in result.err
    assert "4 teams, 18 roster entries" in etl("status").ok().out


def test_check_does_not_vouch_for_caches_that_it_cannot_see(current, db):
    at_revision("0005", current, db)
    db.execute("update base_team_totals set total_score = total_score + 500")
    assert etl("check").refused(1, "0005", "migrate").out == ""
    etl("migrate").ok()
    etl("check").ok()
    assert db.dump(RANKINGS) == current.dump(RANKINGS)


def test_the_load_times_that_the_first_format_lacks_are_stored(current, db):
    at_revision("0001", current, db)
    etl("migrate").ok()
    loads = ["base_roster_loads"]
    assert db.dump(loads, times=True) == current.dump(loads, times=True)
    assert db.value("select count(*) from base_roster_loads") == 4 * 4


def test_secrets_that_the_first_format_let_through_are_masked(db):
    fill(db, "0001")
    url = "https://example.invalid/words.txt"
    db.execute(
        f"insert into etl_run_problems values (1, 'words', '{url}#hunter2: HTTP 404.')",
        f"insert into etl_run_problems values (1, 'words', '{url}#hunter3: HTTP 404.')",
        "insert into etl_run_problems values (1, 'words', 'http://a.invalid/hunter5: HTTP 404.')",
        f"update base_word_lists set source = '{url}?dl=1;key=hunter4'",
    )
    etl("migrate").ok()
    assert "hunter" not in str(db.dump(db.tables()))
    assert db.value("select count(*) from etl_run_problems") == 3
