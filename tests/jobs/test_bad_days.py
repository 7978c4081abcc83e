"""A wrong reply is held and named, and the next good one mends everything."""

import json

import pytest

from tests.support import days
from tests.support.cases import cases
from tests.support.database import DATA, HISTORY, WITH_WORDS, Database
from tests.support.days import backfill, edit, messages, run, squad
from tests.support.league import SEASON, player
from tests.support.program import etl

NOW, CALENDAR = "/v1/standings/now", "/v1/standings-season"
PAST = 20242025
VIEWS = [*(view for view in DATA if view not in WITH_WORDS), *HISTORY]
VIEWS.remove("team_rank_history")  # It has rows for each day of a run, even a harmless one.


def roster_of(team, season=SEASON):
    return f"/v1/roster/{team}/{season}"


def three_players(nhl):
    edit(nhl, roster_of("BUF"), lambda reply: {name: reply[name][:1] for name in reply})


def one_roster_for_all(nhl):
    nhl.fail("/v1/roster", nhl.body(roster_of("TOR")))


def extra_team(nhl):
    def add(reply):
        reply["standings"].append(reply["standings"][0] | {"teamAbbrev": {"default": "QUE"}})

    edit(nhl, NOW, add)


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


@pytest.fixture
def full(league):
    days.start_full_season(league)
    return league


def test_a_new_code_takes_over_a_day_later(full, db):
    run(0)
    for by_team in (full.now.teams, full.now.rosters):
        by_team["UTM"] = by_team.pop("UTA")
    assert run(1).exit_code == 3
    assert db.gaps() == [(SEASON, "UTA", "missing"), (SEASON, "UTM", "held")]
    result = run(2)
    assert (result.exit_code, result.runs[0].counts["teams_retired"]) == (0, 1)
    teams = sorted(full.now.teams)
    assert sorted(db.column("select team from team_rankings")) == teams
    assert db.value("select team_count from seasons") == 6 and db.moves() == []
    assert db.value("select count(*) from player_rankings") == 6 * 23
    assert [t["team"] for t in json.loads(etl("status", "--format", "json").out)["teams"]] == teams
    assert "UTA" in db.column("select team from team_score_history")
    by_day = "select count(*) from team_rank_history group by as_of"
    assert db.column(by_day) == [6, 6, 6]

    for by_team in (full.now.teams, full.now.rosters):
        by_team["UTA"] = by_team.pop("UTM")
    run(3, force=True).raise_for_status()
    assert "UTA" in db.column("select team from team_rankings") and db.moves() == []


def test_a_team_with_no_roster_is_retired_from_a_past_season_too(nhl, full, sqlite):
    extra_team(nhl)
    run(0)
    nhl.heal()
    days.start_full_season(full, 20262027)
    run(400).raise_for_status()
    assert sqlite.column("select team_count from seasons") == [6, 6]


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


def test_force_undoes_a_summer_that_the_calendar_does_not_bear_out(full, sqlite):
    run(0)
    full.today = "2026-07-01"
    run(100)
    full.today = "2026-04-12"
    for force, basis in ((False, "played"), (True, "listed")):
        run(101, force=force).raise_for_status()
        assert sqlite.value("select roster_basis from seasons") == basis
    assert sqlite.moves() == []


def test_a_season_that_is_announced_in_summer_with_no_rosters_does_no_harm(nhl, full, sqlite):
    run(0)
    full.today = "2026-08-01"
    run(113)
    before = sqlite.dump(VIEWS)
    announced = {"seasonId": 20262027, "date": full.today}
    edit(nhl, NOW, lambda reply: {"standings": [row | announced for row in reply["standings"]]})
    assert run(114).exit_code == 3
    nhl.heal()
    run(115).raise_for_status()
    assert sqlite.dump(VIEWS) == before and sqlite.gaps() == []


def test_a_gap_that_lasts(nhl, full, sqlite):
    run(0)
    days.start_full_season(full, 20262027)
    path = f"/v1/club-stats/TOR/{SEASON}"

    def asks(job, day):
        nhl.paths.clear()
        return job(day).exit_code, any(asked.startswith(path) for asked in nhl.paths)

    nhl.fail(path, 503)
    assert [asks(run, day) for day in (398, 399)] == [(3, True)] * 2 and sqlite.gaps() == []
    nhl.fail(path, b"{}")
    assert [asks(run, day) for day in (400, 401, 406, 407)] == [
        (3, True),
        (0, True),
        (0, True),
        (0, False),
    ]
    assert asks(backfill, 408) == (0, True) and sqlite.gaps() == [(SEASON, "TOR", "missing")]
    assert "TOR missing" in etl("rankings", "--season", "2025").ok().out
    nhl.heal()
    assert asks(backfill, 409) == (0, True) and sqlite.gaps() == []


def test_a_season_whose_standings_are_missing_for_good(nhl, league, sqlite):
    league.add_season(20102011)
    nhl.fail("/v1/standings/2011", b'{"standings": []}')
    assert [backfill(day, "2010").exit_code for day in (0, 1)] == [3, 0]
    assert sqlite.gaps() == [(20102011, None, "missing")]


def test_club_stats_outlive_a_failed_lookup_of_countries(nhl, league, sqlite):
    league.add_season(PAST).rosters["TOR"].append(player(7, "Only Then", country="FIN"))
    nhl.fail(roster_of("TOR", PAST), 500)
    query = "select birth_country from season_player_rankings where player_id = 7 limit 1"
    assert backfill(0).exit_code == 3 and sqlite.value(query) is None
    nhl.heal()
    assert backfill(1).exit_code == 0 and sqlite.value(query) == "FIN"
