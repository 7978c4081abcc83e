"""`forget`, and the copy of the database that it keeps."""

import random
import signal
from pathlib import Path

import pytest

from etl import api
from tests.support import days, revisions
from tests.support.database import DATA, HISTORY, Database, beside
from tests.support.league import SEASON, TEAMS, League, player
from tests.support.program import etl, signalled

VIEWS = [*DATA, *HISTORY]


def random_days(rng, count):
    """Yields each day's name, with the league as it then is and the teams whose replies fail."""
    league, ids = League(), iter(range(1, 99))
    for day in sorted(rng.sample(range(10, 30), count)):
        for _ in range(rng.randrange(4)):
            team, other = rng.sample(list(TEAMS), 2)
            signed = [record for record in league.now.rosters[team] if record["id"] < 100]
            name = f"{rng.choice(['Jo', 'Zak'])} {rng.choice(['Fox', 'Lee', 'Quay'])}"
            event = rng.choice(["sign", "trade", "rename", "release"]) if signed else "sign"
            record = league.release(team, signed[0]["id"]) if event != "sign" else None
            if event == "trade":
                league.sign(other, record)
            elif event != "release":
                league.sign(team, player(record["id"] if record else next(ids), name))
        yield f"2026-04-{day}", league, rng.sample(list(TEAMS), rng.choice([0, 0, 1]))
    yield "2026-04-30", league, []


@pytest.mark.parametrize("seed", [0, 2])
def test_forgetting_a_day_equals_a_replay_without_it(db, tmp_path, seed):
    rng = random.Random(seed)
    forgotten, teams = seed, rng.choice([list(TEAMS), rng.sample(list(TEAMS), 2)])
    for number, (day, league, down) in enumerate(random_days(rng, 6)):
        league.write(Path("all", f"{day}T1000"), without=down)
        league.write(Path("fewer", f"{day}T1000"), without=down + teams * (number == forgotten))
        if number == forgotten:
            flags = ["--day", day] + (["--teams", ",".join(teams)] if teams != list(TEAMS) else [])
    api.replay("all")
    api.replay("fewer", database_url=(expected := Database(tmp_path / "expected.db")).url)
    before = db.dump(VIEWS, times=True)
    assert "--yes" in etl("forget", *flags).ok().out and db.dump(VIEWS, times=True) == before
    etl("forget", *flags, "--yes").ok()
    assert db.dump(VIEWS, times=True) == expected.dump(VIEWS, times=True)


@pytest.mark.slow
def test_forgetting_in_history_that_the_first_format_kept(wrong_day, league, db, new_database):
    old = revisions.at_revision("0001", db, new_database())
    etl("forget", "--day", "2026-04-13", "--yes", *old.flags).refused(
        2, "latest day", "`run` first"
    )
    for day, seen in ((11, 12), (12, 13)):
        etl("forget", "--day", f"2026-04-{day}", "--teams", "tor", "--yes", *old.flags).ok()
        assert old.moves() == [("joined", 2, None, "TOR")]
        assert old.dump(["roster_moves"], times=True)["roster_moves"][0][0].day == seen
    etl("check", *old.flags).ok()


def test_what_forget_refuses(wrong_day, db):
    before = db.dump()
    etl("forget", "--day", "2026-04-13", "--yes").refused(2, "BOS, MIN, TOR, VAN", "`run` first")
    etl("forget", "--season", "2010", "--yes").refused(2, "not stored")
    for flags in (
        [],
        ["--season", "2025", "--day", "2026-04-11"],
        ["--season", "2025", "--teams", "TOR"],
    ):
        etl("forget", *flags, "--yes").refused(2, "either")
    assert "nothing to forget" in etl("forget", "--day", "2026-01-01", "--yes").ok().out
    assert db.dump() == before


def test_forgetting_a_season_that_was_announced_by_mistake(nhl, league, db):
    etl("run").ok()
    before = db.dump()
    league.start_season(20262027, rosters={team: days.squad(9 + n) for n, team in enumerate(TEAMS)})
    etl("run").ok()
    league.current, league.today = SEASON, "2026-04-10"
    etl("run", "rosters").refused(1, "older")
    assert "4 teams, 92 roster entries" in etl("forget", "--season", "2026").ok().out
    etl("forget", "--season", "2026", "--yes").ok()
    etl("run").ok()
    assert db.dump() == before


