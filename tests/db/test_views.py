"""Given these rosters, expect those rows. A name of n Es is worth n."""

import sqlite3
from datetime import UTC, date, datetime

import pytest

from etl.core.records import Bio, Entry, Standing, Standings
from etl.load.database import open_writer
from etl.load.rosters import save_season
from etl.load.stored import stored_league, stored_rosters
from etl.rules.plan import Request, SeasonPlan
from etl.rules.stored import TeamState
from etl.rules.validation import ValidatedSeason
from tests.support import days
from tests.support.cases import on_both_engines
from tests.support.database import BY_SCORING, PUBLIC, RANKINGS

COUNTRIES = {1: "CAN", 2: "CAN", 3: "FIN", 4: "SWE", 5: "SWE"}


def given(database, season, teams, basis="played", time=datetime(2026, 1, 1, tzinfo=UTC)):
    """`teams` maps a code to (conference, division, players); a player is (id, score, position)."""
    standings = Standings(
        season,
        date(2026, 1, 1),
        {code: Standing(code, f"Team {code}", div, conf) for code, (conf, div, _) in teams.items()},
    )
    rosters = {
        code: {player_id: Entry("E", "e" * (score - 1), at) for player_id, score, at in players}
        for code, (_, _, players) in teams.items()
        if players
    }
    with open_writer(database.location) as writer, writer.begin() as connection:
        stored = stored_league(connection).season(season)
        states = {
            code: TeamState(basis) if code in rosters else stored.team(code) for code in teams
        }
        plan = SeasonPlan(season, basis, standings, stored, Request())
        before = stored_rosters(connection, plan)
        bios = [(player_id, Bio(country)) for player_id, country in COUNTRIES.items()]
        validated = ValidatedSeason(plan, before, time, states, standings, rosters, bios)
        save_season(connection, validated)


def rows(database, view, season=None):
    """Without the leading season and scoring, or a team's time."""
    where = f"season_{view} where season = {season}" if season else view
    end = -1 if view == "team_rankings" else None
    return [row[2:end] for row in database.rows(f"select * from {where}")]


@pytest.fixture(scope="module")
def small(new_database):
    """AAA and BBB tie, player 1 is on two teams, and EEE and its division have no roster."""
    database = new_database()
    given(
        database, 19401941, {"AAA": (None, None, [(1, 9, "C")]), "BBB": (None, None, [(3, 9, "C")])}
    )
    given(
        database,
        20202021,
        {"AAA": (None, "North", [(1, 9, "C")]), "BBB": (None, "north", [(3, 9, "C")])},
    )
    given(
        database,
        20252026,
        {
            "AAA": ("East", "One", [(1, 10, "C"), (2, 10, "D")]),
            "BBB": ("East", "One", [(3, 20, "G")]),
            "CCC": ("West", "Two", [(1, 10, "L"), (4, 5, "D"), (5, 15, "D"), (6, 10, "C")]),
            "DDD": ("East", "Six", [(7, 4, None)]),
            "EEE": ("West", "Ten", None),
        },
    )
    return database


def test_teams(small):
    assert rows(small, "team_rankings") == [
        (1, 1, 1, 2, "CCC", "Team CCC", "Two", "West", 4, 40, 10.0, None, 40, 1, "CCC"),
        (2, 1, 1, 2, "AAA", "Team AAA", "One", "East", 2, 20, 10.0, None, 20, 2, "AAA"),
        (2, 1, 1, 1, "BBB", "Team BBB", "One", "East", 1, 20, 20.0, None, 20, 2, "BBB"),
        (4, 3, 1, 4, "DDD", "Team DDD", "Six", "East", 1, 4, 4.0, None, 4, 4, "DDD"),
        (
            None,
            None,
            None,
            None,
            "EEE",
            "Team EEE",
            "Ten",
            "West",
            0,
            None,
            None,
            None,
            None,
            None,
            "EEE",
        ),
    ]


