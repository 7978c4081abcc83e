"""One SQLite file, with the job under one user and a dashboard under another."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.support.accounts import (
    DASHBOARD,
    JOB,
    JOBS_GROUP,
    NOT_ROOT,
    as_the_dashboard,
    etl_as_the_job,
    start_as_the_dashboard,
)
from tests.support.manual import block, here, shell, sqlite3_path
from tests.support.program import ROOT, etl, finish

pytestmark = [pytest.mark.slow, pytest.mark.over_http]

RUNNING = "docs/running.md"
COUNT_RUNS = "select count(*) from etl_runs;"


@pytest.fixture
def home(nhl, monkeypatch):
    """The job's folder, with its database. Other users cannot enter pytest's own folders."""
    if os.geteuid() != 0:
        pytest.skip(NOT_ROOT)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for package in ("etl", "migrations"):  # They may not be able to read the checkout either.
            shutil.copytree(ROOT / package, folder / package)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("ETL_DATABASE_URL", str(folder / "nhl.db"))
        etl("run").ok()
        for path in (folder, *folder.glob("nhl.db*")):
            shutil.chown(path, JOB, JOBS_GROUP)
            path.chmod(0o755 if path.is_dir() else 0o644)
        yield folder


def client(file="nhl.db"):
    return shutil.which("sqlite3", path=sqlite3_path()), "-readonly", file


def stop_the_job_with_a_query(home):
    home.chmod(0o777)
    assert as_the_dashboard(*client(), COUNT_RUNS).ok().out == "2\n"
    return etl_as_the_job("run")


def follow_the_recipe():
    """Returns the groups that it gives the dashboard, in place of changing a real account."""
    usermod, *others = here(block(RUNNING, "sh", "usermod")).splitlines()
    assert usermod == "usermod -aG nhl grafana"
    shell("\n".join(others).replace(" nhl ", f" {JOBS_GROUP} ")).ok()
    return [JOBS_GROUP]


def test_the_error_names_the_files_their_owner_and_a_cure_that_works(home):
    files = [home / "nhl.db-wal", home / "nhl.db-shm"]
    owned = [f"{file.name} (owned by {DASHBOARD})" for file in files]
    result = stop_the_job_with_a_query(home).refused(1, *owned, "Never delete")
    assert [file.owner() for file in files] == [DASHBOARD, DASHBOARD]

    (cure,) = re.findall("`(chown .*?)`", result.err)
    shell(cure).ok()
    etl_as_the_job("run").ok()


def test_a_lock_file_that_root_has_left_is_named_with_its_owner(home):
    os.chown("nhl.db.lock", 0, 0)
    result = etl_as_the_job("run").refused(1, "nhl.db.lock (owned by root)", f"chown {JOB}")
    assert "folder" not in result.err


def test_an_owner_with_no_name_is_given_by_number(home):
    """As a user in a container is."""
    stop_the_job_with_a_query(home)
    os.chown("nhl.db-shm", 54321, -1)
    etl_as_the_job("run").refused(1, "nhl.db-shm (owned by 54321)")


def test_the_side_files_are_not_blamed_if_the_database_itself_is_read_only(home):
    stop_the_job_with_a_query(home)
    Path("nhl.db").chmod(0o444)
    assert "chown" not in etl_as_the_job("run").refused(1, "permissions of the file").err


def test_the_recipe_lets_them_take_turns_and_overlap(home):
    assert as_the_dashboard(*client(), COUNT_RUNS).exit_code != 0
    groups = follow_the_recipe()
    assert as_the_dashboard(*client(), COUNT_RUNS, groups=groups).ok().out == "2\n"
    assert Path("nhl.db-shm").owner() == DASHBOARD
    etl_as_the_job("run").ok()

    dashboard = start_as_the_dashboard(*client(), groups=groups)
    print(COUNT_RUNS, file=dashboard.stdin, flush=True)
    assert dashboard.stdout.readline() == "4\n"
    etl_as_the_job("run").ok()
    assert finish(dashboard, COUNT_RUNS).ok().out == "6\n"


def test_the_recipe_mends_a_job_that_is_already_stopped(home):
    stop_the_job_with_a_query(home).refused(1, "readonly")
    follow_the_recipe()
    etl_as_the_job("run").ok()


def test_a_dashboard_that_may_only_read_opens_each_days_copy(home):
    publish = here(block(RUNNING, "sh", "dashboard.db"))
    for runs in ("2\n", "4\n"):
        shell(f"umask 022; {publish}", PYTHONPATH=str(home)).ok()
        assert as_the_dashboard(*client("dashboard.db"), COUNT_RUNS).ok().out == runs
        etl_as_the_job("run").ok()