def test_a_birth_country_from_a_forgotten_season_can_be_corrected(league, sqlite):
    league.add_season(20102011).rosters["TOR"].append(player(1, "Al Born", country="SWE"))
    league.sign("TOR", player(1, "Al Born", country="FIN"))
    etl("backfill").ok()
    etl("forget", "--season", "2025", "--yes").ok()
    etl("backfill", "--seasons", "2010", "--refresh").ok()
    assert sqlite.value("select birth_country from player_rankings where player_id = 1") == "SWE"


@pytest.mark.slow
def test_a_kill_loses_nothing(wrong_day, db, new_database):
    before, target = db.dump(VIEWS), new_database()
    for word, command in (
        ("delete from base_moves", ["forget", "--day", "2026-04-11", "--yes"]),
        ("delete from base_teams", ["forget", "--season", "2025", "--yes"]),
        ("into base_moves", ["copy", "--to", target.url]),
    ):
        assert signalled(signal.SIGKILL, word, 1, *command).exit_code == -9
        db.wait_until_unlocked()
        assert db.dump(VIEWS) == before
    assert target.tables() == []
    target.wait_until_unlocked()
    etl("copy", "--to", target.url).ok()


def test_forgetting_the_current_season_makes_the_one_before_current(nhl, league, sqlite):
    days.run(0)
    league.start_season(SEASON + 10001)
    days.run(365)
    assert "Forgot" in etl("forget", "--season", "2026", "--yes").ok().out
    assert sqlite.rows("select season, is_current from seasons") == [(SEASON, True)]


def test_a_day_is_forgotten_only_for_the_teams_that_are_named(nhl, league, sqlite):
    days.run(0)
    for team, player_id in (("TOR", 8), ("BOS", 9)):
        league.sign(team, player(player_id, "New Man"))
    days.run(1)
    for team, player_id in (("TOR", 8), ("BOS", 9)):
        league.release(team, player_id)
    days.run(2)
    etl("forget", "--day", days.date_of(1), "--teams", "tor", "--yes").ok()
    assert [move[:2] for move in sqlite.moves()] == [("joined", 9), ("left", 9)]


def test_forgetting_his_only_day_removes_a_player(league, sqlite):
    days.run(0)
    league.sign("TOR", player(8, "Wrong Man"))
    days.run(1)
    league.release("TOR", 8)
    days.run(2)
    etl("forget", "--day", days.date_of(1), "--yes").ok()
    for view in ("player_careers", "all_time_rankings", "player_words", "franchise_players"):
        assert sqlite.rows(f"select * from {view} where player_id = 8") == []


def test_an_earlier_copy_is_kept_under_a_number(archived_days, sqlite):
    beside(sqlite, "before-forget.~9~").write_text("The numbers go on from the highest.")
    states = []
    for flags in (["--day", days.date_of(1)], ["--day", days.date_of(0)], ["--season", "2025"]):
        states.append(sqlite.dump(times=True))
        etl("forget", *flags, "--yes").ok()
    copies = [beside(sqlite, f"before-forget{number}") for number in (".~10~", ".~11~", "")]
    assert [Database(copy).dump(times=True) for copy in copies] == states


def test_a_draft_that_a_kill_left_goes_with_the_next_copy(archived_days, sqlite):
    Path(".test.db.before-forget.tmp").write_text("half a copy")
    etl("forget", "--season", "2025", "--yes").ok()
    assert list(Path().glob(".*")) == []
    assert Database(beside(sqlite, "before-forget")).moves()


def test_the_copy_undoes_the_latest_forget_that_changed_something(archived_days, sqlite):
    copy = beside(sqlite, "before-forget")
    for flags in (["--day", days.date_of(1)], ["--season", "2025"]):
        before = sqlite.dump(times=True)
        said = etl("forget", *flags, "--yes").ok().out
        assert str(copy) in said and "archive would bring" in said
        etl("forget", "--day", "2020-01-01", "--yes").ok()
        assert Database(copy).dump(times=True) == before != sqlite.dump(times=True)


def test_with_no_copy_nothing_is_forgotten(archived_days, sqlite):
    before = sqlite.dump()
    beside(sqlite, "before-forget").mkdir()
    etl("forget", "--season", "2025", "--yes").refused(1, "before-forget")
    assert sqlite.dump() == before


def test_the_preview_on_postgres_points_to_pg_dump(nhl, pg):
    days.run(0)
    assert "pg_dump" in etl("forget", "--season", "2025").ok().out


@pytest.mark.parametrize("teams", ["", " , "])
def test_an_empty_list_of_teams_is_not_every_team(archived_days, teams):
    etl("forget", "--day", days.date_of(1), "--teams", teams, "--yes").refused(2, "--teams")
