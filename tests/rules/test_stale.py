from datetime import UTC, datetime, timedelta

from etl.core.days import TICK, start_of_next_day
from etl.core.records import Standings
from etl.rules.clock import is_clock_confirmed, mended_times
from etl.rules.ledger import changes_between, listed_rosters
from etl.rules.stale import stale_copies
from etl.rules.stored import StoredLeague, StoredSeason

NOW = datetime(2026, 3, 10, 10, tzinfo=UTC)
TEAMS = [f"T{number}" for number in range(17)]


def roster(day):
    return {day: ("Al", "Stone")}


def time_of(day):
    return NOW + timedelta(days=day)


def stale_teams(days):
    """After three days on which every roster changed, each team gives that of one of the `days`."""
    ledger = [
        change
        for day in range(3)
        for team in TEAMS
        for change in changes_between(
            team, roster(day - 1) if day else {}, roster(day), time_of(day)
        )
    ]
    replies = {team: roster(day) for team, day in zip(TEAMS, days, strict=False)}
    return stale_copies(replies, listed_rosters(ledger), sorted(ledger))


def test_each_group_of_eight_that_goes_back_is_stale():
    assert stale_teams([0] * 8) == dict.fromkeys(TEAMS[:8], (8, time_of(0)))
    assert stale_teams([0] * 9 + [1] * 8).keys() == set(TEAMS)
    assert stale_teams([0] * 8 + [1] * 7 + [5]).keys() == set(TEAMS[:8])


def test_smaller_groups_and_unchanged_teams_are_not():
    assert stale_teams([0] * 7 + [1] * 7) == stale_teams([2] * 9 + [5] * 8) == {}


def test_future_times_go_just_before_now_but_after_every_sound_one():
    future = [time_of(400), time_of(365)]
    assert mended_times(future, time_of(-1), NOW) == {
        future[1]: NOW - 2 * TICK,
        future[0]: NOW - TICK,
    }
    assert mended_times(future, NOW, NOW) == {future[1]: NOW + TICK, future[0]: NOW + 2 * TICK}
    assert start_of_next_day(NOW) == datetime(2026, 3, 11, tzinfo=UTC)


def test_a_clock_is_confirmed_only_by_the_same_date_from_a_source_that_is_no_old_copy():
    league = StoredLeague(20252026, {20252026: StoredSeason(NOW.date(), is_followed=True)})

    def is_confirmed(standings_day, source_day):
        standings = Standings(
            20252026, time_of(standings_day).date(), {}, time_of(source_day).date()
        )
        return is_clock_confirmed(standings, league, NOW)

    assert is_confirmed(0, 0)
    assert not is_confirmed(0, 1) and not is_confirmed(0, -1) and not is_confirmed(-1, 0)