def test_divisions(small):
    assert rows(small, "division_rankings") == [
        (1, 1, "One", "East", 2, 3, 40, 13.33, 40, 1),
        (1, 2, "Two", "West", 1, 4, 40, 10.0, 40, 1),
        (3, 3, "Six", "East", 1, 1, 4, 4.0, 4, 3),
        (None, None, "Ten", "West", 0, 0, None, None, None, None),
    ]


def test_conferences(small):
    assert rows(small, "conference_rankings") == [
        (1, 1, "East", 3, 4, 44, 11.0, 44, 1),
        (2, 2, "West", 1, 4, 40, 10.0, 40, 2),
    ]


def test_players_are_ranked_once_however_many_teams_they_had(small):
    assert small.rows(
        "select league_rank, team_rank, player_id, team, position_code, birth_country,"
        " score from player_rankings"
    ) == [
        (1, 1, 3, "BBB", "G", "FIN", 20),
        (2, 1, 5, "CCC", "D", "SWE", 15),
        (3, 1, 1, "AAA", "C", "CAN", 10),
        (3, 2, 1, "CCC", "L", "CAN", 10),
        (3, 1, 2, "AAA", "D", "CAN", 10),
        (3, 2, 6, "CCC", "C", None, 10),
        (6, 4, 4, "CCC", "D", "SWE", 5),
        (7, 1, 7, "DDD", None, None, 4),
    ]


def test_a_player_who_is_spelled_two_ways_is_ranked_by_his_first_teams_spelling(db):
    first = [(1, 10, "C"), (2, 15, "C"), (3, 4, "C")]
    second = [(1, 20, "C"), (2, 5, "C"), (4, 10, "C")]
    given(db, 20252026, {"AAA": (None, None, first), "BBB": (None, None, second)})
    ranks = "select player_id, team, league_rank, team_rank from player_rankings order by 1, 2"
    assert db.rows(ranks) == [
        (1, "AAA", 2, 2), (1, "BBB", 2, 1),
        (2, "AAA", 1, 1), (2, "BBB", 1, 3),
        (3, "AAA", 4, 3), (4, "BBB", 2, 2),
    ]  # fmt: skip


def test_countries(small):
    assert rows(small, "country_rankings") == [
        (1, 2, "CAN", 2, 20, 10.0),
        (1, 1, "FIN", 1, 20, 20.0),
        (1, 2, "SWE", 2, 20, 10.0),
    ]


def test_positions_go_by_a_players_first_team(small):
    assert rows(small, "position_rankings") == [
        (1, 2, "D", 3, 30, 10.0),
        (2, 2, "C", 2, 20, 10.0),
        (2, 1, "G", 1, 20, 20.0),
    ]


def test_a_season_with_no_conferences(small):
    assert [row[:5] for row in rows(small, "team_rankings", 20202021)] == [
        (1, None, 1, 1, "AAA"),
        (1, None, 1, 1, "BBB"),
    ]
    # Capitals sort first, whatever the database's collation.
    assert [row[:4] for row in rows(small, "division_rankings", 20202021)] == [
        (1, 1, "North", None),
        (1, 1, "north", None),
    ]
    assert (
        rows(small, "conference_rankings", 20202021) == rows(small, "playoff_seeds", 20202021) == []
    )


def test_a_season_with_no_divisions(small):
    assert [row[:5] for row in rows(small, "team_rankings", 19401941)] == [
        (1, None, None, 1, "AAA"),
        (1, None, None, 1, "BBB"),
    ]
    assert [row[6:9] for row in rows(small, "player_rankings", 19401941)] == [
        ("AAA", None, None),
        ("BBB", None, None),
    ]
    assert rows(small, "country_rankings", 19401941) == [
        (1, 1, "CAN", 1, 9, 9.0),
        (1, 1, "FIN", 1, 9, 9.0),
    ]
    assert rows(small, "position_rankings", 19401941) == [(1, 1, "C", 2, 18, 9.0)]
    assert (
        rows(small, "division_rankings", 19401941) == rows(small, "playoff_seeds", 19401941) == []
    )


