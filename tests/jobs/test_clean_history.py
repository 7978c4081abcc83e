"""A wrong reply leaves the history that a failed reply would have left."""

import copy
import shutil
import zipfile
from pathlib import Path

import pytest

from etl import api
from tests.support import days
from tests.support.database import Database
from tests.support.days import backfill, edit, messages, run
from tests.support.league import SEASON, player

PAST = 20102011


@pytest.fixture
def ten_teams(league):
    league.start_season(
        SEASON, teams=days.TEN_CLUBS, rosters=days.full_rosters(teams=days.TEN_CLUBS)
    )
    return league


def call_up(league, teams, first_id):
    for player_id, team in enumerate(teams, first_id):
        league.sign(team, player(player_id, "Call Up"))


def test_a_stale_copy_of_the_league_is_held_until_it_is_confirmed(nhl, ten_teams, sqlite):
    run(0).raise_for_status()
    old = copy.deepcopy(ten_teams)
    call_up(ten_teams, list(ten_teams.now.teams)[:8], 1)
    run(1).raise_for_status()
    moves = sqlite.moves()

    nhl.league = old
    result = run(2)
    assert (result.exit_code, len(sqlite.gaps()), sqlite.moves()) == (3, 8, moves)
    assert "8 teams have gone back to their rosters of 2026-04-10" in messages(result)
    run(3).raise_for_status()
    assert len(sqlite.moves()) == 16


def test_a_stale_copy_does_not_confirm_another(nhl, ten_teams, sqlite):
    copies = []
    for day in range(3):
        call_up(ten_teams, ten_teams.now.teams, 20 * day + 1)
        copies.append(copy.deepcopy(ten_teams))
        run(day).raise_for_status()
    for day, nhl.league in enumerate(copies[:2], 3):
        assert run(day).exit_code == 3
    assert len(sqlite.moves()) == 20


def test_seven_teams_may_go_back_at_once(nhl, ten_teams, sqlite):
    run(0)
    nhl.league = copy.deepcopy(ten_teams)
    call_up(nhl.league, list(ten_teams.now.teams)[:7], 1)
    run(1)
    nhl.league = ten_teams
    call_up(ten_teams, list(ten_teams.now.teams)[7:], 20)
    assert run(2).exit_code == 0 and len(sqlite.moves()) == 17


@pytest.mark.slow
def test_the_deadline_with_a_stale_day(shared, sqlite):
    recorded = sorted((shared / "nhl-daily").glob("2026-03-*.zip"))
    week = [day for day in recorded if "2026-03-03" <= day.name < "2026-03-12"]
    Path("archive").mkdir()
    for day in week:
        shutil.copy(day, "archive")
    fourth, eighth = (next(day for day in week if f"-03-0{n}" in day.name) for n in (4, 8))
    with zipfile.ZipFile(Path("archive", eighth.name), "w") as stale:
        for source, wants_rosters in ((fourth, True), (eighth, False)):
            with zipfile.ZipFile(source) as replies:
                for name in replies.namelist():
                    if ("roster" in name) == wants_rosters:
                        stale.writestr(name, replies.read(name))
    assert api.replay("archive").exit_code == 3
    api.replay(*(day for day in week if day != eighth), database_url="without.db")
    history = ["roster_moves", "team_score_history"]
    assert sqlite.dump(history, times=True) == Database("without.db").dump(history, times=True)
    assert len(sqlite.moves()) == 102


def respell(league, team, spelling):
    for record in league.now.rosters[team]:
        record["lastName"] = {"default": spelling(record["lastName"]["default"] + "a")}


def test_a_respelled_roster_is_held_until_the_same_spelling_comes_again(nhl, ten_teams, sqlite):
    run(0)
    for day, spelling in ((1, str.upper), (2, str.lower)):
        nhl.league = copy.deepcopy(ten_teams)
        respell(nhl.league, "TOR", spelling)
        assert run(day).exit_code == 3 and sqlite.moves() == []
    run(3).raise_for_status()
    assert {move[0] for move in sqlite.moves()} == {"renamed"}


def run_on(league, day, clock_day=None):
    league.today = days.date_of(day)
    run(day if clock_day is None else clock_day).raise_for_status()


def times_of_moves(db):
    return [move[0] for move in db.dump(["roster_moves"], times=True)["roster_moves"]][
        : len(db.moves())
    ]


def test_times_from_a_clock_that_was_ahead_are_brought_back_in_order(nhl, ten_teams, db):
    run_on(ten_teams, 0)
    call_up(ten_teams, ["TOR"], 1)
    run_on(ten_teams, 1, clock_day=366)
    ten_teams.release("TOR", 1)
    run_on(ten_teams, 2, clock_day=367)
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
    run_on(ten_teams, 0)
    call_up(ten_teams, ["TOR"], 1)
    run_on(ten_teams, 30)
    run_on(ten_teams, 31, clock_day=5)
    assert times_of_moves(sqlite) == [days.at(30)()]


def test_nor_does_an_old_copy_of_the_source_that_agrees_with_it(ten_teams, sqlite):
    run_on(ten_teams, 0)
    call_up(ten_teams, ["TOR"], 1)
    ten_teams.now.day = days.date_of(30)
    run_on(ten_teams, 30)
    ten_teams.now.day = ten_teams.today = days.date_of(5)
    run(5, force=True).raise_for_status()
    assert times_of_moves(sqlite) == [days.at(30)()]


def without_defencemen(reply):
    reply["defensemen"] = []


def without_a_goalie(reply):
    starts = reply["goalies"][0]["gamesStarted"]
    reply["goalies"][1]["gamesStarted"] = starts // 2
    del reply["goalies"][0]


@pytest.mark.parametrize(
    ("season", "path", "spoil"),
    [
        (PAST, f"/v1/roster/BOS/{PAST}", without_defencemen),
        (20232024, "/v1/club-stats/BOS/20232024/2", without_a_goalie),
    ],
)
def test_a_wrong_past_roster_does_not_become_final(nhl, league, sqlite, season, path, spoil):
    days.start_full_season(league)
    league.add_season(season, days.CLUBS, days.full_rosters())
    edit(nhl, path, spoil)
    assert backfill(0).exit_code == 3
    assert backfill(1).exit_code == 0 and [gap[:2] for gap in sqlite.gaps()] == [(season, "BOS")]
    nhl.heal()
    backfill(2).raise_for_status()
    assert sqlite.rosters(season) == league.rosters(season, "played") and sqlite.gaps() == []


@pytest.mark.parametrize("step", [2, 7])
@pytest.mark.slow
def test_no_real_day_is_held(shared, sqlite, step):
    """Every day in turn is replayed by the tests of snapshots."""
    api.replay(*sorted((shared / "nhl-daily").glob("*.zip"))[::step]).raise_for_status()
