"""`forget`, `check` and `copy`."""

import random
import signal
from pathlib import Path

import pytest

from etl import api
from tests.support import days, revisions
from tests.support.database import DATA, HISTORY, PUBLIC, Database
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


@pytest.fixture
def wrong_day(nhl, league, db):
    """On the second of four days, TOR lists a stranger, and a real signing first shows."""
    days.run(0)
    league.sign("TOR", player(1, "Wrong Man"))
    league.sign("TOR", player(2, "Right Man"))
    days.run(1)
    league.release("TOR", 1)
    days.run(2)
    days.run(3)


@pytest.mark.slow
def test_forgetting_in_history_that_the_first_format_kept(wrong_day, league, db, new_database):
    old = revisions.in_format("0001", db, new_database())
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


FAULTS = {
    "name scores": "update name_scores set score = 99 where name = 'Al' and scoring = 'wordle'",
    "name scores (name_scores): 1 row": "insert into name_scores values ('wordle', 'Nobody', 1)",
    "team totals": "update base_team_totals set lineup_score = 1 where team = 'TOR'",
    "team totals (base_team_totals): 4 rows": "delete from base_team_totals where team = 'BOS'",
    "word scores": "update legal_words set score = 1 where word = 'QUICK'",
    "words in names": "update base_name_words set best_word = 'X' where first_name = 'Bo'",
    "moves (base_moves)": "delete from base_moves where player_id = 2",
    "team moves": "update base_team_moves set team = 'BOS'",
}


def test_check_finds_a_fault_in_each_derived_table(wrong_day, db):
    etl("run", "words").ok()
    before = db.dump(VIEWS, times=True)
    for title, fault in FAULTS.items():
        db.execute(fault)
        found = etl("check").refused(1, "--repair").out
        assert title in found.splitlines()[0] and found.count("differ") == 1
        assert title in etl("check", "--repair").ok().out  # So `check` alone had mended nothing.
    assert db.dump(VIEWS, times=True) == before


def test_a_short_word_list_is_named_and_spreads_no_damage(nhl, league, db):
    etl("run").ok()
    before = db.dump(["player_words", "legal_words"])
    db.execute("delete from legal_words where word like '%Q%'")
    for flags in ([], ["--repair"]):
        etl("check", *flags).refused(1, "5 of its 6 words", "run words --force")
        assert db.dump(["player_words"]).items() <= before.items()
    assert "1 added" in etl("run", "words", "--force").ok().out
    assert db.dump(["player_words", "legal_words"]) == before


def test_to_postgres_and_back(nhl, league, sqlite, postgres_server, tmp_path):
    etl("run").ok()
    league.trade(200, "TOR", "BOS")
    nhl.fail("/v1/roster/VAN", 404)
    league.sign("MIN", player(None, "No Id"))
    etl("run")
    etl("scoring", "add", "swedish").ok()
    sqlite.execute("create table mine (n integer)")
    nhl.heal()
    league.release("MIN", None)
    rows, file = sqlite.dump(PUBLIC, times=True), sqlite.location.path.read_bytes()
    assert all(rows[view] for view in PUBLIC if "playoff" not in view)

    there = Database(postgres_server.create_database(), "nhl")
    assert "mine" in etl("copy", "--to", there.url, "--to-schema", "nhl").ok().err
    back = Database(tmp_path / "back.db")
    etl("migrate", *back.flags).ok()
    assert etl("copy", "--to", back.url, *there.flags).ok().err == ""
    assert sqlite.location.path.read_bytes() == file

    league.trade(300, "MIN", "VAN")
    for database in (there, back):
        assert database.dump(PUBLIC, times=True) == rows
        etl("run", *database.flags).ok()
        assert database.moves() == [("moved", 200, "TOR", "BOS"), ("moved", 300, "MIN", "VAN")]
    etl("copy", "--to", back.url).refused(2, "already holds")
    etl("copy", "--to", sqlite.url).refused(2, "itself")


def test_a_copied_file_is_not_in_wal_mode_until_it_is_written_to(nhl, db):
    etl("run").ok()
    copy = Database("copy.db")
    etl("copy", "--to", copy.url).ok()
    etl("rankings", *copy.flags).ok()
    assert copy.value("pragma journal_mode") == "delete" and list(Path().glob("copy.db-*")) == []
    assert copy.dump() == db.dump()

    etl("run", *copy.flags).ok()
    etl("copy", "--to", copy.url).refused(2, "already holds")
    assert copy.value("pragma journal_mode") == "wal"


def test_a_copy_that_another_program_has_open_is_whole_and_says_its_mode(nhl, sqlite):
    etl("run").ok()
    copy = Database("copy.db")
    etl("migrate", *copy.flags).ok()
    with copy.engine.connect() as other:
        other.exec_driver_sql("select * from etl_runs").all()
        assert "still in WAL mode" in etl("copy", "--to", copy.url).ok().err
    assert copy.dump() == sqlite.dump()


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
