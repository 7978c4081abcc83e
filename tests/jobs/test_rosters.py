"""The rosters job: its guards, the turn of the year, and the shapes of old seasons."""

import json

import pytest

from tests.support.cases import cases
from tests.support.database import HISTORY
from tests.support.league import SEASON, TEAMS, line_up, player
from tests.support.program import etl

TOR = f"/v1/roster/TOR/{SEASON}"


def run(*flags):
    return etl("run", "rosters", *flags)


def ids(db, team, season=SEASON):
    where = f"season = {season} and team = '{team}'"
    return set(db.column(f"select player_id from season_player_rankings where {where}"))


def bases(db):
    return db.rows("select season, roster_basis, is_current from seasons")


@pytest.mark.starts_empty
def test_a_second_run_changes_only_its_own_bookkeeping(nhl, db):
    assert etl("run").ok().out.count("\n") == 1
    tables = [table for table in db.tables() if not table.startswith(("etl_run", "base_roster_l"))]
    before, refreshed = db.dump(tables), db.value("select refreshed_at from seasons")
    assert etl("run").ok().out.count("no change") == 2
    assert db.dump(tables) == before
    assert db.value("select refreshed_at from seasons") > refreshed
    assert db.statuses() == ["ok"] * 4


def test_backfill_goes_newest_first_and_resumes(nhl, league, sqlite):
    for season in (20212022, 20222023, 20242025):
        league.add_season(season)
    nhl.fail("/v1/roster/TOR/20222023", 500)
    result = etl("backfill")
    assert result.exit_code == 3 and result.out.count("\n") == 1
    seasons = [path[-8:] for path in nhl.paths if path.startswith("/v1/roster/")]
    assert seasons == sorted(seasons, reverse=True)

    def asked(*flags):
        nhl.paths.clear()
        etl("backfill", *flags).ok()
        return {path for path in nhl.paths if str(SEASON) not in path} - {
            "/v1/standings/now",
            "/v1/standings-season",
        }

    nhl.heal()
    assert asked() == {"/v1/standings/2023-04-10", "/v1/roster/TOR/20222023"}
    assert asked() == set()
    assert len(asked("--refresh", "--seasons", "2021")) == 1 + len(TEAMS)


@cases(
    ("seasons", "expected"),
    {
        "one": ("2003", [20032004]),
        "across the lockout": ("2003-04..20052006", [20032004, 20052006]),
        "open ended": ("2004..", [20052006, SEASON]),
    },
)
def test_backfill_of_a_range(league, sqlite, seasons, expected):
    for season in (20022003, 20032004, 20052006):
        league.add_season(season)
    etl("backfill", "--seasons", seasons).ok()
    assert sqlite.column("select season from seasons") == expected


@pytest.mark.parametrize("seasons", ["2004", "2030..2031", "2025-27", "last"])
def test_a_season_that_does_not_exist(league, sqlite, seasons):
    league.add_season(20032004)
    etl("backfill", "--seasons", seasons).refused(2, "season")


def test_a_backfill_says_that_it_kept_the_list_unless_it_has_failed(league, sqlite):
    etl("backfill").ok()
    assert "already loaded" in etl("backfill").ok().err
    assert "already loaded" not in etl("backfill", "--seasons", "2004").refused(2).err


@pytest.mark.starts_empty
def test_a_missing_source(sqlite):
    etl("backfill", "--nhl-source", "nowhere").refused(2, "nowhere", "does not exist")
    etl("run", "--nhl-source", "ftp://127.0.0.1").refused(2, "--nhl-source")
    assert not sqlite.location.path.exists()
    run("--nhl-source", ".").refused(1, "v1/standings/now.json does not exist")
    run().refused(1, "refused", "make demo")


@pytest.mark.over_http
def test_when_every_team_fails_nothing_is_refreshed(nhl, league, sqlite):
    run().ok()
    before = sqlite.dump()
    league.start_season(20262027)
    nhl.fail("/v1/roster", 403)
    result = run()
    assert result.exit_code == 1 and "403" in result.err
    assert sqlite.dump() == before


