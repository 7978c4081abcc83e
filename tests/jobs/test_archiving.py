"""`--archive`: each run keeps a snapshot, from which it can be replayed."""

import json
import signal
import zipfile
from pathlib import Path

import pytest

from tests.support import days
from tests.support.cases import cases
from tests.support.database import DATA, HISTORY, WITH_WORDS, Database
from tests.support.league import SEASON, player
from tests.support.program import etl, signalled

TOR = f"v1/roster/TOR/{SEASON}"
VIEWS = [*(view for view in DATA if view not in WITH_WORDS), *HISTORY]


@pytest.mark.over_http
def test_archived_runs_replay_to_the_same_history(nhl, league, sqlite, monkeypatch):
    monkeypatch.setenv("ETL_ARCHIVE", "kept/here")
    monkeypatch.setenv("ETL_NHL_SOURCE", f"{nhl.url}?key=hunter2")
    days.start_full_season(league)
    league.add_season(20242025)
    league.add_season(20102011)
    codes = [etl("backfill", "--seasons", "2024..").exit_code]
    for fault, flags in ((503, []), (b"{not json", []), (None, []), (None, ["--force"])):
        league.sign("BOS", player(len(codes), "New Man"))
        if fault:
            nhl.fail(f"/{TOR}", fault)
        else:
            del league.now.rosters["TOR"][9:]
        codes.append(etl("run", *flags).exit_code)
        nhl.heal()
    etl("run", "words").ok()
    assert codes == [0, 3, 3, 3, 0]

    files = sorted(Path("kept/here").iterdir())
    times = sqlite.dump(["etl_runs"], times=True)["etl_runs"]
    assert [file.name for file in files] == [
        f"{started_at:%Y-%m-%dT%H%M%SZ}.zip"
        for _, job, _, started_at, *_ in times
        if job != "words"
    ]
    failed, malformed = map(zipfile.ZipFile, files[1:3])
    assert json.loads(failed.read("manifest.json")) == {
        "command": "run",
        "flags": {"force": False},
        "failed": {TOR: "unavailable"},
    }
    assert malformed.read(f"{TOR}.json") == b"{not json"

    replayed = Database("replayed.db")
    assert etl("replay", "kept/here", *replayed.flags).exit_code == 3
    assert replayed.dump(VIEWS, times=True) == sqlite.dump(VIEWS, times=True)
    assert replayed.statuses() == ["ok", "partial", "partial", "partial", "ok"]
    assert "0 snapshots loaded" in etl("replay", *files).ok().out


def test_an_archive_that_cannot_be_written_does_not_stop_the_load(nhl, sqlite):
    Path("file").touch()
    etl("run", "--archive", "file/below").refused(3, "Cannot write", "no snapshot")
    assert sqlite.value("select count(*) from team_rankings") == 4


@pytest.mark.over_http
@pytest.mark.slow
def test_a_killed_run_leaves_no_zip(nhl, sqlite):
    assert (
        signalled(signal.SIGKILL, "base_roster_loads", 3, "run", "--archive", ".").exit_code == -9
    )
    assert not list(Path().glob("*.zip"))


@cases(
    ("number", "resumes"),
    {
        "killed": (signal.SIGKILL, False),
        "killed and resumed": (signal.SIGKILL, True),
        "terminated": (signal.SIGTERM, False),
        "terminated and resumed": (signal.SIGTERM, True),
    },
)
@pytest.mark.over_http
@pytest.mark.slow
def test_the_archive_of_a_stopped_backfill_holds_what_was_committed(
    nhl, league, sqlite, number, resumes
):
    for season in (20102011, 20112012, 20122013):
        league.add_season(season)
    assert signalled(number, "into base_seasons", 3, "backfill", "--archive", "kept").exit_code
    assert sqlite.column("select season from seasons") == [20122013, SEASON]
    if resumes:
        etl("backfill", "--archive", "kept").ok()
    etl("replay", "kept", *(replayed := Database("replayed.db")).flags).ok()
    assert replayed.dump(VIEWS, times=True) == sqlite.dump(VIEWS, times=True)


@pytest.mark.parametrize("command", ["run", "backfill"])
def test_a_new_database_beside_an_old_archive_is_noticed_once(archived_days, sqlite, command):
    sqlite.location.path.unlink()
    said = etl(command, "--quiet", "--archive", "archive").ok().err
    assert "warning" in said and "3 snapshots" in said and "replay" in said
    assert etl(command, "--quiet", "--archive", "archive").ok().err == ""
