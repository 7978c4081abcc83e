"""Runs the jobs at times that a test chooses, on a league of a real one's build."""

import json
from datetime import UTC, datetime, timedelta

from etl import api
from tests.support.league import SEASON, player

START = datetime(2026, 4, 10, 10, tzinfo=UTC)
CLUBS = {
    team: (conference, division)
    for conference, division, teams in (
        ("Eastern", "Atlantic", "BOS BUF TOR"),
        ("Western", "Central", "COL MIN UTA"),
    )
    for team in teams.split()
}
# Enough for a stale copy of the league to show.
TEN_CLUBS = CLUBS | {
    "DET": CLUBS["BOS"],
    "OTT": CLUBS["BOS"],
    "CHI": CLUBS["COL"],
    "DAL": CLUBS["COL"],
}


def squad(number, size=23):
    """Players with ids from 1,000 times `number`, no two of whom have the same name."""
    positions = "GGDDDDDD" + "CLR" * 20
    return [
        player(1000 * number + n, f"{'Ab' if n % 2 else 'Zed'}{'e' * (number % 7)} X{'y' * n}", at)
        for n, at in enumerate(positions[:size])
    ]


def full_rosters(size=23, first=1, teams=CLUBS):
    return {team: squad(number, size) for number, team in enumerate(teams, first)}


def start_full_season(league, season=SEASON):
    league.start_season(season, teams=CLUBS, rosters=full_rosters())


def at(day):
    return lambda: START + timedelta(days=day)


def date_of(day):
    return str(at(day)().date())


def run(day, **keywords):
    return api.run("rosters", clock=at(day), **keywords)


def backfill(day, *seasons, **keywords):
    return api.backfill(*seasons, clock=at(day), **keywords)


def messages(result):
    return "\n".join(": ".join(problem) for run in result.runs for problem in run.problems)


def edit(nhl, path, change):
    """Serve the reply at the path as `change` leaves it, or what that returns."""
    reply = json.loads(nhl.body(path))
    changed = change(reply)
    nhl.fail(path, json.dumps(reply if changed is None else changed).encode())


def run_on(league, day, **keywords):
    league.today = date_of(day)
    return run(day, **keywords)


def assert_recovers(nhl, db, day, basis):
    """Three good runs must undo any one bad run."""
    nhl.heal()
    results = [run_on(nhl.league, day + n) for n in (1, 2, 3)]
    assert results[-1].exit_code == 0, messages(results[-1])
    assert db.rosters(nhl.league.current) == nhl.league.rosters(nhl.league.current, basis)
    assert db.rows("select distinct season from team_rankings") == [(nhl.league.current,)]
    assert db.gaps() == []


def extra_team(nhl):
    def add(reply):
        reply["standings"].append(reply["standings"][0] | {"teamAbbrev": {"default": "QUE"}})

    edit(nhl, "/v1/standings/now", add)


def call_up(league, teams, first_id):
    for player_id, team in enumerate(teams, first_id):
        league.sign(team, player(player_id, "Call Up"))
