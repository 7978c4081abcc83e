"""Moves and score history, over days that the tests choose."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from etl import api
from etl.scoring import score
from tests.support.database import HISTORY
from tests.support.league import TEAMS, player
from tests.support.program import etl

START = datetime(2026, 1, 1, 10, tzinfo=UTC)


class Days:
    """Runs the rosters job on a given day, on which some teams' replies may fail."""

    def __init__(self, nhl, db):
        self.nhl, self.db, self.league = nhl, db, nhl.league

    def run(self, day, down=()):
        self.nhl.heal()
        for team in down:
            self.nhl.fail(f"/v1/roster/{team}/{self.league.current}", 404)
        result = api.run("rosters", clock=lambda: START + timedelta(days=day))
        assert (result.status == "ok") == (not down)

    def dates(self):
        times = self.db.column("select observed_at from roster_moves")
        return [int(str(time)[8:10]) - 1 for time in times]


@pytest.fixture
def days(nhl, sqlite):
    days = Days(nhl, sqlite)
    days.run(0)
    return days


@pytest.mark.parametrize("leaves_first", [True, False])
@pytest.mark.parametrize("gap", [1, 7, 8])
def test_the_halves_of_a_trade_are_one_move_within_seven_days(days, sqlite, leaves_first, gap):
    record = days.league.now.rosters["TOR"][0]
    halves = [partial(days.league.release, "TOR", 200), partial(days.league.sign, "BOS", record)]
    for day, half in zip((1, 1 + gap), halves if leaves_first else halves[::-1], strict=True):
        half()
        days.run(day)
    if gap <= 7:
        assert (sqlite.moves(), days.dates()) == ([("moved", 200, "TOR", "BOS")], [1 + gap])
    else:
        assert sorted(sqlite.moves()) == [("joined", 200, None, "BOS"), ("left", 200, "TOR", None)]


def test_leaving_and_coming_back_are_both_kept(days, sqlite):
    record = days.league.release("TOR", 200)
    days.run(1)
    days.league.sign("TOR", record)
    days.run(2)
    days.league.sign("BOS", record)
    days.run(3)
    days.league.release("TOR", 200)
    days.run(4)
    assert sqlite.moves() == [
        ("left", 200, "TOR", None),
        ("joined", 200, None, "TOR"),
        ("moved", 200, "TOR", "BOS"),
    ]


def test_two_trades_with_a_late_first_half(days, sqlite):
    days.league.sign("BOS", days.league.now.rosters["TOR"][0])
    days.run(1)
    days.league.release("TOR", 200)
    days.league.trade(200, "BOS", "MIN")
    days.run(2)
    assert sqlite.moves() == [("moved", 200, "TOR", "BOS"), ("moved", 200, "BOS", "MIN")]


def test_a_trade_with_a_rename(days, sqlite):
    days.league.release("TOR", 200)
    days.run(1)
    days.league.sign("BOS", player(200, "Alex Stoneee"))
    days.run(2)
    assert sqlite.rows(
        "select move, full_name, from_team, to_team, previous_name, score, previous_score"
        " from roster_moves"
    ) == [
        ("moved", "Alex Stoneee", "TOR", "BOS", None, 18, None),
        ("renamed", "Alex Stoneee", "BOS", "BOS", "Al Stoneee", 18, 9),
    ]


def test_a_failed_teams_changes_are_recorded_on_recovery(days, sqlite):
    days.league.trade(200, "TOR", "BOS")
    days.run(1, down=["TOR"])
    assert sqlite.moves() == [("joined", 200, None, "BOS")]
    days.run(2)
    assert sqlite.moves() == [("moved", 200, "TOR", "BOS")]


def test_a_teams_late_first_load_makes_no_moves(nhl, sqlite):
    days = Days(nhl, sqlite)
    days.run(0, down=["TOR"])
    days.run(1)
    assert sqlite.moves() == []
    assert sqlite.value("select count(*) from team_score_history") == len(TEAMS)


