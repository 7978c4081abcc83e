"""`run --dry-run`."""

from pathlib import Path

import pytest

from tests.support import days
from tests.support.program import etl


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
