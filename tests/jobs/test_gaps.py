"""What the source lacks is recorded, and asked for again."""

from tests.support import days
from tests.support.days import backfill, run
from tests.support.league import SEASON, player
from tests.support.program import etl

PAST = 20242025


LONG_AGO = 20102011


def roster_of(team, season=SEASON):
    return f"/v1/roster/{team}/{season}"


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


def test_known_gaps_are_counted(nhl, league, sqlite):
    league.add_season(LONG_AGO)
    nhl.fail(f"/v1/roster/TOR/{LONG_AGO}", 404)
    counts = [days.backfill(day).runs[0].counts["known_gaps"] for day in (0, 1)]
    assert counts == [0, 1]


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