@pytest.mark.parametrize("view", RANKINGS)
def test_a_plain_view_is_its_twins_newest_season(small, view):
    assert small.columns(view) == small.columns(f"season_{view}")
    assert rows(small, view) == rows(small, view, 20252026)


def test_all_time_takes_the_latest_name(small):
    assert small.rows(
        "select league_rank, player_id, score, first_season, last_season from"
        " all_time_rankings limit 6"
    ) == [
        (1, 3, 20, 19401941, 20252026),
        (2, 5, 15, 20252026, 20252026),
        (3, 1, 10, 19401941, 20252026),
        (3, 2, 10, 20252026, 20252026),
        (3, 6, 10, 20252026, 20252026),
        (6, 4, 5, 20252026, 20252026),
    ]


def test_seasons(small):
    assert small.dump(["seasons"])["seasons"] == [
        (19401941, "1940-41", False, "played", 2),
        (20202021, "2020-21", False, "played", 2),
        (20252026, "2025-26", True, "played", 5),
    ]


def test_an_average_rounds_half_up(db):
    scores = [3, 2, 2, 2, 2, 2, 2, 2]
    players = [(player_id, score, "C") for player_id, score in enumerate(scores, 1)]
    given(db, 20252026, {"AAA": (None, None, players)})
    assert db.value("select average_score from team_rankings") == 2.13  # 2.125


def test_playoff_seeds(db):
    scores = {
        ("East", "A"): {"A1": [50], "A2": [40], "A3": [30], "A4": [10, 10], "A5": [20], "A6": [20]},
        ("East", "B"): {"B1": [60], "B2": [9], "B3": [8], "B4": [7]},
        ("West", "C"): {"C1": [30], "C2": [30], "C3": [5], "C4": [4]},
        ("West", "D"): {"D1": [30], "D2": [6], "D3": [], "D4": []},
    }
    teams = {
        team: (*place, [(player_id, score, "C") for player_id, score in enumerate(players, 1)])
        for place, division in scores.items()
        for team, players in division.items()
    }
    given(db, 20252026, teams)
    assert db.rows("select seed, team, opponent from playoff_seeds") == [
        ("1", "A1", "A5"), ("2", "A2", "A3"), ("3", "A3", "A2"),
        ("1", "B1", "A6"), ("2", "B2", "B3"), ("3", "B3", "B2"),
        ("WC1", "A5", "A1"), ("WC2", "A6", "B1"),  # A4 has the same total, but a lower average.
        ("1", "C1", None), ("2", "C2", "C3"), ("3", "C3", "C2"),
        ("1", "D1", "C4"), ("2", "D2", None),  # Teams with no roster are not seeded.
        ("WC1", "C4", "D1"),
    ]  # fmt: skip

    given(db, 20262027, teams | {"E1": ("West", "E", [(1, 5, "C")])})
    given(
        db,
        20272028,
        {team: ("East" if team < "D" else "West", *rest) for team, (_, *rest) in teams.items()},
    )
    assert db.column("select distinct season from season_playoff_seeds") == [20252026]


def test_a_lineup_is_the_best_12_forwards_6_defencemen_and_2_goalies(db):
    forwards = [
        (player_id, 5, position) for player_id, position in enumerate([*"CLR" * 4, None, "X"], 1)
    ]
    defence = [(player_id, player_id - 18, "D") for player_id in range(20, 28)]  # Worth 2 to 9.
    goalies = [(30, 50, "G"), (31, 2, "G"), (32, 3, "G")]
    teams = {
        "ATL": ("East", "One", [*forwards, (19, 7, None), *defence, *goalies]),
        "PHX": ("East", "One", [(40, 154, "G")]),
        "XYZ": ("West", "Two", [(41, 155, "C")]),
    }
    given(db, 20252026, teams)
    assert db.rows("select team, lineup_score, lineup_rank, franchise from team_rankings") == [
        ("ATL", 7 + 11 * 5 + (4 + 5 + 6 + 7 + 8 + 9) + 53, 2, "WPG"),
        ("XYZ", 155, 1, "XYZ"),
        ("PHX", 154, 2, "ARI"),
    ]
    assert db.rows("select lineup_score, lineup_rank from division_rankings") == [
        (308, 1),
        (155, 2),
    ]


