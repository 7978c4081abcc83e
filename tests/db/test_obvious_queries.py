"""The first query that comes to mind gives the right answer."""

import sqlite3

import pytest

from tests.support import days
from tests.support.cases import on_both_engines
from tests.support.database import BY_SCORING, PUBLIC, Database
from tests.support.league import SEASON, player
from tests.support.program import etl, rows


@on_both_engines
def test_a_plain_name_means_scrabble(demo):
    for view in BY_SCORING:
        plain = view.removesuffix("_by_scoring")
        assert demo.columns(plain) == demo.columns(view)
        assert demo.value(f"select count(distinct scoring) from {view}") == 4
        scrabble = demo.rows(f"select * from {view} where scoring = 'scrabble'")
        is_same = demo.rows(f"select * from {plain}") == scrabble
        assert is_same, plain


def test_every_column_has_a_type_on_sqlite(demo):
    """A table made from a view takes its columns' types from it, or has none for them."""
    file, untyped = sqlite3.connect(demo.location.path), []
    for view in PUBLIC:
        file.execute(f"create temp table copy as select * from {view} limit 0")
        columns = file.execute("select name, type from pragma_table_info('copy')").fetchall()
        untyped += [f"{view}.{name}" for name, kind in columns if not kind]
        file.execute("drop table copy")
    assert untyped == []


@pytest.fixture
def sent_down(league, db):
    """Player 7 plays for Boston in 2024-25. In 2025-26 he and 8 are listed only for a while."""
    league.add_season(20242025).rosters["BOS"].append(player(7, "Al Old", "D"))
    days.backfill(0)
    league.sign("TOR", player(7, "Al Quick"))
    league.sign("TOR", player(8, "Zed Wall", country="FIN"))
    days.run(1)
    league.release("TOR", 7)
    league.sign("MIN", player(7, "Alan Quick"))
    days.run(2)
    league.release("MIN", 7)
    league.release("TOR", 8)
    days.run(3)


def test_a_player_once_listed_is_never_lost(sent_down, nhl, db):
    columns = "full_name, position_code, first_season, last_season, season_count, best_word"
    careers = f"select {columns} from player_careers where player_id < 9 order by player_id"
    assert db.rows(careers) == [
        ("Alan Quick", "D", 20242025, SEASON, 2, "QUICK"),
        ("Zed Wall", None, SEASON, SEASON, 1, "WALL"),
    ]
    for view in ("all_time_rankings", "player_words"):
        names = db.column(f"select full_name from {view} where player_id < 9")
        assert sorted(names) == ["Alan Quick", "Zed Wall"]
    assert db.column("select season from player_seasons where player_id < 9") == [20242025]

    nhl.words += b"laze\n"
    etl("run", "words").ok()
    assert db.rows(careers)[1][-1] == "LAZE"
    db.execute("delete from base_name_words where first_name = 'Zed'")
    assert "Zed Wall: is missing" in etl("check", "--repair").ok().out


def test_a_franchise_has_everyone_whom_it_ever_listed(sent_down, db):
    columns = "franchise, franchise_rank, full_name, first_season, last_season, score"
    assert db.rows(f"select {columns} from franchise_players where player_id < 9") == [
        ("BOS", 2, "Alan Quick", 20242025, 20242025, 24),
        ("MIN", 2, "Alan Quick", SEASON, SEASON, 24),
        ("TOR", 2, "Alan Quick", SEASON, SEASON, 24),
        ("TOR", 3, "Zed Wall", SEASON, SEASON, 20),
    ]
    found = rows("rankings", "all-time", "--teams", "TOR", "--scoring", "wordle")
    assert {row["player_id"] for row in found} == set(
        db.column("select player_id from franchise_players where franchise = 'TOR'")
    )
    assert [row["player_id"] for row in rows("rankings", "all-time", "--countries", "FIN")] == [8]


def test_forgetting_his_only_day_removes_a_player(league, sqlite):
    days.run(0)
    league.sign("TOR", player(8, "Wrong Man"))
    days.run(1)
    league.release("TOR", 8)
    days.run(2)
    etl("forget", "--day", days.date_of(1), "--yes").ok()
    for view in ("player_careers", "all_time_rankings", "player_words", "franchise_players"):
        assert sqlite.rows(f"select * from {view} where player_id = 8") == []


def test_a_player_who_was_listed_and_never_played_is_found(league, sqlite):
    league.now.played = {team: list(roster) for team, roster in league.now.rosters.items()}
    league.sign("TOR", player(8, "Never Played"))
    days.run(0)
    league.today = days.date_of(100)
    days.run(100).raise_for_status()
    card = " ".join(etl("player", "never").ok().out.split())
    assert "no longer listed" in card and "TOR 2025-26" in card


def test_the_rank_history_has_a_day_on_which_nothing_changed(league, db):
    for day in (0, 1, 3):
        days.run(day)
    loaded = db.column("select as_of from team_rank_history where team = 'TOR'")
    assert list(map(str, loaded)) == [days.date_of(day) for day in (0, 1, 3)]


@pytest.mark.parametrize(
    ("since", "change"),
    [("2026-04-11", 30), ("2026-04-12", 20), ("2026-04-10", 35), ("2026-01-01", 35), ("1d", 20)],
)
def test_since_a_date_counts_that_day(league, sqlite, since, change):
    days.run(0)
    for day, name in ((0.1, "Ab A"), (1, "Ax A"), (2, "Az Ax")):
        league.sign("TOR", player(int(day) + 1, name))
        days.run(day)
    (toronto,) = rows("rankings", "--since", since, "--as-of", "2026-04-12", "--teams", "TOR")
    assert toronto["score_change"] == change


@pytest.mark.slow
def test_the_recorded_days_in_first_place_and_the_deadline(recorded_days):
    firsts = "select team, count(*) from team_rank_history where league_rank = 1 group by team"
    days_first = dict(recorded_days.rows(firsts))
    assert days_first == {"CGY": 39, "FLA": 15, "CAR": 6, "BOS": 2, "BUF": 2, "NYI": 1}
    (toronto,) = rows("rankings", "--since", "2026-03-07", "--teams", "TOR")
    assert toronto["score_change"] == 32
    assert "Net for TOR: +32" in etl("moves", "--since", "2026-03-07", "--teams", "TOR").out


@pytest.mark.slow
def test_the_recorded_days_and_then_may_lose_nobody(shared, recorded_days):
    both = Database("both.db")
    etl("copy", "--to", both.url).ok()
    etl("backfill", "--nhl-source", shared / "nhl-2026-05", *both.flags)  # It has no word list.
    assert both.value("select count(*) from player_careers") == 4512
    moved = set(both.column("select player_id from roster_moves"))
    assert moved <= set(both.column("select player_id from player_careers"))
    leafs = "select full_name, score from franchise_players where franchise = 'TOR'"
    assert both.rows(f"{leafs} and franchise_rank = 2") == [("Michael Pezzetta", 42)]
