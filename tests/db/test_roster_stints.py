"""`roster_stints`: who was listed on which days."""

import random

import pytest

from tests.support import days
from tests.support.league import SEASON, player


def stints(db, where):
    """With each day as that of April."""
    found = db.rows(f"select team, full_name, first_day, last_day from roster_stints where {where}")
    return [
        (team, name, int(str(first)[8:]), int(str(last)[8:])) for team, name, first, last in found
    ]


def test_a_stint_ends_with_a_move_or_a_new_name(league, db):
    days.run(0)
    league.sign("TOR", player(8, "Al Quick"))
    days.run(1)
    league.trade(8, "TOR", "BOS")
    days.run(4)
    league.release("BOS", 8)
    league.sign("BOS", player(8, "Alan Quick"))
    days.run(5)
    days.run(7)
    assert stints(db, "player_id = 8") == [
        ("BOS", "Al Quick", 14, 14),
        ("BOS", "Alan Quick", 15, 17),
        ("TOR", "Al Quick", 11, 13),
    ]
    scores = "select score from roster_stints_by_scoring where player_id = 8"
    assert db.column(f"{scores} and scoring = 'uniform'") == [7, 9, 7]


def test_only_how_a_day_ends_counts(league, sqlite):
    league.sign("TOR", stayer := player(8, "Al Stay"))
    days.run(0)
    league.release("TOR", 8)
    league.sign("TOR", player(9, "Al Visit"))
    days.run(1)
    league.release("TOR", 9)
    league.sign("TOR", stayer)
    days.run(1.2)
    assert stints(sqlite, "player_id < 10") == [("TOR", "Al Stay", 10, 11)]


def test_a_retired_teams_stints_end_the_day_before_until_it_comes_back(league, db):
    days.run(0)
    toronto = league.now.teams.pop("TOR")
    days.run(1)
    days.run(3)
    assert {stint[2:] for stint in stints(db, "team = 'TOR'")} == {(10, 12)}
    league.now.teams["TOR"] = toronto
    days.run(5)
    assert {stint[2:] for stint in stints(db, "team = 'TOR'")} == {(10, 15)}


@pytest.mark.parametrize("seed", range(2))
def test_each_day_has_the_rosters_of_the_last_load_by_its_end(league, db, seed):
    rng, day, rosters_by_day = random.Random(seed), 0, {}
    for _ in range(12):
        for roster in league.now.rosters.values():
            guests = rng.sample(range(1, 4), rng.randrange(3))
            roster[4:] = [player(guest, rng.choice(["Al Ox", "Ed Ox"])) for guest in guests]
        days.run(day, force=True).raise_for_status()
        rosters_by_day[days.date_of(day)] = league.rosters(SEASON, "listed")
        day += rng.choice([0.1, 1, 3])

    dates = [days.date_of(number) for number in range(40)]
    for date in (date for date in dates if date <= max(rosters_by_day)):
        expected = rosters_by_day[max(loaded for loaded in rosters_by_day if loaded <= date)]
        that_day = f"from roster_stints where '{date}' between first_day and last_day"
        assert sorted(db.rows(f"select team, player_id, full_name {that_day}")) == sorted(
            (team, *listed) for team, roster in expected.items() for listed in roster.items()
        )


@pytest.mark.slow
def test_the_recorded_stints(recorded_days):
    assert recorded_days.value("select count(*) from roster_stints") == 1231
    teams = "select max(last_name), count(distinct team) as teams from roster_stints"
    several = recorded_days.rows(f"{teams} group by player_id having teams > 1")
    assert len(several) == 80
    assert sorted(name for name, count in several if count == 3) == ["Kulak", "Reichel"]

    sums = recorded_days.rows(
        "select as_of, stints.team, count(*), sum(score) from roster_stints as stints"
        " join (select distinct as_of from team_rank_history)"
        " on as_of between first_day and last_day group by 1, 2"
    )
    assert sorted(sums) == sorted(
        recorded_days.rows("select as_of, team, player_count, total_score from team_rank_history")
    )
    assert {("2026-03-06", "TOR", 24, 541), ("2026-03-07", "TOR", 22, 513)} < set(sums)
