"""What a run records and says about itself."""

from etl import api
from tests.support import days


def test_a_summary_gives_what_was_added(nhl, sqlite):
    rosters, words = api.run().runs
    assert rosters.summary == "2025-26, 4 rosters, 16 entries added"
    assert words.summary.startswith("6 words, 6 added")


def test_a_run_that_was_killed_ends_when_the_next_writer_finds_it(nhl, sqlite):
    days.run(0)
    sqlite.execute("update etl_runs set status = 'running', finished_at = null")
    days.run(1)
    (killed, _) = sqlite.dump(["etl_runs"], times=True)["etl_runs"]
    assert killed[2:5] == ("interrupted", days.at(0)(), days.at(1)())
