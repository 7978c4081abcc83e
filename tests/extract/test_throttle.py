"""Every kind of wait ends after five minutes with no success."""

from functools import partial
from types import SimpleNamespace

import pytest

from etl.core.errors import SourceError
from etl.extract.http import client, throttle
from etl.extract.http.throttle import RetryPolicy
from tests.support import server
from tests.support.cases import cases
from tests.support.league import SEASON
from tests.support.program import etl

pytestmark = pytest.mark.over_http

STOPPED = "nothing has succeeded for 300 s"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The real policy, and one worker, on a clock that moves when it waits."""
    clock = SimpleNamespace(now=0)

    def monotonic():
        clock.now += 1e-6
        return clock.now

    class Event(throttle.Event):
        def wait(self, timeout):
            clock.now += timeout

    monkeypatch.setattr(throttle, "RetryPolicy", RetryPolicy)
    monkeypatch.setattr(throttle, "Event", Event)
    monkeypatch.setattr(client, "MAX_WORKERS", 1)
    for module in (client, throttle):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=monotonic))
    return clock


def asks_for_a_wait(status, seconds):
    return lambda handler, _: handler.send(b"", status, Retry_After=seconds)


def in_turn(*faults):
    """A fault that is each of these in turn. None is a healthy reply."""
    waiting = list(faults)

    def fault(handler, body):
        waiting.append(step := waiting.pop(0))
        return step(handler, body) if step else handler.send(body)

    return fault


def status(code):
    return lambda handler, _: handler.send(b"", code)


WAITS = {
    "429 with a wait": (asks_for_a_wait(429, 60), "HTTP 429"),
    "503 with a wait": (asks_for_a_wait(503, 120), "HTTP 503"),
    "429 with none": (status(429), "HTTP 429"),
    "each kind in turn": (in_turn(status(429), status(500), asks_for_a_wait(503, 120)), "HTTP"),
    "a 404 between waits": (in_turn(asks_for_a_wait(429, 120), status(404)), "HTTP 429"),
}


@cases(("fault", "cause"), WAITS)
def test_a_job_that_only_waits_stops_asking(nhl, league, sqlite, clock, fault, cause):
    league.add_season(20102011)
    nhl.fail("/v1/roster", fault)

    result = etl("backfill")

    assert f"{STOPPED} ({cause}" in result.err, result.err
    assert f"2010-11: Not asked for, because {STOPPED}" in result.err
    assert clock.now == pytest.approx(300, abs=1)
    assert etl("run", "rosters").exit_code == 1


def test_the_standings_are_no_success_for_a_run_that_loads_no_roster(nhl, sqlite):
    etl("run", "rosters").ok()
    before = sqlite.rows("select * from team_rankings")
    nhl.fail("/v1/roster", asks_for_a_wait(429, 60))
    result = etl("run", "rosters")
    assert result.exit_code == 1 and STOPPED in result.err
    assert sqlite.rows("select * from team_rankings") == before


def test_the_word_list_stops_by_the_same_rule(nhl, sqlite, clock):
    nhl.fail(server.WORDS, asks_for_a_wait(503, 120))
    etl("run", "words").refused(1, STOPPED, "HTTP 503")
    assert len(nhl.paths) == 3 and clock.now == pytest.approx(300, abs=1)


def test_waits_between_tries_count_too(nhl, sqlite, monkeypatch):
    monkeypatch.setattr(throttle, "RetryPolicy", partial(RetryPolicy, backoff=250))
    nhl.fail("/v1/roster", server.drop)
    result = etl("run", "rosters")
    assert result.exit_code == 1 and f"{STOPPED} (the connection failed" in result.err


def test_a_backfill_that_succeeds_between_its_waits_goes_on(nhl, league, sqlite, clock):
    league.add_season(20102011)
    nhl.fail("/v1/roster", in_turn(asks_for_a_wait(429, 120), asks_for_a_wait(503, 120), None))
    etl("backfill").ok()
    assert sqlite.column("select season from seasons") == [20102011, SEASON]
    assert clock.now > 3 * 300


def test_pauses_that_the_server_does_not_name_grow_to_a_minute():
    shared = throttle.Throttle(RetryPolicy(), rate_limit=0)
    pauses = [shared.back_off(shared.wait_for_turn()) for _ in range(8)]
    assert pauses == [1, 2, 4, 8, 16, 32, 60, 60]


def test_workers_that_wait_together_count_the_time_once(clock):
    shared = throttle.Throttle(RetryPolicy(), rate_limit=0)
    with pytest.raises(SourceError, match=STOPPED):
        for _ in range(100):
            for asked_at in [shared.wait_for_turn() for _ in range(16)]:
                shared.must_wait("HTTP 429")
                shared.back_off(asked_at)
    assert clock.now == pytest.approx(300, abs=1)


def test_the_five_minutes_run_from_a_success_that_arrives_during_a_pause(clock):
    shared = throttle.Throttle(RetryPolicy(), rate_limit=0)
    slow_request = shared.wait_for_turn()
    shared.must_wait("HTTP 503")
    shared.pause(120)
    clock.now = 10
    shared.succeeded(slow_request)
    with pytest.raises(SourceError, match=STOPPED):
        for _ in range(100):
            shared.wait_for_turn()
            shared.must_wait("HTTP 503")
            shared.pause(120)
    assert clock.now == pytest.approx(310, abs=1)
