"""A small league is taken through a year, with wrong replies mixed in at random.

ETL_TEST_YEARS=200 runs that many years, each from its own seed.
"""

import copy
import itertools
import os
import random
from datetime import date

import pytest

from etl import api
from tests.support import days
from tests.support.database import DATA, HISTORY, Database
from tests.support.days import CLUBS, date_of, edit, messages
from tests.support.league import SEASON, player
from tests.support.program import etl
from tests.support.wrong_replies import WRONG_REPLIES

pytestmark = pytest.mark.slow

VIEWS = [*DATA, *HISTORY, "etl_gaps"]
# In days since the last standings of 2025-26.
CAMP, OPENING_NIGHTS, SEASON_LENGTH, END = 165, (180, 545), 185, 552


class Year:
    """What really happens in the league, a day at a time."""

    def __init__(self, league, rng, teams=CLUBS):
        self.league, self.rng, self.teams, self.day = league, rng, teams, CAMP
        self._ids = itertools.count(1)
        league.add_season(SEASON - 10001, CLUBS, days.full_rosters())
        days.start_full_season(league)
        league.now.played = days.full_rosters(size=30)
        league.add_season(SEASON + 10001)  # The calendar lists it during camp.
        league.today = date_of(self.day)

    @property
    def basis(self):
        since_standings = date.fromisoformat(self.league.today) - date.fromisoformat(
            self.league.now.day
        )
        return "played" if since_standings.days > 60 else "listed"

    def advance(self, count):
        for _ in range(count):
            self.day += 1
            if self.day in OPENING_NIGHTS:
                rosters = days.full_rosters(
                    28, teams=self.teams
                )  # The last cuts are still to come.
                next_season = self.league.current + 10001
                self.league.start_season(next_season, teams=self.teams, rosters=rosters)
            is_in_season = any(0 <= self.day - night <= SEASON_LENGTH for night in OPENING_NIGHTS)
            if self.day - 1 in OPENING_NIGHTS:
                for roster in self.league.now.rosters.values():
                    del roster[23:]
            if self.rng.random() < 0.3:
                self._make_a_move()
            if is_in_season:
                self._play_games()
            self.league.today = date_of(self.day)

    def call_up_everywhere(self):
        for roster in self.league.now.rosters.values():
            roster[22] = player(next(self._ids), "Call Up")

    def _make_a_move(self):
        """A trade, or a call-up for a player who is sent down. Summer has these too."""
        one, other = self.rng.sample(list(self.league.now.rosters.values()), 2)
        place = self.rng.randrange(17, 23)
        if self.rng.random() < 0.6:
            one[place], other[place] = other[place], one[place]
        else:
            one[place] = player(next(self._ids), f"Call Up{'s' * place}")

    def _play_games(self):
        season = self.league.now
        season.day = date_of(self.day)
        for team, roster in season.rosters.items():
            played = season.played.setdefault(team, [])
            played += [record for record in roster if record not in played]


def assert_equals_the_source(db, year):
    league = year.league
    seasons = db.column("select season from seasons")
    assert SEASON in seasons and seasons[-1] == league.current
    assert db.column("select distinct season from team_rankings") == [league.current]
    for season in seasons:
        basis = year.basis if season == league.current else "played"
        assert db.rosters(season) == league.rosters(season, basis), season
    assert db.gaps() == []


@pytest.mark.parametrize("seed", range(int(os.environ.get("ETL_TEST_YEARS", "1"))))
def test_a_year(nhl, sqlite, seed):
    rng = random.Random(seed)
    year, story = Year(nhl.league, rng), []

    def run():
        result = days.run(year.day, archive="archive")
        story.append(f"day {year.day}: exit {result.exit_code} {messages(result)[:200]}")
        return result

    if rng.random() < 0.9:  # Otherwise the very first run may be the wrong one.
        run().raise_for_status()
    while year.day < END:
        is_near_opening = any(-12 < year.day - night < 3 for night in OPENING_NIGHTS)
        year.advance(rng.choice([1, 2, 4] if is_near_opening else [1, 9, 25, 40]) if story else 0)
        if rng.random() < 0.6:
            nhl.league = copy.deepcopy(year.league)
            for spoil in sorted(
                rng.sample(WRONG_REPLIES, rng.choice([1, 2])), key=WRONG_REPLIES.index
            ):
                story.append(spoil.__name__)
                spoil(nhl, rng)
            run()
            nhl.league = year.league
            nhl.heal()
            for _ in range(2):
                year.advance(1)
                run()
            year.advance(1)
        assert run().exit_code == 0, "\n".join(story[-8:])
        assert_equals_the_source(sqlite, year)
        if rng.random() < 0.1 and not is_near_opening and year.day < END:
            # An archive is ordered by the clock, so this run, which changes nothing, keeps none.
            days.run(year.day + 365).raise_for_status()

    etl("check").ok()
    api.replay("archive", database_url="replayed.db", clock=days.at(END + 99))
    replayed, live = Database("replayed.db").dump(VIEWS, times=True), sqlite.dump(VIEWS, times=True)
    # A run that kept no snapshot may have been its day's only load.
    assert set(replayed.pop("team_rank_history")) <= set(live["team_rank_history"])
    assert [view for view in replayed if replayed[view] != live[view]] == []
    assert sqlite.moves()


