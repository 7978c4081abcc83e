"""A stale copy of the league leaves the history that a failed reply would have left."""

import copy
import shutil
import zipfile
from pathlib import Path

import pytest

from etl import api
from tests.support.database import Database
from tests.support.days import call_up, messages, run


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