@pytest.fixture(scope="module")
def four_days(new_database):
    """CCC is first loaded late. Player 1 is traded and renamed between two loads."""
    database = new_database()
    loads = {
        (1, 10): {"AAA": [(1, 5), (2, 5)], "BBB": [(3, 10)], "CCC": []},
        (2, 10): {"AAA": [(1, 5), (2, 5)], "BBB": [(3, 10)], "CCC": []},
        (3, 1): {"AAA": [(1, 5), (2, 5), (4, 9)], "BBB": [(3, 10)], "CCC": []},
        (3, 23): {"AAA": [(2, 5), (4, 9)], "BBB": [(1, 7), (3, 10)], "CCC": []},
        (4, 0): {"AAA": [(4, 9)], "BBB": [], "CCC": [(5, 17)]},
    }
    for (day, hour), rosters in loads.items():
        teams = {code: (None, None, [(*p, "C") for p in ps]) for code, ps in rosters.items()}
        given(database, 20252026, teams, "listed", datetime(2026, 1, day, hour, tzinfo=UTC))
    return database


def test_rank_history(four_days):
    found = four_days.rows("select * from team_rank_history")
    assert [(str(row[0])[8:], *row[3:]) for row in found] == [
        ("01", "AAA", 1, 2, 10), ("01", "BBB", 1, 1, 10),
        ("02", "AAA", 1, 2, 10), ("02", "BBB", 1, 1, 10),
        ("03", "BBB", 1, 2, 17), ("03", "AAA", 2, 2, 14),
        ("04", "BBB", 1, 2, 17), ("04", "CCC", 1, 1, 17), ("04", "AAA", 3, 1, 9),
    ]  # fmt: skip


def test_team_moves(four_days):
    found = four_days.rows("select * from team_moves")
    assert [row[3:] for row in found] == [
        ("AAA", "joined", 4, "E eeeeeeee", None, 9),
        ("AAA", "moved", 1, "E eeee", "BBB", -5),
        ("BBB", "moved", 1, "E eeee", "AAA", 5),
        ("BBB", "renamed", 1, "E eeeeee", None, 2),
        ("AAA", "left", 2, "E eeee", None, -5),
    ]


@on_both_engines
def test_a_plain_name_means_scrabble(demo):
    for view in BY_SCORING:
        plain = view.removesuffix("_by_scoring")
        assert demo.columns(plain) == demo.columns(view)
        assert demo.value(f"select count(distinct scoring) from {view}") == 4
        scrabble = demo.rows(f"select * from {view} where scoring = 'scrabble'")
        is_same = demo.rows(f"select * from {plain}") == scrabble
        assert is_same, plain


def test_every_column_has_a_type_on_sqlite(demo):
    """A table made from a view takes its columns' types from it, or has none for them."""
    file, untyped = sqlite3.connect(demo.location.path), []
    for view in PUBLIC:
        file.execute(f"create temp table copy as select * from {view} limit 0")
        columns = file.execute("select name, type from pragma_table_info('copy')").fetchall()
        untyped += [f"{view}.{name}" for name, kind in columns if not kind]
        file.execute("drop table copy")
    assert untyped == []


def test_the_rank_history_has_a_day_on_which_nothing_changed(league, db):
    for day in (0, 1, 3):
        days.run(day)
    loaded = db.column("select as_of from team_rank_history where team = 'TOR'")
    assert list(map(str, loaded)) == [days.date_of(day) for day in (0, 1, 3)]
