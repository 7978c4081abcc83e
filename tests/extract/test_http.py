"""Every fault, and a fault at every endpoint, over real HTTP."""

import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest

from etl.extract import word_lists as word_source
from tests.support import server
from tests.support.cases import cases
from tests.support.database import DATA, Database
from tests.support.league import SEASON, player
from tests.support.program import etl

pytestmark = pytest.mark.over_http

PAST = 20242025
ROSTER = f"/v1/roster/TOR/{SEASON}"
# Each endpoint, with the rows that a fault there must leave as they were.
ENDPOINTS = {
    "/v1/standings/now": "season_player_rankings",
    "/v1/standings-season": "season_player_rankings",
    ROSTER: f"season_player_rankings where team = 'TOR' and season = {SEASON}",
    f"/v1/club-stats/TOR/{PAST}": f"season_player_rankings where team = 'TOR' and season = {PAST}",
    server.WORDS: "legal_words",
}
OTHER_REPLIES = [path for path in ENDPOINTS if path not in (ROSTER, server.WORDS)]
WRONG_TYPE = json.dumps(dict.fromkeys(["standings", "seasons", "forwards", "skaters"], 5)).encode()
LASTING = {
    "404": (404, "404"),
    "403": (403, "403"),
    "429": (429, "429"),
    "500": (500, "500"),
    "web page": (b"<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
    "cut JSON": (b'{"forwards": [{"id": 1', "malformed"),
    "deep JSON": (b"[" * 100_000, "malformed"),
    "wrong type": (WRONG_TYPE, "wrong type"),
    "empty": (b"", "empty"),
    "cut body": (server.cut, "cut short"),
    "dropped": (server.drop, "connection failed"),
    "hang": (server.hang, "timed out"),
    "drip": (server.drip, "timed out"),
    "oversized": (server.oversized, "too large"),
    "endless": (server.endless, "too large"),
    "bomb": (server.bomb, "too large"),
    "redirect loop": (server.redirect_loop, "redirects"),
}
# Each fault at one endpoint, and one at each of the others.
FAULTS = {
    **{name: (ROSTER, *LASTING[name]) for name in LASTING},
    **{path: (path, *LASTING["wrong type"]) for path in OTHER_REPLIES},
    "no word list": (server.WORDS, b"[1, 2, 3]", "not a word list"),
    "an oversized word list": (server.WORDS, *LASTING["oversized"]),
}
PASSING = {
    "429": server.throttle("0"),
    "500": 500,
    "cut": server.cut,
    "drop": server.drop,
    "hang": server.hang,
    "stall": server.stall,
}


def turn_the_year(nhl):
    nhl.league.add_season(PAST).played["TOR"] = [player(9, "Call Up"), player(10, "Back Up", "G")]
    nhl.league.start_season(SEASON)
    nhl.words += b"call\n"


@pytest.fixture(scope="module")
def last_spring(tmp_path_factory):
    """A database file from the past season, and the rows that a healthy run now leaves in it."""
    database = Database(tmp_path_factory.mktemp("spring") / "test.db")
    with server.Server() as nhl:
        flags = ["--nhl-source", nhl.url, "--words-source", nhl.url + server.WORDS]
        nhl.league.start_season(PAST)
        etl("run", "--database-url", database.url, *flags).ok()
        file = database.location.path.read_bytes()
        turn_the_year(nhl)
        etl("run", "--database-url", database.url, *flags).ok()
    return file, database.dump()


@pytest.fixture
def never_failed(nhl, sqlite, last_spring):
    file, rows = last_spring
    sqlite.location.path.write_bytes(file)
    turn_the_year(nhl)
    return rows


@cases(("path", "fault", "cause"), FAULTS)
def test_a_lasting_fault_keeps_the_last_good_data(
    nhl, sqlite, never_failed, request, path, fault, cause
):
    if cause == "timed out":
        request.getfixturevalue("impatient")
    if cause == "429":
        request.getfixturevalue("soon_gives_up")
    before = sqlite.rows(f"select * from {ENDPOINTS[path]}")
    nhl.fail(path, fault)

    result = etl("run")

    assert result.exit_code == 3 and cause in result.err, result.err
    assert sqlite.rows(f"select * from {ENDPOINTS[path]}") == before
    messages = sqlite.column("select message from etl_run_problems")
    assert messages and all(cause in message for message in messages)
    assert sorted(sqlite.statuses()[-2:]) == (
        ["ok", "partial"] if "TOR" in path else ["failed", "ok"]
    )
    nhl.heal()
    etl("run").ok()
    assert sqlite.dump() == never_failed


@pytest.mark.parametrize("name", PASSING)
def test_a_passing_fault_is_ridden_out(nhl, sqlite, never_failed, name):
    for path in ENDPOINTS:
        nhl.fail(path, PASSING[name], times=1)
    timeout = ["--timeout", "0.3"] if name in ("hang", "stall") else []

    result = etl("run", "--quiet", *timeout).ok()

    assert result.err == ""
    assert nhl.faults == {path: [] for path in ENDPOINTS}  # Every endpoint met its fault.
    assert sqlite.dump() == never_failed


def test_cut_json_with_no_stated_length_is_tried_again(nhl, sqlite):
    nhl.fail("/v1/roster/TOR", server.cut_with_no_length, times=1)
    etl("run", "rosters").ok()
    assert nhl.paths.count(f"/v1/roster/TOR/{SEASON}") == 2


def test_a_failed_country_lookup_is_made_good_later(nhl, sqlite, never_failed):
    nhl.fail(f"/v1/roster/TOR/{PAST}", 500)
    assert etl("run").exit_code == 3
    nhl.heal()
    etl("run").ok()
    assert sqlite.dump(DATA).items() <= never_failed.items()


def test_both_jobs_failing_is_exit_1(nhl, sqlite):
    nhl.fail("/", 503)
    assert etl("run").exit_code == 1
    assert sqlite.statuses() == ["failed", "failed"]


def many_teams(league):
    league.start_season(SEASON, teams={f"T{number:02}": (None, None) for number in range(40)})


@pytest.mark.parametrize("form", ["seconds", "date"])
@pytest.mark.slow
def test_retry_after_pauses_every_worker(nhl, league, sqlite, form):
    many_teams(league)

    def throttle(handler, _body):
        later = format_datetime(datetime.now(UTC) + timedelta(seconds=2), usegmt=True)
        handler.send(b"", 429, Retry_After="1" if form == "seconds" else later)

    nhl.fail("/v1/roster/T03", throttle, times=1)
    etl("run", "rosters", "--rate-limit", "40").ok()
    times = [time for time, _, _ in nhl.requests]
    assert max(later - earlier for earlier, later in pairwise(times)) > 0.5


def test_a_retry_after_past_the_cap_stops_the_run(nhl, league, sqlite):
    many_teams(league)
    nhl.fail("/v1/roster", server.throttle("86400"))
    result = etl("run", "rosters")
    assert result.exit_code == 1 and "86400" in result.err
    assert len(nhl.paths) <= 3 + 16


def test_workers_that_are_all_told_to_wait_stop_together(nhl, league, sqlite, soon_gives_up):
    many_teams(league)
    nhl.fail("/v1/roster", server.throttle("60"))
    result = etl("run", "rosters")
    assert result.exit_code == 1 and "nothing has succeeded" in result.err
    assert len(nhl.paths) <= 3 + 16


def test_the_rate_limit_holds_across_workers(nhl, sqlite):
    etl("run", "rosters", "--rate-limit", "5").ok()
    times = [time for time, _, _ in nhl.requests]
    assert len(times) == 7 and times[-1] - times[0] > 4 * 0.2
    assert all(
        headers["User-Agent"].startswith("nhl-scrabble-etl/") for *_, headers in nhl.requests
    )


def test_a_source_that_is_plainly_down_is_left_alone(nhl, league, sqlite):
    many_teams(league)
    for year in range(2000, 2010):
        league.add_season(year * 10001 + 1)
    nhl.fail("/v1/roster", 503)
    result = etl("backfill")
    assert "source is down" in result.err
    assert len(nhl.paths) < 40 * 4 and not [path for path in nhl.paths if "/200" in path]
    assert sqlite.value("select count(*) from etl_run_problems where subject like 'T%'") == 40


def test_one_broken_endpoint_does_not_stop_a_backfill(nhl, league, sqlite):
    league.add_season(PAST, teams={f"T{number:02}": (None, None) for number in range(12)})
    league.add_season(20102011)
    nhl.fail("/v1/club-stats", 500)
    assert etl("backfill", "--rate-limit", "50").exit_code == 3
    assert sqlite.column("select season from seasons") == [20102011, SEASON]


def test_the_word_list_is_fetched_conditionally(nhl, sqlite):
    etl("run", "words").ok()
    assert "no change" in etl("run", "words").ok().out
    etl("run", "words", "--word-tiles", "french").ok()
    assert ["If-None-Match" in headers for *_, headers in nhl.requests] == [False, True, False]


def test_a_word_list_with_only_a_date_is_fetched_conditionally_too(nhl, sqlite):
    modified = "Wed, 21 Jan 2026 07:28:00 GMT"
    nhl.fail(server.WORDS, lambda handler, body: handler.send(body, Last_Modified=modified))
    etl("run", "words").ok()
    etl("run", "words").ok()
    assert [headers["If-Modified-Since"] for *_, headers in nhl.requests] == [None, modified]


def test_the_default_lists_checksum_is_checked(nhl, sqlite, monkeypatch):
    monkeypatch.setattr(word_source, "DEFAULT_URL", nhl.url + server.WORDS)
    monkeypatch.delenv("ETL_WORDS_SOURCE")
    etl("run", "words").refused(1, "checksum")
    assert sqlite.rows("select * from legal_words") == []


@pytest.mark.slow
def test_the_real_default_list_has_that_checksum(shared, nhl, sqlite, monkeypatch):
    monkeypatch.setattr(word_source, "DEFAULT_URL", nhl.url + server.WORDS)
    nhl.words = (shared / "words/letterpress-en.txt").read_bytes()
    assert "270,652 words" in etl("run", "words", "--words-source", "default").ok().out
