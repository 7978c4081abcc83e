"""`rankings --as-of` and `--since`: the table of a day, and the change since another."""

import sys
from pathlib import Path

import pytest

from tests.support import days
from tests.support.cases import on_both_engines
from tests.support.league import player
from tests.support.manual import block, shell
from tests.support.program import column, etl, rows


def test_a_day_and_the_change_since_use_the_listed_history_in_summer_too(league, db):
    days.run(0)
    league.sign("BOS", player(8, "Zzzz Zzzz"))
    days.run(3)
    league.today, league.now.played["VAN"] = "2026-07-01", days.squad(9)
    days.run(90).raise_for_status()
    assert db.value("select team from team_rankings where league_rank = 1") == "VAN"

    assert column("team", "rankings --as-of 2026-04-12") == ["VAN", "MIN", "TOR", "BOS"]
    for flags in ("--since 2026-04-10", "--as-of 2026-04-15 --since 3d"):
        found = rows("rankings", *flags.split())
        assert [(row["team"], row["rank_change"], row["score_change"]) for row in found] == [
            ("BOS", 3, 80),
            ("VAN", -1, 0),
            ("MIN", -1, 0),
            ("TOR", -1, 0),
        ]


def test_a_day_is_looked_up_in_the_season_that_was_under_way(league, sqlite):
    days.run(0)
    league.start_season(20262027)
    days.run(365)
    for day, season in (("2026-05-01", 20252026), ("2027-05-01", 20262027)):
        assert set(column("season", f"rankings --as-of {day}")) == {season}


@on_both_engines
def test_a_days_average_is_rounded_as_the_views_round(demo):
    averages = column("average_score", "rankings --as-of 2026-12-01")
    assert averages == demo.column("select average_score from team_rankings")


def test_a_days_average_is_rounded_half_up(league, sqlite):
    """Eight players with 17 points average 2.125, which Python's `round` takes down to 2.12."""
    names = ["A A"] * 7 + ["A D"]
    league.now.rosters["BOS"] = [
        player(number, name, position)
        for number, (name, position) in enumerate(zip(names, "CCCCCCDG", strict=True), 1)
    ]
    days.run(0).raise_for_status()
    assert column("average_score", "rankings --as-of 2026-04-10 --teams BOS") == [2.13]


def test_teams_by_their_change(week):
    command = "rankings --since 2026-04-11 --by change"
    assert column("team", command) == ["MIN", "BOS", "TOR", "VAN"]
    assert column("score_change", f"{command} --as-of 2026-04-12") == [22, 20, -18, -22]
    assert column("team", f"{command} --as-of 2026-04-11 --bottom 1") == ["VAN", "MIN"]
    etl("rankings", "--by", "change").refused(2, "--since")


@pytest.mark.slow
def test_the_recipe_for_a_post_on_the_recorded_week(recorded_days):
    recipe = block("docs/running.md", "sh", "week.md").replace("$(date -u +%F)", "2026-03-08")
    shell(recipe, PATH=f"{sys.prefix}/bin").ok()
    table = [line.split(" | ") for line in Path("week.md").read_text().splitlines() if "|" in line]
    assert [(row[1][:3], row[-1]) for row in table[2:5]] == [
        ("COL", "+49 |"),
        ("PIT", "+44 |"),
        ("BUF", "+43 |"),
    ]
    assert "from 2026-03-02 to 2026-03-08" in Path("week.md").read_text()
    last = "rankings --since 2026-03-02 --as-of 2026-03-08 --by change --bottom 1"
    assert (column("team", last), column("score_change", last)) == (["CHI"], [-42])


@pytest.mark.parametrize(
    ("since", "change"),
    [("2026-04-11", 30), ("2026-04-12", 20), ("2026-04-10", 35), ("2026-01-01", 35), ("1d", 20)],
)
def test_since_a_date_counts_that_day(league, sqlite, since, change):
    days.run(0)
    for day, name in ((0.1, "Ab A"), (1, "Ax A"), (2, "Az Ax")):
        league.sign("TOR", player(int(day) + 1, name))
        days.run(day)
    (toronto,) = rows("rankings", "--since", since, "--as-of", "2026-04-12", "--teams", "TOR")
    assert toronto["score_change"] == change


@pytest.mark.slow
def test_the_recorded_days_in_first_place_and_the_deadline(recorded_days):
    firsts = "select team, count(*) from team_rank_history where league_rank = 1 group by team"
    days_first = dict(recorded_days.rows(firsts))
    assert days_first == {"CGY": 39, "FLA": 15, "CAR": 6, "BOS": 2, "BUF": 2, "NYI": 1}
    (toronto,) = rows("rankings", "--since", "2026-03-07", "--teams", "TOR")
    assert toronto["score_change"] == 32
    assert "Net for TOR: +32" in etl("moves", "--since", "2026-03-07", "--teams", "TOR").out


@on_both_engines
@pytest.mark.parametrize(
    "flags",
    ["", "--by last --top 5 --scoring wordle", "--teams TOR --positions D,G", "--countries FIN"],
)
def test_the_players_of_the_latest_day_are_todays(demo, flags):
    today = rows("rankings", "players", *flags.split())
    dated = rows("rankings", "players", "--as-of", "2026-12-01", *flags.split())
    assert dated == [{"as_of": "2026-04-07"} | row for row in today] != []


def test_the_players_of_a_past_day_are_ranked_as_they_were_then(league, db):
    league.sign("BOS", player(8, "Al Quick", "D"))
    league.sign("TOR", player(8, "Zzz Quick", "D"))  # Both list him for a day, spelled two ways.
    days.run(0)
    then = rows("rankings", "players")
    league.release("BOS", 8)
    league.sign("MIN", player(9, "Zzzz Zzzz"))
    days.run(3)
    assert rows("rankings", "players", "--as-of", "2026-04-12") == [
        {"as_of": "2026-04-10"} | row for row in then
    ]
    shown = etl("rankings", "players", "--as-of", "2026-04-12").ok().out
    assert "At the end of 2026-04-10" in shown and "last load by 2026-04-12" in shown
    etl("rankings", "players", "--as-of", "2026-04-09").refused(2, "first loaded on 2026-04-10")
    etl("rankings", "players", "--since", "7d").refused(2, "--since")
    etl("rankings", "words", "--as-of", "2026-04-12").refused(2, "--as-of")
