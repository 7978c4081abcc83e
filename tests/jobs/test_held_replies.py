"""A wrong reply is held and named, and the next good one mends everything."""

import copy
import json

import pytest

from etl import api
from tests.support import days
from tests.support.cases import cases
from tests.support.database import DATA, HISTORY, WITH_WORDS, Database
from tests.support.days import (
    CLUBS,
    assert_recovers,
    backfill,
    edit,
    extra_team,
    messages,
    run,
    run_on,
    squad,
)
from tests.support.league import SEASON
from tests.support.program import etl

NOW, CALENDAR = "/v1/standings/now", "/v1/standings-season"
PAST = 20242025
VIEWS = [*(view for view in DATA if view not in WITH_WORDS), *HISTORY]
VIEWS.remove("team_rank_history")  # It has rows for each day of a run, even a harmless one.


LONG_AGO = 20102011


def roster_of(team, season=SEASON):
    return f"/v1/roster/{team}/{season}"


def three_players(nhl):
    edit(nhl, roster_of("BUF"), lambda reply: {name: reply[name][:1] for name in reply})


def one_roster_for_all(nhl):
    nhl.fail("/v1/roster", nhl.body(roster_of("TOR")))


def row_of_2062(nhl):
    edit(nhl, NOW, lambda reply: reply["standings"][3].update(date="2062-04-10"))


def far_future(nhl):
    edit(nhl, CALENDAR, lambda reply: reply.update(currentDate="2062-01-01"))


def no_skaters(nhl):
    edit(nhl, f"/v1/club-stats/COL/{PAST}/2", lambda reply: reply.update(skaters=[]))


def few_teams(nhl):
    day = json.loads(nhl.body(CALENDAR))["seasons"][-2]["standingsEnd"]
    edit(nhl, f"/v1/standings/{day}", lambda reply: {"standings": reply["standings"][:8]})


@pytest.fixture
def recorded(shared, nhl):
    nhl.folder = shared / "nhl-2026-05"


@pytest.fixture(scope="module")
def undisturbed(shared, tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("undisturbed") / "test.db")
    sources = {"database_url": database.url, "nhl_source": shared / "nhl-2026-05"}
    backfill(40, "2024..", words_source=shared / "user-files/marked-lower.txt", **sources)
    return database.dump(VIEWS)


@cases(
    ("fault", "exit_code", "says"),
    {
        "three players": (three_players, 3, "BUF 2025-26: The roster is held: it lists 3 players"),
        "one roster for all": (
            one_roster_for_all,
            3,
            "BUF 2025-26: The roster is held: 22 of its 22 players are in",
        ),
        "an extra team": (extra_team, 3, "QUE 2025-26"),
        "a row of 2062": (row_of_2062, 0, ""),
        "a calendar of 2062": (far_future, 0, ""),
    },
)
@pytest.mark.slow
def test_one_bad_run_on_the_real_league(recorded, nhl, sqlite, undisturbed, fault, exit_code, says):
    backfill(40, "2024..").raise_for_status()
    fault(nhl)
    bad = run(41)
    assert bad.exit_code == exit_code and says in messages(bad)
    nhl.heal()
    run(41.01).raise_for_status()
    assert sqlite.dump(VIEWS) == undisturbed and sqlite.gaps() == []


@cases(
    ("fault", "first", "gap"),
    {
        "no skaters": (no_skaters, "2024..", (PAST, "COL", "held")),
        "few teams": (few_teams, "2025", (PAST, None, "held")),
    },
)
@pytest.mark.slow
def test_one_bad_backfill_on_the_real_league(recorded, nhl, sqlite, undisturbed, fault, first, gap):
    backfill(40, first).raise_for_status()
    fault(nhl)
    bad = backfill(41, "2024", refresh=True)
    assert bad.exit_code == 3 and "--force" in messages(bad) and sqlite.gaps() == [gap]
    nhl.heal()
    backfill(41.01, "2024").raise_for_status()
    assert sqlite.dump(VIEWS) == undisturbed and sqlite.gaps() == []


@pytest.mark.parametrize("reply", [b"{}", b"<html>", b'{"forwards": 7}'])
def test_arizona_loads_whatever_its_roster_endpoint_says(recorded, nhl, sqlite, reply):
    nhl.fail(roster_of("ARI", 20232024), reply)
    backfill(40, "2023").raise_for_status()
    assert sqlite.value("select total_score from team_rankings where team = 'ARI'") == 935


def test_a_cut_from_50_players_to_23_is_stored_the_next_day(full, sqlite):
    full.now.rosters["TOR"] = squad(3, 50)
    run(0)
    del full.now.rosters["TOR"][23:]
    held = run(1)
    assert held.exit_code == 3 and "share only 23 with the 50" in messages(held)
    assert "TOR held" in etl("rankings").ok().out
    assert "TOR held" in etl("rankings", "--format", "csv").ok().err
    assert "held since 2026-04-11" in etl("status").ok().out
    assert run(2).runs[0].counts["left"] == 27 and sqlite.gaps() == []


def test_a_past_roster_of_one_goalie(nhl, full, sqlite):
    past = full.add_season(20102011, CLUBS, days.full_rosters())
    real, past.rosters["TOR"] = past.rosters["TOR"], past.rosters["TOR"][:1]
    assert [backfill(day).exit_code for day in (0, 1)] == [3, 0]
    assert sqlite.gaps() == [(20102011, "TOR", "missing")] and "TOR" not in sqlite.rosters(20102011)
    past.rosters["TOR"] = real
    backfill(2).raise_for_status()
    assert len(sqlite.rosters(20102011)["TOR"]) == 23 and sqlite.gaps() == []


def test_the_reply_that_gained_another_teams_players_is_the_one_held(nhl, full, sqlite):
    run_on(full, 0)
    full.now.rosters["TOR"] += full.now.rosters["BOS"][:15]
    assert run_on(full, 1).exit_code == 3 and sqlite.gaps() == [(SEASON, "TOR", "held")]
    del full.now.rosters["TOR"][23:]
    assert_recovers(nhl, sqlite, 1, "listed")
    assert sqlite.moves() == []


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


def without_defencemen(reply):
    reply["defensemen"] = []


def without_a_goalie(reply):
    starts = reply["goalies"][0]["gamesStarted"]
    reply["goalies"][1]["gamesStarted"] = starts // 2
    del reply["goalies"][0]


@pytest.mark.parametrize(
    ("season", "path", "spoil"),
    [
        (LONG_AGO, f"/v1/roster/BOS/{LONG_AGO}", without_defencemen),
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
