"""A step that cannot be undone keeps a copy, and a restore that restores nothing fails."""

import shutil
from pathlib import Path

import pytest

from etl import api
from tests.support import days, revisions
from tests.support.database import Database, beside
from tests.support.league import player
from tests.support.program import etl


@pytest.fixture
def three_days(league, sqlite):
    for day in range(3):
        league.sign("TOR", player(day + 1, "New Man"))
        days.run(day, archive="archive")


def test_an_earlier_copy_is_kept_under_a_number(three_days, sqlite):
    beside(sqlite, "before-forget.~9~").write_text("The numbers go on from the highest.")
    states = []
    for flags in (["--day", days.date_of(1)], ["--day", days.date_of(0)], ["--season", "2025"]):
        states.append(sqlite.dump(times=True))
        etl("forget", *flags, "--yes").ok()
    copies = [beside(sqlite, f"before-forget{number}") for number in (".~10~", ".~11~", "")]
    assert [Database(copy).dump(times=True) for copy in copies] == states


def test_a_draft_that_a_kill_left_goes_with_the_next_copy(three_days, sqlite):
    Path(".test.db.before-forget.tmp").write_text("half a copy")
    etl("forget", "--season", "2025", "--yes").ok()
    assert list(Path().glob(".*")) == []
    assert Database(beside(sqlite, "before-forget")).moves()


def test_the_copy_undoes_the_latest_forget_that_changed_something(three_days, sqlite):
    copy = beside(sqlite, "before-forget")
    for flags in (["--day", days.date_of(1)], ["--season", "2025"]):
        before = sqlite.dump(times=True)
        said = etl("forget", *flags, "--yes").ok().out
        assert str(copy) in said and "archive would bring" in said
        etl("forget", "--day", "2020-01-01", "--yes").ok()
        assert Database(copy).dump(times=True) == before != sqlite.dump(times=True)


def test_with_no_copy_nothing_is_forgotten(three_days, sqlite):
    before = sqlite.dump()
    beside(sqlite, "before-forget").mkdir()
    etl("forget", "--season", "2025", "--yes").refused(1, "before-forget")
    assert sqlite.dump() == before


def test_the_preview_on_postgres_points_to_pg_dump(nhl, pg):
    days.run(0)
    assert "pg_dump" in etl("forget", "--season", "2025").ok().out


@pytest.mark.parametrize("teams", ["", " , "])
def test_an_empty_list_of_teams_is_not_every_team(three_days, teams):
    etl("forget", "--day", days.date_of(1), "--teams", teams, "--yes").refused(2, "--teams")


def test_a_replay_that_comes_too_late_fails(three_days):
    late = ["--database-url", Path("late.db").absolute()]
    etl("run", *late).ok()
    result = etl("replay", "archive", *late)
    assert result.exit_code == 3 and "empty database" in result.err
    with pytest.raises(api.EtlError, match="empty database"):
        api.replay("archive", database_url="late.db").raise_for_status()
    assert etl("replay", "archive").ok().err == ""  # This database made them.


def test_a_late_replay_counts_the_days_that_an_empty_database_would_lack(three_days, nhl):
    for day in (2, 3, 4):
        days.run(day, database_url="late.db")
    nhl.fail("/v1/standings/now", 404, times=1)  # So this day's snapshot has no rosters.
    days.run(4.1, database_url="late.db", archive="archive")
    said = etl("replay", "archive", "--database-url", "late.db").err
    assert "lack 2 of the 3 loaded days" in said


@pytest.mark.parametrize("command", ["run", "backfill"])
def test_a_new_database_beside_an_old_archive_is_noticed_once(three_days, sqlite, command):
    sqlite.location.path.unlink()
    said = etl(command, "--quiet", "--archive", "archive").ok().err
    assert "warning" in said and "3 snapshots" in said and "replay" in said
    assert etl(command, "--quiet", "--archive", "archive").ok().err == ""


def test_a_snapshot_from_the_future_is_skipped_and_named(three_days):
    shutil.copy(min(Path("archive").iterdir()), "archive/2062-03-31.zip")
    result = etl("replay", "archive", *(replayed := Database("replayed.db")).flags)
    assert result.exit_code == 3 and "2062-03-31.zip" in result.err
    assert replayed.statuses() == ["ok"] * 3


def test_a_copy_has_the_mode_of_its_source(three_days, sqlite):
    for mode in (0o600, 0o664):
        sqlite.location.path.chmod(mode)
        etl("copy", "--to", f"{mode}.db").ok()
        assert Path(f"{mode}.db").stat().st_mode & 0o777 == mode


@pytest.mark.starts_empty
@pytest.mark.parametrize("revision", revisions.REVISIONS[-2:])
def test_a_copy_fails_where_rows_are_hidden_from_it(pg, revision):
    revisions.fill(pg, revision)
    role = f"reader_of_{pg.location.url.database}"
    pg.execute(
        f"create role {role} login password 'x' in role pg_read_all_data",
        "alter table base_moves enable row level security",
    )
    url = pg.location.url.set(username=role, password="x").render_as_string(False)
    refusal = etl("copy", "--database-url", url, "--to", "copy.db").refused(1, "row-level", role)
    assert "copy.db" not in refusal.errors[0]
    pg.execute("drop table etl_schema_version")  # Its made-up caches would not pass `check`.