def a_stale_copy(nhl, rng, earlier):
    """Returns the paths whose failure should leave the same history."""
    for team, roster in earlier.now.rosters.items():
        nhl.league.now.rosters[team] = roster
    return "/v1/roster"


def surnames_in_capitals(nhl, rng, earlier):
    team = rng.choice(sorted(nhl.league.now.rosters))
    for record in nhl.league.now.rosters[team]:
        record["lastName"] = {"default": f"{record['lastName']['default']}son".upper()}
    return f"/v1/roster/{team}"


def a_past_roster_without_defencemen(nhl, rng, earlier):
    path = "/v1/roster/BOS/20102011"
    edit(nhl, path, lambda reply: reply | {"defensemen": []})
    return path


def past_club_stats_without_a_goalie(nhl, rng, earlier):
    path = "/v1/club-stats/BOS/20232024/2"
    edit(nhl, path, lambda reply: reply | {"goalies": [reply["goalies"][1] | {"gamesStarted": 5}]})
    return path


def a_clock_a_year_ahead(nhl, rng, earlier):
    return None


BAD_DAYS = [a_stale_copy, surnames_in_capitals, a_clock_a_year_ahead]
BAD_BACKFILLS = [a_past_roster_without_defencemen, past_club_stats_without_a_goalie]


@pytest.mark.parametrize("seed", range(int(os.environ.get("ETL_TEST_YEARS", "1"))))
def test_a_year_of_bad_days_leaves_the_history_of_failed_ones(nhl, sqlite, seed):
    """A second database gets a failure in place of each wrong reply, and a clock that is right."""
    rng, control = random.Random(seed), Database("control.db")
    year = Year(nhl.league, rng, teams=days.TEN_CLUBS)
    league = year.league
    for season in (20102011, 20232024):
        league.add_season(season, CLUBS, days.full_rosters())

    def run_both():
        for database in (sqlite, control):
            days.run(year.day, database_url=database.url).raise_for_status()

    def bad_day(spoil, job, earlier):
        nhl.league = copy.deepcopy(league)
        failing = spoil(nhl, rng, earlier)
        clock_day = year.day if failing else year.day + 365
        assert job(clock_day).exit_code == (3 if failing else 0), spoil.__name__
        nhl.league = league
        nhl.heal()
        if failing:
            nhl.fail(failing, 404)
        job(year.day, database_url=control.url)
        nhl.heal()

    run_both()
    year.advance(OPENING_NIGHTS[0] + 2 - year.day)
    run_both()
    for spoil in rng.sample(BAD_BACKFILLS, 2):
        season = "2010" if spoil is a_past_roster_without_defencemen else "2023"
        bad_day(spoil, lambda day, season=season, **to: days.backfill(day, season, **to), None)
    for spoil in rng.sample(BAD_DAYS * 2, 6):
        earlier = copy.deepcopy(league)
        year.advance(rng.randrange(1, 25))
        year.call_up_everywhere()
        run_both()
        year.advance(1)
        year.call_up_everywhere()
        bad_day(spoil, days.run, earlier)
        year.advance(1)
        run_both()
    for day in (OPENING_NIGHTS[1] - 60, END):
        year.advance(day - year.day)
        run_both()
    for database in (sqlite, control):
        days.backfill(END, "2010..2023", database_url=database.url).raise_for_status()

    # A mended time is that of the next run, so only the order of the history is the same.
    views = [*DATA, "roster_moves", "team_moves", "team_score_history"]
    assert sqlite.dump(views) == control.dump(views)
    times = [move[0] for move in sqlite.dump(["roster_moves"], times=True)["roster_moves"]]
    assert times and max(times) <= days.at(OPENING_NIGHTS[0] + SEASON_LENGTH)()
    assert_equals_the_source(sqlite, year)
