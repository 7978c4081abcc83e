"""The first query that comes to mind gives the right answer."""

from tests.support import days
from tests.support.league import player
from tests.support.program import etl


def test_forgetting_his_only_day_removes_a_player(league, sqlite):
    days.run(0)
    league.sign("TOR", player(8, "Wrong Man"))
    days.run(1)
    league.release("TOR", 8)
    days.run(2)
    etl("forget", "--day", days.date_of(1), "--yes").ok()
    for view in ("player_careers", "all_time_rankings", "player_words", "franchise_players"):
        assert sqlite.rows(f"select * from {view} where player_id = 8") == []
