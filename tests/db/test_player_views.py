"""The views of players' seasons and careers. They agree with each other, and lose nobody."""

import pytest

from tests.support import days, revisions
from tests.support.cases import on_both_engines
from tests.support.database import Database
from tests.support.league import SEASON, player
from tests.support.manual import block
from tests.support.program import etl, rows


@on_both_engines
def test_seasons_and_careers_agree_with_the_narrow_views(demo):
    shared = "season, team, division, conference, player_id, full_name, birth_country, score"
    assert sorted(demo.rows(f"select {shared} from player_seasons")) == sorted(
        demo.rows(f"select {shared} from season_player_rankings")
    )
    ranked = "league_rank, player_id, full_name, first_season, last_season, last_score, score"
    assert demo.rows(f"select {ranked} from player_careers") == demo.rows(
        f"select {ranked} from all_time_rankings"
    )
    words = ", ".join(demo.columns("player_words"))
    assert sorted(demo.rows(f"select {words} from player_careers")) == sorted(
        demo.rows("select * from player_words")
    )


def test_a_season_goes_by_its_own_name_and_a_career_by_the_latest(nhl, league, db):
    past = league.add_season(20242025)
    past.rosters["TOR"].append(player(77, ("Al", "Stone")))
    past.rosters["BOS"].append(player(77, ("Al", "Stone")))
    league.sign("TOR", player(77, ("J.-P.", "Weiß")))
    etl("backfill").ok()
    seasons = "select label, team, full_name, score, bag_score from player_seasons"
    assert db.rows(f"{seasons} where player_id = 77") == [
        ("2024-25", "BOS", "Al Stone", 7, 7),
        ("2024-25", "TOR", "Al Stone", 7, 7),
        ("2025-26", "TOR", "J.-P. Weiß", 17, 19),
    ]
    career = "select full_name, season_count, first_length, last_length from player_careers"
    assert db.rows(f"{career} where player_id = 77") == [("J.-P. Weiß", 2, 2, 5)]


def test_a_career_follows_its_seasons_in_any_order_and_when_one_is_forgotten(nhl, league, db):
    seasons = {20202021: ("Al One", "D"), 20212022: ("Al Two", "G"), 20222023: ("Al Six", "")}
    for season, (name, position) in seasons.items():
        league.add_season(season).rosters["TOR"].append(player(7, name, position))
    career = "select full_name, position_code, first_season, last_season, season_count"
    spell = "select first_season, last_season from franchise_players where player_id = 7"

    steps = [
        ("backfill --seasons 2020", ("Al One", "D", 20202021, 20202021, 1)),
        ("backfill --seasons 2022", ("Al Six", "D", 20202021, 20222023, 2)),
        ("backfill --seasons 2021", ("Al Six", "G", 20202021, 20222023, 3)),
        ("forget --yes --season 2022", ("Al Two", "G", 20202021, 20212022, 2)),
        ("forget --yes --season 2020", ("Al Two", "G", 20212022, 20212022, 1)),
    ]
    for command, expected in steps:
        etl(*command.split()).ok()
        assert db.rows(f"{career} from player_careers where player_id = 7") == [expected]
        assert db.rows(spell) == [expected[2:4]]


def test_the_recorded_seasons(real):
    assert real.value("select count(*) from player_seasons") == 26_719
    on_a_roster = "from player_careers where player_id in (select player_id from player_seasons)"
    assert real.value(f"select count(*) {on_a_roster}") == 4_472
    legal = f"{on_a_roster} and last_is_word"
    assert real.value(f"select count(*) {legal}") == 697
    assert real.value(f"select count(*) {legal} and last_length = 7") == 96
    assert real.rows(
        f"select last_name, last_score {legal} and last_length = 7 order by 2 desc limit 1"
    ) == [("Jackman", 22)]
    this_season = "from player_seasons where season = 20252026"
    assert real.value(f"select count(*) {this_season} and last_is_word") == 119
    assert real.column("select distinct franchise from player_seasons where team = 'ATL'") == [
        "WPG"
    ]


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


def test_the_best_last_names_and_team_season_ever(real):
    best = "select last_name, last_score from all_time_rankings"
    assert real.rows(f"{best} order by 2 desc limit 2") == [
        ("Zolnierczyk", 38),
        ("Dziurzynski", 37),
    ]
    assert real.rows(block("docs/sql.md", "sql", "total_score is not null"))[0][2] == real.value(
        "select max(total_score) from season_team_rankings"
    )


def test_each_part_of_a_bio_is_from_the_newest_season_that_gives_it(nhl, league, db):
    def his(born, number):
        return player(7, "Al Old", country=None) | {"birthDate": born, "sweaterNumber": number}

    def bio():
        query = "select birth_date, birth_country, sweater_number from player_bios"
        ((born, *rest),) = db.rows(f"{query} where player_id = 7")
        return str(born), *rest

    league.add_season(20222023).rosters["BOS"].append(his("1990-01-01", 5))
    last_season = league.add_season(20242025)  # Its players come from club stats, with no bios.
    last_season.rosters["BOS"].append(his(None, 0))
    last_season.rosters["MIN"].append(his(None, 9))
    last_season.rosters["TOR"].append(his(None, None))
    league.sign("TOR", his("1991-02-03", None))
    etl("backfill").ok()
    assert bio() == ("1991-02-03", None, 0)

    etl("forget", "--season", "2024", "--yes").ok()
    etl("backfill", "--seasons", "2022", "--refresh").ok()
    assert bio() == ("1991-02-03", None, 5)


@pytest.mark.starts_empty
def test_an_upgraded_database_gains_bios_as_rosters_are_loaded_again(nhl, league, db):
    league.add_season(20222023).rosters["BOS"].append(player(7, "Al Old"))
    etl("backfill", *(current := Database("current.db")).flags).ok()
    revisions.at_revision("0005", current, db)
    lacking = "select player_id from player_bios where birth_date is null"
    etl("run").ok()
    assert db.column(lacking) == [7]
    etl("backfill", "--refresh").ok()
    assert db.column(lacking) == []


def test_the_recorded_bios(real):
    assert real.column("select player_id from player_bios") == sorted(
        real.column("select player_id from player_careers")
    )
    mcdavid = "select birth_date, birth_country, sweater_number from player_bios"
    assert real.rows(f"{mcdavid} where full_name = 'Connor McDavid'") == [("1997-01-13", "CAN", 97)]
    dated = "select count(birth_date) from player_rankings join player_bios using (player_id)"
    assert real.value(dated) == 876
