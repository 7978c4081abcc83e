"""`etl.api`, and the same result as JSON."""

import dataclasses
import json
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from etl import api
from etl.db.writer import lock_database
from tests.support.cases import cases
from tests.support.database import Database
from tests.support.league import player
from tests.support.program import etl, etl_process

pytestmark = pytest.mark.over_http


def test_a_result(nhl, league, db):
    first = api.run()
    assert (first.status, first.exit_code, first.raise_for_status()) == ("ok", 0, None)
    assert [(run.id, run.job) for run in first.runs] == [(1, "rosters"), (2, "words")]
    assert (first.runs[0].counts["entries_added"], first.runs[1].counts["words_added"]) == (16, 6)
    assert first.runs[0].started_at == first.runs[1].started_at < first.runs[1].finished_at
    assert pickle.loads(pickle.dumps(first)) == first
    with pytest.raises(dataclasses.FrozenInstanceError):
        first.status = "failed"

    league.trade(200, "TOR", "BOS")
    league.sign("MIN", player(1, "New Man"))
    nhl.fail("/v1/roster/VAN", 500)
    second = api.run("rosters")
    (run,) = second.runs
    assert (second.status, second.exit_code, run.problems[0].subject) == (
        "partial",
        3,
        "VAN 2025-26",
    )
    assert {name: count for name, count in run.counts.items() if count} == {
        "rosters_loaded": 3, "entries_added": 2, "entries_removed": 1, "joined": 1, "moved": 1,
    }  # fmt: skip
    assert dict(db.rows("select name, count from etl_run_counts where run_id = 3")) == run.counts
    with pytest.raises(api.EtlError, match=r"partial.*VAN 2025-26.*HTTP 500"):
        second.raise_for_status()

    nhl.fail("/", 500)
    assert (api.backfill("2025").status, api.run().exit_code) == ("failed", 1)


def test_a_change_of_position_is_counted(league, sqlite):
    api.run("rosters")
    league.now.rosters["TOR"][0]["positionCode"] = "R"
    counts = api.run("rosters").runs[0].counts
    assert (counts["entries_changed"], counts["renamed"]) == (1, 0)


@pytest.mark.starts_empty
def test_keywords_take_paths_and_beat_their_variables(league, sqlite, tmp_path):
    (words := tmp_path / "words.csv").write_text("1,ale\n2,wall\n")
    result = api.backfill(
        database_url=tmp_path / "other.db",
        nhl_source=league.write(tmp_path / "replies"),
        words_source=words,
        words_column=2,
        rate_limit=0,
    )
    assert result.status == "ok" and not sqlite.location.path.exists()
    assert Database(tmp_path / "other.db").column("select word from legal_words") == ["ALE", "WALL"]


@cases(
    "call",
    {
        "job": lambda: api.run("both"),
        "rate limit": lambda: api.run(rate_limit=-1),
        "timeout": lambda: api.run(timeout="soon"),
        "schema": lambda: api.run(schema="hockey"),
        "NHL source": lambda: api.run(nhl_source=Path("nowhere")),
        "pattern": lambda: api.run(words_pattern="("),
        "words source": lambda: api.run("words", words_source=Path("nowhere")),
        "season": lambda: api.backfill("last"),
        "lost season": lambda: api.backfill("2004"),
        "no snapshots": lambda: api.replay([]),
    },
)
def test_a_wrong_setting_raises(nhl, sqlite, call):
    with pytest.raises(api.SettingError):
        call()


def test_a_held_lock_raises(nhl, db):
    with lock_database(db.location), pytest.raises(api.LockedError) as raised:
        api.run()
    assert isinstance(raised.value, api.EtlError)


@pytest.mark.starts_empty
@pytest.mark.slow
def test_it_prints_nothing_and_sets_nothing_up(nhl, sqlite):
    nhl.fail("/v1/roster/TOR", 404)
    code = """if True:
        import gc, logging, signal
        def state():
            handlers = signal.getsignal(2), signal.getsignal(15), *logging.root.handlers
            return handlers, gc.get_threshold()
        before = state()
        from etl import api
        assert api.run().exit_code == 3 and state() == before
    """
    result = etl_process(python=("-c", code)).ok()
    assert result.out + result.err == ""


@pytest.mark.slow
def test_several_threads_at_once(nhl, new_database):
    urls = [new_database().url for _ in range(3)]
    with ThreadPoolExecutor() as threads:
        results = threads.map(lambda url: api.run(database_url=url), urls)
    assert [result.status for result in results] == ["ok"] * 3


def test_no_request_follows_an_exception(nhl, league, sqlite):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.backfill(rate_limit=10, progress=interrupt)
    time.sleep(0.05)  # For what was already sent to arrive.
    asked = len(nhl.requests)
    time.sleep(0.6)
    assert len(nhl.requests) == asked


@pytest.mark.parametrize("command", ["run", "backfill"])
def test_the_result_as_json(nhl, sqlite, command):
    nhl.fail("/v1/roster/TOR", 404)
    printed = etl(command, "--format", "json", "--quiet")
    result = json.loads(printed.out)
    assert (result["status"], result["exit_code"], printed.exit_code) == ("partial", 3, 3)
    assert list(result["runs"][0]) == [field.name for field in dataclasses.fields(api.RunResult)]
    assert result["runs"][0]["problems"][0]["subject"] == "TOR 2025-26"
    assert result["runs"][0]["started_at"].endswith("+00:00")
    with lock_database(sqlite.location):
        assert json.loads(etl(command, "--format", "json").out)["exit_code"] == 75
