"""A zip or a folder of replies as a source."""

import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support.league import SEASON
from tests.support.program import etl


def test_a_zip_is_a_source(three_snapshots, sqlite):
    etl("run", "rosters", "--nhl-source", "days/2026-04-11.zip").ok()
    assert sqlite.value("select count(*) from player_rankings") == 17


def test_a_folder_may_have_a_manifest_of_its_own(league, sqlite):
    (league.write(Path("replies")) / "manifest.json").write_text('{"files": 12}')
    etl("run", "rosters", "--nhl-source", "replies").ok()
    assert sqlite.rosters(SEASON) == league.rosters(SEASON, "listed")


@pytest.mark.starts_empty
def test_what_is_not_a_snapshot(three_snapshots, sqlite):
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