@pytest.mark.parametrize("empty", ["forwards", "defensemen", "goalies"])
def test_a_listed_roster_with_an_empty_list_is_not_believed(nhl, sqlite, empty):
    run().ok()
    before = sqlite.dump()
    nhl.fail(TOR, json.dumps(json.loads(nhl.body(TOR)) | {empty: []}).encode())
    result = run()
    assert result.exit_code == 3 and empty in result.err
    assert sqlite.dump() == before


def test_a_team_that_drops_out_of_the_standings_keeps_its_roster(league, sqlite):
    run().ok()
    before = sqlite.dump()
    del league.now.teams["TOR"]
    assert run().exit_code == 3
    assert sqlite.dump() == before
    assert sqlite.column("select subject from etl_run_problems") == ["TOR 2025-26"]


@pytest.mark.parametrize(
    "damage",
    [{"id": None}, {"id": "7"}, {"id": True}, {"id": 2**63}, {"lastName": {}}, {"lastName": "Text"}]
    + [{"lastName": {"default": name}} for name in (" ", "a\0b", "\ud800", "x" * 201)],
)
def test_a_bad_record_is_skipped_and_named_and_removes_nobody(league, sqlite, damage):
    run().ok()
    league.release("TOR", 200)
    league.sign("TOR", player(7, "Kit Broken") | damage)
    league.sign("TOR", player(8, "New Man"))
    result = run()
    assert result.exit_code == 3 and "Kit" in result.err
    assert ids(sqlite, "TOR") == {8, 200, 201, 202, 203}
    assert sqlite.moves() == [("joined", 8, None, "TOR")]
    etl("status", "--max-age", "1h").ok()


@pytest.mark.parametrize("older", ["day", "season"])
def test_older_standings_change_nothing_without_force(league, sqlite, older):
    run().ok()
    before = sqlite.dump()
    if older == "day":
        league.now.day = "2026-01-01"
    else:
        league.start_season(20242025)
    league.sign("TOR", player(8, "New Man"))
    run().refused(1, "older", "--force")
    assert "older" in etl("backfill").errors[0]
    assert sqlite.dump(["season_player_rankings"]).items() <= before.items()
    run("--force").ok()
    assert 8 in ids(sqlite, "TOR", league.current)
    run().ok()


def test_history_from_an_old_copy_does_not_turn_the_season_back(league, sqlite):
    run().ok()
    league.add_season(20102011)
    league.start_season(20112012)
    etl("backfill", "--seasons", "2010").ok()
    assert bases(sqlite) == [(20102011, "played", False), (SEASON, "listed", True)]


def test_the_turn_of_the_year_with_daily_runs(nhl, league, db):
    league.add_season(20242025)
    run().ok()
    league.trade(200, "TOR", "BOS")
    league.today = "2026-06-09"  # 60 days after the last standings.
    run().ok()
    history = db.dump(HISTORY)
    assert bases(db) == [(SEASON, "listed", True)] and history["roster_moves"]

    league.now.played["TOR"] = [*line_up(2), player(9, "Call Up")]
    league.now.rosters["TOR"] = []
    league.today = "2026-06-10"
    run().ok()
    assert bases(db) == [(SEASON, "played", True)]
    assert ids(db, "TOR") == {9, 200, 201, 202, 203}

    league.today = None
    league.add_season(20262027)  # Listed before the standings move on.
    run().ok()
    assert bases(db) == [(SEASON, "played", True)]

    league.start_season(20262027)
    run().ok()
    assert bases(db) == [(SEASON, "played", False), (20262027, "listed", True)]
    nhl.paths.clear()
    run().ok()
    assert not [path for path in nhl.paths if str(SEASON) in path or "20242025" in path]
    for view, rows in db.dump(HISTORY).items():
        assert [row for row in rows if row[0] == SEASON] == history[view]


