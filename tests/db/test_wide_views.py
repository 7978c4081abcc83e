"""`player_seasons` and `player_careers` say what the narrow views say, with no join."""

from tests.support.cases import on_both_engines
from tests.support.league import player
from tests.support.program import etl


@on_both_engines
def test_they_agree_with_the_narrow_views(demo):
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
