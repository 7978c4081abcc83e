"""A day on which the whole league is wrong, though few of its rosters are by themselves."""

import json
from collections import defaultdict
from datetime import datetime
from itertools import chain
from pathlib import Path
from zipfile import ZipFile

import pytest

from etl import api
from tests.support import days
from tests.support.days import messages, run
from tests.support.league import SEASON, player


@pytest.fixture
def loaded_league(league, sqlite):
    rosters = days.full_rosters(size=30, teams=days.TEN_CLUBS)
    league.start_season(SEASON, teams=days.TEN_CLUBS, rosters=rosters)
    run(0).raise_for_status()
    return league


def replace_players(league, count):
    """On every team, so that the league differs by 20 times as many entries."""
    for number, roster in enumerate(league.now.rosters.values(), 100):
        roster[-count:] = days.squad(number, 30)[-count:]


def test_over_200_entries_are_held_until_they_are_confirmed(loaded_league, sqlite):
    replace_players(loaded_league, 10)
    loaded_league.sign("TOR", player(1, "One More"))
    assert "201 entries" in messages(run(1))
    assert len(sqlite.gaps()) == 10 and sqlite.moves() == []
    run(2).raise_for_status()
    assert len(sqlite.moves()) == 201


def test_another_wrong_day_confirms_nothing(loaded_league, sqlite):
    replace_players(loaded_league, 11)
    run(1)
    loaded_league.now.rosters = days.full_rosters(size=30, teams=days.TEN_CLUBS)
    for roster in loaded_league.now.rosters.values():
        for record in roster[:2]:
            record["lastName"] = {"default": "Respelled"}
    assert run(2).exit_code == 3 and sqlite.moves() == []


def respell(league, teams):
    for team in teams:
        for record in league.now.rosters[team][:2]:
            record["lastName"] = {"default": "Respelled"}


def test_the_league_is_confirmed_as_a_whole(loaded_league, sqlite):
    *respelled, other = days.TEN_CLUBS
    respell(loaded_league, respelled)
    assert run(1).runs[0].counts["rosters_held"] == 9
    # Neither of these teams' own changes are like those of day 1.
    for number, team in enumerate([respelled[0], other], 100):
        loaded_league.now.rosters[team][-3:] = days.squad(number, 30)[-3:]
    run(2).raise_for_status()
    assert sqlite.gaps() == [] and len(sqlite.moves()) == 18 + 12


def test_no_team_is_released_alone(loaded_league, sqlite):
    respell(loaded_league, days.TEN_CLUBS)
    run(1)
    unchanged = list(loaded_league.now.rosters["TOR"])
    replace_players(loaded_league, 11)
    loaded_league.now.rosters["TOR"] = unchanged
    assert run(2).runs[0].counts["rosters_held"] == 10 and sqlite.moves() == []


def test_200_entries_are_not(loaded_league):
    replace_players(loaded_league, 10)
    run(1).raise_for_status()


@pytest.mark.parametrize(("renames", "held"), [(10, 0), (11, 6)])
def test_over_10_names_hold_the_teams_that_changed(loaded_league, sqlite, renames, held):
    records = [record for roster in loaded_league.now.rosters.values() for record in roster[:2]]
    for record in records[:renames]:
        record["lastName"] = {"default": "Respelled"}
    run(1)
    assert len(sqlite.gaps()) == held


@pytest.mark.parametrize(("clock", "standings", "exit_code"), [(7, 7, 3), (8, 1, 0), (1, 8, 0)])
def test_only_the_last_seven_days_compare(loaded_league, clock, standings, exit_code):
    replace_players(loaded_league, 11)
    loaded_league.now.day, loaded_league.today = days.date_of(standings), None
    assert run(clock).exit_code == exit_code


def test_a_roster_that_another_rule_holds_is_left_out(loaded_league, sqlite):
    replace_players(loaded_league, 10)
    loaded_league.now.rosters["TOR"] = days.squad(77, 30)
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


def serve_day(nhl, shared, day, spellings=None):
    """Serve a recorded day, with some players' names spelled as given. Returns that day's run."""
    nhl.heal()
    with ZipFile(shared / f"nhl-daily/{day}.zip") as snapshot:
        snapshot.extractall(day)
    nhl.folder = Path(day)
    for file in nhl.folder.glob("v1/roster/*/*.json"):
        roster = json.loads(file.read_bytes())
        for record in chain(*roster.values()):
            record.update((spellings or {}).get(record["id"], {}))
        file.write_text(json.dumps(roster))
    return lambda: api.run("rosters", clock=lambda: datetime.fromisoformat(f"{day}T10:00Z"))


@pytest.fixture
def accents(shared):
    """The accented spellings that the recorded replies give for other languages."""
    spellings = defaultdict(dict)
    for file in shared.glob("nhl-2026-05/v1/roster/*/20252026.json"):
        for record in chain(*json.loads(file.read_bytes()).values()):
            for part in ("firstName", "lastName"):
                if accented := [name for name in record[part].values() if not name.isascii()]:
                    spellings[record["id"]][part] = {"default": accented[0]}
    return spellings


def test_real_accents_are_accepted_on_the_next_day(shared, nhl, sqlite, accents):
    serve_day(nhl, shared, "2026-03-07")().raise_for_status()
    assert serve_day(nhl, shared, "2026-03-08", accents)().runs[0].counts["rosters_held"] > 20
    serve_day(nhl, shared, "2026-03-09", accents)().raise_for_status()


def test_held_accents_do_not_confirm_last_seasons_rosters(shared, nhl, sqlite, accents):
    serve_day(nhl, shared, "2026-03-07")()
    serve_day(nhl, shared, "2026-03-08", accents)()
    before = sqlite.moves()
    run_next_day = serve_day(nhl, shared, "2026-03-09", accents)
    for file in shared.glob("nhl-2026-05/v1/roster/*/20242025.json"):
        nhl.fail(f"/v1/roster/{file.parent.name}/", file.read_bytes())
    assert run_next_day().runs[0].counts["rosters_held"] == 32
    assert sqlite.moves() == before