def test_after_a_year_off_failed_club_stats_leave_the_listed_roster(nhl, league, sqlite):
    run().ok()
    league.now.played = {"TOR": line_up(7), "BOS": line_up(8)}
    league.add_season(20262027)
    league.start_season(20272028)
    nhl.fail(f"/v1/club-stats/TOR/{SEASON}", 500)
    assert run().exit_code == 3
    assert (min(ids(sqlite, "TOR")), min(ids(sqlite, "BOS"))) == (200, 800)
    assert bases(sqlite) == [(SEASON, "listed", False), (20272028, "listed", True)]

    nhl.heal()
    for teams in (sorted(TEAMS), ["TOR"], []):  # A roster is final once two runs agree on it.
        nhl.paths.clear()
        run().ok()
        assert sorted(path.split("/")[3] for path in nhl.paths if "club-stats" in path) == teams
    assert min(ids(sqlite, "TOR")) == 700
    assert bases(sqlite)[0] == (SEASON, "played", False) and sqlite.moves() == []


def test_a_new_season_that_the_calendar_lacks(nhl, league, sqlite):
    nhl.fail("/v1/standings-season", nhl.body("/v1/standings-season"))
    league.start_season(20262027)
    etl("backfill").ok()
    assert bases(sqlite) == [(SEASON, "played", False), (20262027, "listed", True)]


def test_a_past_roster_with_a_skipped_record_is_asked_for_again(league, sqlite):
    past = league.add_season(20102011)
    past.rosters["TOR"].append(player(None, "No Id"))
    assert etl("backfill").exit_code == 3
    past.rosters["TOR"][-1]["id"] = 7
    etl("backfill").ok()
    assert 7 in ids(sqlite, "TOR", 20102011)


def test_birth_countries_come_from_the_newest_reply_that_has_one(league, db):
    league.sign("TOR", player(1, "No Country", country=None))
    league.sign("TOR", player(2, "Two Countries", country="FIN"))
    past = league.add_season(20232024)
    past.rosters["TOR"] += [
        player(1, "No Country", country="SWE"),
        player(2, "Two Countries", country="RUS"),
    ]
    for _ in range(2):
        etl("backfill").ok()
        assert db.rows(
            "select player_id, birth_country from player_rankings where player_id < 3 order by 1"
        ) == [(1, "SWE"), (2, "FIN")]


def test_the_early_league(league, db):
    nowhere = (None, None)
    league.add_season(
        19171918,
        {"MWN": nowhere, "TAN": (None, "")},
        {"MWN": line_up(7)[1:], "TAN": line_up(8) * 2},  # A player may be listed twice.
    )
    adams = ("Prince of Wales", "Adams")
    # The standings say CSE and CBN. One roster is under the other code, and one is not.
    league.add_season(19751976, {"CSE": adams}, {"CGS": line_up(5)})
    league.add_season(19761977, {"CBN": adams}, {"CBN": line_up(5)})
    league.add_season(20242025).team_names["VAN"] = "Old Name"
    etl("backfill").ok()
    assert db.rows(
        "select season, team, division, conference, player_count from"
        " season_team_rankings where season < 20000000 order by 1,"
        " 2"
    ) == [
        (19171918, "MWN", None, None, 3),
        (19171918, "TAN", None, None, 4),
        (19751976, "CGS", "Adams", "Prince of Wales", 4),
        (19761977, "CLE", "Adams", "Prince of Wales", 4),
    ]
    assert db.column("select team_name from season_team_rankings where team = 'VAN'") == [
        "Old Name",
        "Team VAN",
    ]
    for kind in ("teams", "divisions", "conferences", "playoffs", "countries"):
        assert "1917-18" in etl("rankings", kind, "--season", "1917").ok().out
    etl("report", "--season", "1917").ok()


def test_a_healthy_quiet_run_prints_nothing(nhl, sqlite):
    result = etl("run", "--quiet").ok()
    assert result.out + result.err == ""
