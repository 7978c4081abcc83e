from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from etl.db.writer import lock_database
from etl.jobs.schedule import RETRY_DELAYS, Cron, Timetable
from tests.support import server
from tests.support.cases import cases
from tests.support.program import etl, finish, start

pytestmark = pytest.mark.over_http

NEVER = "0 0 29 2 *"
EVERY_SECOND = "* * * * * *"


def ticks(expression, since, count, zone="UTC"):
    cron, time = Cron(expression, zone), None
    now = datetime.fromisoformat(since).replace(tzinfo=ZoneInfo(zone))
    times = [time := cron.get_next_fire_time(time, now.astimezone(UTC)) for _ in range(count)]
    return [f"{time.astimezone(ZoneInfo(zone)):%a %d %H:%M}" for time in times]


@pytest.mark.parametrize("sunday", ["0", "7", "SUN"])
def test_sunday(sunday):
    assert ticks(f"0 9 * * {sunday}", "2026-01-01", 2) == ["Sun 04 09:00", "Sun 11 09:00"]


def test_day_of_month_or_day_of_week():
    assert ticks("0 9 7 * 1", "2026-01-01", 3) == ["Mon 05 09:00", "Wed 07 09:00", "Mon 12 09:00"]


def test_once_on_each_clock_change():
    zone = "America/Toronto"
    assert ticks("30 2 * * *", "2026-03-08", 2, zone) == ["Sun 08 03:00", "Mon 09 02:30"]
    assert ticks("30 1 * * *", "2026-11-01", 2, zone) == ["Sun 01 01:30", "Mon 02 01:30"]
    second_ten_past_one = datetime(2026, 11, 1, 6, 10, tzinfo=UTC)
    assert Cron("30 1 * * *", zone).after(second_ten_past_one).day == 2


@cases(
    "flags",
    {
        "minute": ["--rosters", "61 * * * *"],
        "never": ["--words", "0 0 31 2 *"],
        "zone": ["--timezone", "Mars/Base"],
        "tiles": ["--word-tiles", "elvish"],
    },
)
def test_a_wrong_setting_stops_it_at_once(sqlite, flags):
    result = etl("schedule", *flags)
    assert result.exit_code == 2 and flags[1] in result.err


def test_it_says_how_an_expression_was_read():
    assert "At 10:00 every day, America/Toronto" in Cron("0 10 * * *", "America/Toronto").explain()
    assert "minute 10 of every hour" in (six := Cron("0 10 * * * *", "UTC").explain())
    assert "the first is the second" in six


def serve(crons, outcomes, last_successes=(), delays=()):
    """Runs a timetable until the scripted outcomes run out. Returns the jobs that it ran."""
    ran, outcomes = [], list(outcomes)

    def run_job(name):
        ran.append(name)
        if not outcomes:
            raise KeyboardInterrupt
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    timetable = Timetable(
        {name: Cron(cron, "UTC") for name, cron in crons.items()}, run_job, delays
    )
    with pytest.raises(KeyboardInterrupt):
        timetable.serve(dict(last_successes))
    return ran


def test_at_start_only_what_is_overdue_runs_and_only_once():
    now = datetime.now(UTC)
    crons = {"fresh": NEVER, "missed": "0 0 1 1 *", "new": NEVER, "clock": EVERY_SECOND}
    successes = {"fresh": now, "missed": now - timedelta(days=2000), "clock": now}
    assert serve(crons, [True, True], successes) == ["missed", "new", "clock"]


@pytest.mark.slow
def test_a_failing_job_is_retried_three_times_and_outlived():
    assert [delay.total_seconds() / 60 for delay in RETRY_DELAYS] == [5, 15, 60]
    outcomes = [False, RuntimeError("bug"), False, False]
    soon = (datetime.now(UTC) + timedelta(seconds=3)).second
    crons = {"job": NEVER, "clock": f"{soon} * * * * *"}
    ran = serve(crons, outcomes, {"clock": datetime.now(UTC)}, [timedelta(seconds=0.01)] * 3)
    assert ran == ["job"] * 4 + ["clock"]


@pytest.mark.slow
def test_a_waiting_retry_is_cancelled_when_the_job_runs_again():
    """The job fails at once, its tick comes within 2 s, and the retry would come at 2.5 s."""
    now = datetime.now(UTC)
    tick, end = ((now + timedelta(seconds=seconds)).second for seconds in (2, 4))
    crons = {"job": f"{tick} * * * * *", "clock": f"{end} * * * * *"}
    ran = serve(crons, [False, True], {"clock": now}, [timedelta(seconds=2.5)])
    assert ran == ["job", "job", "clock"]


def read_until(process, text, count=1):
    lines = []
    while sum(text in line for line in lines) < count:
        lines.append(process.stderr.readline())
        assert lines[-1], lines
    return "".join(lines)


@pytest.mark.slow
def test_it_catches_up_then_ticks_and_exits_0_mid_request(nhl, db):
    process = start("schedule", "--rosters", EVERY_SECOND, "--words", NEVER)
    log = read_until(process, "rosters ok", 2)
    nhl.fail("/v1/roster", server.hang)
    assert nhl.hanging.wait(60)
    process.terminate()
    assert process.wait(5) == 0
    assert (
        "means: Every second" in log and "words: next run at" in log and log.count("words ok") == 1
    )
    assert db.statuses()[-1] == "interrupted" and set(db.statuses()[:-1]) == {"ok"}


@pytest.mark.slow
def test_a_restart_runs_nothing_that_is_up_to_date(nhl, sqlite):
    etl("run", "words").ok()
    process = start("schedule", "--rosters", NEVER, "--words", NEVER)
    read_until(process, "rosters: next run at", 2)
    process.terminate()
    finish(process).ok()
    assert sqlite.column("select job from etl_runs order by id") == ["words", "rosters"]


@pytest.mark.slow
def test_a_list_whose_url_is_not_given_is_kept(nhl, sqlite, monkeypatch):
    etl("run").ok()
    monkeypatch.delenv("ETL_WORDS_SOURCE")
    process = start("schedule", "--rosters", NEVER, "--words", EVERY_SECOND)
    log = read_until(process, "words ok")
    process.terminate()
    finish(process).ok()
    assert "ETL_WORDS_SOURCE" in log and "retry" not in log


@pytest.mark.slow
def test_a_locked_out_job_is_retried(nhl, sqlite):
    with lock_database(sqlite.location):
        process = start("schedule")
        assert "Another writer" in read_until(process, "words: retry at")
    process.terminate()
    finish(process).ok()


@pytest.mark.slow
def test_a_partial_run_is_retried(nhl, sqlite):
    etl("run", "words").ok()
    nhl.fail("/v1/roster/TOR", 404)
    process = start("schedule", "--rosters", NEVER, "--words", NEVER)
    log = read_until(process, "rosters: next run at", 2)
    process.terminate()
    finish(process).ok()
    assert "rosters partial" in log and "rosters: retry at" in log
