"""What a run counts and records about itself, and what it leaves of other seasons."""

from etl import api
from tests.support import days
from tests.support.league import SEASON, player
from tests.support.program import etl

PAST = 20102011


def test_a_summary_gives_what_was_added(nhl, sqlite):
    rosters, words = api.run().runs
    assert rosters.summary == "2025-26, 4 rosters, 16 entries added"
    assert words.summary.startswith("6 words, 6 added")


def test_known_gaps_are_counted(nhl, league, sqlite):
    league.add_season(PAST)
    nhl.fail(f"/v1/roster/TOR/{PAST}", 404)
    counts = [days.backfill(day).runs[0].counts["known_gaps"] for day in (0, 1)]
    assert counts == [0, 1]


def test_a_run_that_was_killed_ends_when_the_next_writer_finds_it(nhl, sqlite):
    days.run(0)
    sqlite.execute("update etl_runs set status = 'running', finished_at = null")
    days.run(1)
    (killed, _) = sqlite.dump(["etl_runs"], times=True)["etl_runs"]
    assert killed[2:5] == ("interrupted", days.at(0)(), days.at(1)())


def test_a_forced_backfill_keeps_the_stored_word_list(nhl, sqlite):
    etl("run", "words").ok()
    nhl.words = b"other\n"
    etl("backfill", "--force").ok()
    assert sqlite.value("select count(*) from legal_words") == 6


def test_a_withdrawn_season_takes_its_gaps_with_it(nhl, league, sqlite):
    days.run(0)
    league.start_season(SEASON + 10001)
    league.now.day = league.today = days.date_of(180)
    nhl.fail(f"/v1/roster/TOR/{SEASON + 10001}", 404)
    days.run(180)
    league.sign("BOS", player(8, "New Man"))  # With a move, the season itself is kept.
    days.run(181)
    assert sqlite.gaps() == [(SEASON + 10001, "TOR", "missing")]
    league.current = SEASON
    days.run(182, force=True)
    assert sqlite.gaps() == []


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


def test_a_system_is_said_to_be_added_or_changed(sqlite):
    assert etl("scoring", "add", "mine", "swedish").ok().out.startswith("Added")
    assert etl("scoring", "add", "mine", "danish").ok().out.startswith("Changed")
