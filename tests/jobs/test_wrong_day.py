"""A day on which the whole league is wrong, though few of its rosters are by themselves."""

import pytest

from tests.support import days
from tests.support.days import messages, run
from tests.support.league import SEASON, player


@pytest.fixture
def ten_teams(league, sqlite):
    rosters = days.full_rosters(size=30, teams=days.TEN_CLUBS)
    league.start_season(SEASON, teams=days.TEN_CLUBS, rosters=rosters)
    run(0).raise_for_status()
    return league


def replace_players(league, count):
    """On every team, so that the league differs by 20 times as many entries."""
    for number, roster in enumerate(league.now.rosters.values(), 100):
        roster[-count:] = days.squad(number, 30)[-count:]


def test_over_200_entries_are_held_until_they_are_confirmed(ten_teams, sqlite):
    replace_players(ten_teams, 10)
    ten_teams.sign("TOR", player(1, "One More"))
    assert "201 entries" in messages(run(1))
    assert len(sqlite.gaps()) == 10 and sqlite.moves() == []
    run(2).raise_for_status()
    assert len(sqlite.moves()) == 201


def test_another_wrong_day_confirms_nothing(ten_teams, sqlite):
    replace_players(ten_teams, 11)
    run(1)
    ten_teams.now.rosters = days.full_rosters(size=30, teams=days.TEN_CLUBS)
    for roster in ten_teams.now.rosters.values():
        for record in roster[:2]:
            record["lastName"] = {"default": "Respelled"}
    assert run(2).exit_code == 3 and sqlite.moves() == []


def test_200_entries_are_not(ten_teams):
    replace_players(ten_teams, 10)
    run(1).raise_for_status()


@pytest.mark.parametrize(("renames", "held"), [(10, 0), (11, 6)])
def test_over_10_names_hold_the_teams_that_changed(ten_teams, sqlite, renames, held):
    records = [record for roster in ten_teams.now.rosters.values() for record in roster[:2]]
    for record in records[:renames]:
        record["lastName"] = {"default": "Respelled"}
    run(1)
    assert len(sqlite.gaps()) == held


@pytest.mark.parametrize(("clock", "standings", "exit_code"), [(7, 7, 3), (8, 1, 0), (1, 8, 0)])
def test_only_the_last_seven_days_compare(ten_teams, clock, standings, exit_code):
    replace_players(ten_teams, 11)
    ten_teams.now.day, ten_teams.today = days.date_of(standings), None
    assert run(clock).exit_code == exit_code


def test_a_roster_that_another_rule_holds_is_left_out(ten_teams, sqlite):
    replace_players(ten_teams, 10)
    ten_teams.now.rosters["TOR"] = days.squad(77, 30)
    run(1)
    assert sqlite.gaps() == [(SEASON, "TOR", "held")]


def test_last_seasons_real_rosters_leave_no_moves(shared, nhl, sqlite):
    nhl.folder = shared / "nhl-2026-05"
    run(40).raise_for_status()
    for team in sqlite.column("select team from team_rankings"):
        nhl.fail(f"/v1/roster/{team}/{SEASON}", nhl.body(f"/v1/roster/{team}/20242025"))
    assert run(41).runs[0].counts["rosters_held"] == 32
    nhl.heal()
    run(42).raise_for_status()
    assert sqlite.moves() == sqlite.gaps() == []
