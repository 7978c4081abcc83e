"""A wrong clock does no lasting harm to the history."""

from tests.support import days
from tests.support.days import assert_recovers, call_up, run, squad
from tests.support.program import etl


def run_with_clock(league, day, clock_day=None):
    league.today = days.date_of(day)
    run(day if clock_day is None else clock_day).raise_for_status()


def times_of_moves(db):
    return [move[0] for move in db.dump(["roster_moves"], times=True)["roster_moves"]][
        : len(db.moves())
    ]


def test_times_from_a_clock_that_was_ahead_are_brought_back_in_order(nhl, ten_teams, db):
    run_with_clock(ten_teams, 0)
    call_up(ten_teams, ["TOR"], 1)
    run_with_clock(ten_teams, 1, clock_day=366)
    ten_teams.release("TOR", 1)
    run_with_clock(ten_teams, 2, clock_day=367)
    call_up(ten_teams, ["BOS"], 2)
    ten_teams.today = days.date_of(3)
    nhl.fail("/v1/roster/BUF", 404)
    assert run(3).exit_code == 3

    now = days.at(3)()
    assert [move[:2] for move in db.moves()] == [("joined", 1), ("left", 1), ("joined", 2)]
    first, second, third = times_of_moves(db)
    assert days.at(0)() < first < second < third == now
    refreshed = db.dump(["team_rankings"], times=True)["team_rankings"]
    assert max(row[-1] for row in refreshed) == now


def test_a_clock_that_is_set_back_rewrites_nothing(ten_teams, sqlite):
    run_with_clock(ten_teams, 0)
    call_up(ten_teams, ["TOR"], 1)
    run_with_clock(ten_teams, 30)
    run_with_clock(ten_teams, 31, clock_day=5)
    assert times_of_moves(sqlite) == [days.at(30)()]


def test_nor_does_an_old_copy_of_the_source_that_agrees_with_it(ten_teams, sqlite):
    run_with_clock(ten_teams, 0)
    call_up(ten_teams, ["TOR"], 1)
    ten_teams.now.day = days.date_of(30)
    run_with_clock(ten_teams, 30)
    ten_teams.now.day = ten_teams.today = days.date_of(5)
    run(5, force=True).raise_for_status()
    assert times_of_moves(sqlite) == [days.at(30)()]


def test_a_clock_that_is_a_year_ahead_dates_no_later_move(full, sqlite):
    run(0)
    run(366).raise_for_status()
    full.trade(3010, "TOR", "BOS")
    run(2).raise_for_status()
    moves = sqlite.dump(["roster_moves"], times=True)["roster_moves"]
    assert {move[0] for move in moves} == {days.at(2)()}
    etl("forget", "--day", days.date_of(2)).refused(2, "latest day")


def test_a_clock_that_is_a_year_ahead_delays_no_confirmation(nhl, full, sqlite):
    run(0)
    full.now.rosters["TOR"] = squad(77)
    del full.now.teams["BOS"]
    assert run(366).exit_code == 3
    assert_recovers(nhl, sqlite, 1, "listed")
