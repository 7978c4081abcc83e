import shlex
import subprocess
from pathlib import Path

import pytest

from etl import sample
from tests.sample import make_sample
from tests.support.program import etl, etl_process

pytestmark = pytest.mark.starts_empty


def test_the_sample_is_what_its_script_makes():
    is_same = sample.REPLIES.read_text("utf-8") == make_sample.text()
    assert is_same, "run `make sample`"


@pytest.mark.slow
def test_the_demo_ignores_the_variables_and_suggests_commands_that_work(sqlite):
    result = etl_process("demo").ok()
    assert "invented" in result.out and "invented" in Path("nhl_scrabble_demo.html").read_text()
    assert result.err == "" and not sqlite.location.path.exists()
    suggested = [line for line in result.out.splitlines() if "--database-url" in line]
    assert len(suggested) == 3
    for command in suggested:
        assert "invented" in subprocess.check_output(shlex.split(command), text=True)


@pytest.mark.slow
def test_a_second_demo_adds_nothing_and_real_data_is_refused(nhl, sqlite):
    etl("demo", "--database-url", sqlite.url).ok()
    before = sqlite.dump()
    assert [len(before[view]) for view in ("seasons", "team_rankings")] == [2, 32]
    assert sqlite.column("select league_rank from player_rankings limit 3") == [1, 1, 3]
    assert {move for move, *_ in sqlite.moves()} == {"joined", "left", "moved", "renamed"}
    assert etl("demo", "-q", "--database-url", sqlite.url).ok().out == ""
    for command in (["run"], ["run", "words"], ["backfill"]):
        etl(*command).refused(2, "never mix")
    assert sqlite.dump() == before


def test_the_demo_refuses_real_data(nhl, sqlite):
    etl("run", "words").ok()
    etl("demo", "--database-url", sqlite.url).refused(2, "real data")
