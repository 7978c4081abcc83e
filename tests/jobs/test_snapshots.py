"""`--archive`, a zip as a source, `replay` and `run --dry-run`."""

import json
import shutil
import signal
import zipfile
from pathlib import Path

import pytest

from etl import api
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


def test_a_snapshot_that_failed_is_replayed_once(nhl, sqlite):
    days.run(0, archive="kept", database_url="live.db")
    nhl.fail("/", 404)
    days.run(1, archive="kept", database_url="live.db")
    assert "2 snapshots loaded" in etl("replay", "kept").out
    assert "0 snapshots loaded" in etl("replay", "kept").ok().out
    assert sqlite.statuses() == ["ok", "failed"]


@pytest.fixture
def three_days(league):
    for number, name in enumerate(["2026-04-11", "2026-04-12T09:30 copy", "2026-04-13T100000Z"]):
        league.sign("TOR", player(number + 1, "New Man"))
        league.write(Path("days") / name)
    shutil.make_archive("days/2026-04-11", "zip", "days", "2026-04-11")
    shutil.rmtree("days/2026-04-11")
    Path("days/README.txt").touch()


def test_a_replay_takes_each_snapshots_time_and_can_be_resumed(three_days, db):
    assert api.replay(Path("days/2026-04-11.zip")).skipped == 0
    result = api.replay(["days"])
    assert (result.status, result.skipped, len(result.runs)) == ("ok", 1, 2)
    dump = db.dump(["roster_moves", "seasons", "etl_runs"], times=True)
    assert [f"{row[0]:%d %H:%M}" for row in dump["roster_moves"][:2]] == ["12 09:30", "13 10:00"]
    assert dump["seasons"][0][-1] == dump["etl_runs"][-1][3] == dump["etl_runs"][-1][4]
    assert f"{dump['etl_runs'][0][3]:%d %H:%M}" == "11 00:00"


@pytest.mark.slow
def test_a_kill_during_a_replay_loses_nothing(nhl, league, db, new_database):
    league.add_season(20242025)
    etl("backfill", "--archive", "kept", *(live := new_database()).flags).ok()
    assert signalled(signal.SIGKILL, "into base_seasons", 2, "replay", "kept").exit_code == -9
    db.wait_until_unlocked()
    etl("replay", "kept").ok()
    assert db.dump(VIEWS) == live.dump(VIEWS)


def test_a_zip_is_a_source(three_days, sqlite):
    etl("run", "rosters", "--nhl-source", "days/2026-04-11.zip").ok()
    assert sqlite.value("select count(*) from player_rankings") == 17


def test_a_folder_may_have_a_manifest_of_its_own(league, sqlite):
    (league.write(Path("replies")) / "manifest.json").write_text('{"files": 12}')
    etl("run", "rosters", "--nhl-source", "replies").ok()


@pytest.mark.starts_empty
def test_what_is_not_a_snapshot(three_days, sqlite):
    Path("2026-01-01.zip").write_text("not a zip")
    etl("replay", "days", "2026-01-01.zip").refused(2, "2026-01-01.zip", "not a zip")
    etl("run", "--nhl-source", "2026-01-01.zip").refused(2, "not a zip")
    for name in ("latest.zip", "2026-13-01.zip"):
        etl("replay", shutil.copy("days/2026-04-11.zip", name)).refused(2, name, "with a date")
    etl("replay", "nowhere").refused(2, "does not exist")
    Path("empty").mkdir()
    etl("replay", "empty").refused(2, "no snapshot")
    assert not sqlite.location.path.exists()


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_zip_bomb(sqlite, method):
    with zipfile.ZipFile("2026-01-01.zip", "w", method) as archive:
        archive.writestr("v1/standings/now.json", bytes(6_000_000))
    etl("replay", "2026-01-01.zip").refused(3, "too large", "5 MB")


def everything(db):
    return db.location.path.read_bytes() if db.is_sqlite else db.dump(db.tables(), times=True)


def test_a_dry_run_says_what_would_change_and_exits_as_the_run_would(nhl, league, db):
    days.start_full_season(league)
    etl("run").ok()
    before = everything(db)
    league.sign("BOS", league.release("TOR", 3010))
    del league.now.rosters["BUF"][9:]
    nhl.words += b"zebra\nx\n"

    result = etl("run", "--dry-run", "--archive", "kept")
    assert result.exit_code == 3
    for text in ("Zedeee Xyyyyyyyyyy moved from TOR to BOS", "BUF 2025-26: The roster is held"):
        assert text in result.out
    assert "ZEBRA" in result.out and "1 too short (such as 'x')" in result.out
    assert everything(db) == before and not Path("kept").exists()
    assert etl("run").exit_code == 3
    assert "ZEBRA" in etl("run", "words", "--dry-run").ok().out


@pytest.mark.starts_empty
def test_a_dry_run_creates_nothing(nhl, db, tmp_path):
    assert "16 entries added" in etl("run", "--dry-run").ok().out
    assert (
        not list(db.location.path.parent.glob(f"{db.location.path.name}*"))
        if db.is_sqlite
        else not db.tables()
    )


@pytest.mark.slow
def test_the_recorded_days(shared, postgres_server, tmp_path):
    databases = [Database(tmp_path / "days.db"), Database(postgres_server.create_database())]
    for database in databases:
        result = api.replay(shared / "nhl-daily", database_url=database.url)
        assert (result.status, len(result.runs)) == ("ok", 65)
        kinds = [move for move, *_ in database.moves()]
        assert list(map(kinds.count, ("joined", "left", "moved", "renamed"))) == [378, 325, 76, 6]
        etl("check", *database.flags).ok()
    is_same = databases[0].dump(times=True) == databases[1].dump(times=True)
    assert is_same

    for day, players, points, first, toronto in (
        ("2025-10-22", 772, 17916, ("NYI", 616), (23, 539)),
        ("2026-03-08", 793, 18330, ("BUF", 678), (30, 513)),
        ("2026-03-31", 825, 18967, ("CGY", 690), (23, 573)),
    ):
        rows = json.loads(etl("rankings", "--as-of", day, "--format", "json", *database.flags).out)
        assert [sum(r[key] for r in rows) for key in ("player_count", "total_score")] == [
            players,
            points,
        ]
        assert (rows[0]["team"], rows[0]["total_score"]) == first
        assert [(r["league_rank"], r["total_score"]) for r in rows if r["team"] == "TOR"] == [
            toronto
        ]