def test_a_system_added_later_has_the_whole_history(days, sqlite, tmp_path):
    days.league.trade(200, "TOR", "BOS")
    days.run(1)
    changes = [view for view in HISTORY if view != "team_rank_history"]
    before = sqlite.dump(changes)
    days.run(2)
    assert sqlite.dump(changes) == before
    (tmp_path / "values.txt").write_text("A 10\n")
    etl("scoring", "add", "only-a", "values.txt").ok()
    assert sqlite.rows(
        "select player_count, total_score from team_score_history_by_scoring where scoring ="
        " 'only-a' and team = 'TOR'"
    ) == [(4, 30), (3, 20)]
    assert sqlite.value("select score from roster_moves_by_scoring where scoring = 'only-a'") == 10


def test_history_keeps_its_order_when_the_clock_goes_back(days, sqlite):
    days.league.release("TOR", 200)
    days.run(-5)
    assert sqlite.column("select player_count from team_score_history where team = 'TOR'") == [4, 3]


def test_random_days(nhl, db):
    rng, days = random.Random(0), Days(nhl, db)
    league, ids = days.league, iter(range(1, 100))
    happened = set()  # (season, "in" or "out" or "name", player, team or name)

    def note(*event):
        happened.add((league.current, *event))

    for day in range(25):
        for _ in range(rng.randrange(4)):
            team, other = rng.sample(list(TEAMS), 2)
            signed = [record for record in league.now.rosters[team] if record["id"] < 100]
            name = f"{rng.choice(['Jo', 'Zak', 'Émile'])} {rng.choice(['Fox', 'Lee', 'Quay'])}"
            event = (
                rng.choice(["sign", "trade", "trade", "rename", "release"]) if signed else "sign"
            )
            player_id = next(ids) if event == "sign" else rng.choice(signed)["id"]
            record = player(player_id, name) if event == "sign" else league.release(team, player_id)
            if event == "rename":
                league.sign(team, player(player_id, name))
                note("name", player_id, name)
            if event in ("trade", "release"):
                note("out", player_id, team)
            if event in ("sign", "trade"):
                league.sign(other, record)
                note("in", player_id, other)
        if day == 15:
            league.start_season(league.current + 10001)
        down = rng.sample(list(TEAMS), rng.randint(1, 4)) if rng.random() < 0.3 else []
        days.run(day, down)
        if down:
            continue

        source = {
            (
                team,
                record["id"],
                f"{record['firstName']['default']} {record['lastName']['default']}",
            )
            for team, records in league.now.rosters.items()
            for record in records
        }
        assert set(db.rows("select team, player_id, full_name from player_rankings")) == source
        totals = Counter()
        for team, _, name in source:
            totals[team] += score(name)
        assert dict(db.rows("select team, total_score from team_rankings")) == totals
        query = "select scoring, team, player_count, total_score from {}_by_scoring"
        query += f" where season = {league.current}"
        last_rows = {row[:2]: row for row in db.rows(query.format("team_score_history"))}
        assert set(last_rows.values()) == set(db.rows(query.format("season_team_rankings")))

    ends = {}
    for _, *key, _, total in db.rows("select * from team_score_history_by_scoring"):
        ends.setdefault(tuple(key), []).append(total)
    nets = Counter()
    changes = "select season, scoring, team, score_change from team_moves_by_scoring"
    for *key, change in db.rows(changes):
        nets[tuple(key)] += change
    assert {key: nets[key] for key in ends} == {key: t[-1] - t[0] for key, t in ends.items()}

    moves = db.rows(
        "select season, move, player_id, from_team, to_team, full_name from roster_moves"
    )
    assert {move[1] for move in moves} >= {"joined", "moved"}
    for season, move, player_id, from_team, to_team, name in moves:
        if move == "renamed":
            assert (season, "name", player_id, name) in happened
        else:
            assert from_team is None or (season, "out", player_id, from_team) in happened
            assert to_team is None or (season, "in", player_id, to_team) in happened
