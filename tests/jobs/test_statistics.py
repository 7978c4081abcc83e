"""The query planner's statistics keep up with a history that grows by a day at a time."""

from tests.support import days


def test_daily_runs_keep_the_statistics_within_half_of_the_history(nhl, sqlite):
    query = "select stat from sqlite_stat1 where tbl = 'base_roster_loads'"
    for day in range(9):
        days.run(day)
        estimate = int(sqlite.value(query).split()[0])
        assert estimate > sqlite.value("select count(*) from base_roster_loads") / 2
