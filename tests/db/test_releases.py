"""Upgrades what the releases themselves have written. Their code comes from git."""

import shutil
import subprocess
from pathlib import Path

import pytest

from etl.db import views
from tests.support.league import League
from tests.support.program import NO_HISTORY, ROOT, etl, etl_process
from tests.support.revisions import view_texts

pytestmark = [pytest.mark.slow, pytest.mark.starts_empty]

RELEASES = {
    "0001": "8562e84",
    "0002": "4c6b98e",
    "0003": "27cfd40",
    "0004": "4334455",
    "0005": "0e62974",
}


def check_out(commit):
    command = ["git", "-C", ROOT, "archive", "-o", Path("release.tar").absolute(), commit]
    if not shutil.which("git") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip(NO_HISTORY)
    subprocess.run(["tar", "xf", "release.tar", "etl", "migrations"], check=True)


@pytest.mark.parametrize("revision", RELEASES)
def test_an_upgrade_gives_the_views_of_a_new_database(db, new_database, revision):
    check_out(RELEASES[revision])  # A process finds it, since it is in the working directory.
    etl_process("run", "rosters", "--nhl-source", League().write(Path("replies"))).ok()
    assert view_texts(db).keys() == views.views_at(revision)
    db.execute("create view mine as select team, total_score from team_rankings")
    db.execute("create view unpromised as select player_id, full_name from base_latest_names")
    before = db.rows("select * from mine")

    assert f"from format {revision}" in etl("migrate").ok().err

    assert db.rows("select * from mine") == before != []
    assert len(db.rows("select * from unpromised")) == 16
    db.execute("drop view mine", "drop view unpromised")
    etl("migrate", *(new := new_database()).flags).ok()
    assert view_texts(db) == view_texts(new)
