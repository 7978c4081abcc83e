"""A fan's questions: other measures, other days, a team, and names typed as people type them."""

import subprocess
from pathlib import Path

import pytest

from tests.support import days
from tests.support.cases import on_both_engines
from tests.support.league import player
from tests.support.program import etl, finish, rows, start

WITH_WORDS = "player_rankings join player_words using (player_id)"


def column(name, command):
    return [row[name] for row in rows(*command.split())]


@pytest.mark.parametrize(
    ("command", "name", "view"),
    [
        ("teams --by lineup", "team", "team_rankings order by lineup_rank, league_rank, team"),
        ("divisions --by average", "division", "division_rankings order by average_rank"),
        ("teams --bottom 2", "team", "team_rankings where league_rank > 30"),
        ("players --by last", "last_score", "player_rankings order by last_score desc"),
        ("players --positions f", "score", "player_rankings where position_code not in ('D', 'G')"),
        ("words --by bag", "bag_score", f"{WITH_WORDS} order by bag_score desc nulls last"),
        ("words", "best_word_score", f"{WITH_WORDS} order by best_word_score desc nulls last"),
    ],
)
def test_measures(demo, command, name, view):
    assert column(name, f"rankings {command}") == demo.column(f"select {name} from {view}") != []


def test_the_bottom_keeps_ties_and_ranks(demo):
    worst = demo.rows(
        "select league_rank, player_id from player_rankings"
        " where score = (select min(score) from player_rankings)"
    )
    found = rows("rankings", "players", "--bottom", "1")
    assert [(row["league_rank"], row["player_id"]) for row in found] == worst


@pytest.mark.parametrize(
    "command",
    [
        "rankings --by lineup",
        "rankings --by average --since 2026-01-01",
        "rankings divisions --by average",
        "rankings all-time --by first",
        "team cbj",
        "team vegas columbus",
        "moves",
        "moves --teams cbj,vgk",
        "player puck",
    ],
)
def test_tables_fit_80_columns(demo, command):
    lines = etl(*command.split()).ok().out.splitlines()
    assert len(lines) > 8 and max(map(len, lines)) <= 80


def test_the_team_table_names_its_columns_and_its_basis(demo):
    assert all(text in etl("rankings").out for text in ("Line-up", "with rosters as listed"))
    assert "with everyone who played" in etl("rankings", "--season", "2024").out


@pytest.mark.parametrize("typed", ["TOR", "tor", "Toronto", "leafs", "maple leafs", "Leaf"])
def test_a_team_is_typed_in_many_ways(demo, typed):
    assert [row["team"] for row in rows("rankings", "--teams", typed)] == ["TOR"]
    assert set(column("team", f"team {typed}")) == {"TOR"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["team", "New York"], ["NYI", "NYR"]),
        (["team", "new", "york"], ["NYI", "NYR"]),
        (["rankings", "--exclude-teams", "New York"], ["Islanders", "Rangers"]),
        (["team", "tor", "mtl", "bos"], ["two"]),
        (["rankings", "--teams", "ATL"], ["ATL is not a team in 2025-26"]),
        (["rankings", "--season", "2004"], ["never played"]),
        (["rankings", "--scoring", "swedish"], ["scoring add swedish"]),
        (["rankings", "--by", "bag"], ["total or average or lineup"]),
        (["rankings", "--since", "7d", "--by", "lineup"], ["no line-ups"]),
        (["rankings", "--as-of", "2025-01-01"], ["first loaded on 2025-10-07"]),
        (["rankings", "--since", "7d", "--season", "2024"], ["2024-25 has no history"]),
        (["rankings", "players", "--as-of", "2026-01-01"], ["teams"]),
        (["rankings", "--top", "1", "--bottom", "1"], ["not both"]),
        (["rankings", "--columns", "team,nope"], ["nope", "total_score"]),
        (["score"], ["--file"]),
    ],
    ids=str,
)
def test_a_question_with_no_answer_says_why(demo, arguments, words):
    assert "backfill" not in etl(*arguments).refused(2, *words).err


def test_messages(demo):
    assert "yet" not in etl("moves", "--season", "2024").ok().err
    assert "Default: every season" in " ".join(etl("player", "--help").out.split())
    assert "QUIZ(Z)" in etl("rack", "qui?t").ok().out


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


def test_a_player_on_two_teams_takes_one_place(league, sqlite):
    for team in ("BOS", "TOR"):
        league.sign(team, player(8, "Al Zzzz"))
    league.sign("MIN", player(9, "Al Zzz"))
    days.run(0)
    table = etl("rankings", "players", "--by", "last", "--top", "3").ok().out
    assert [line.split()[0] for line in table.splitlines() if "Zzz" in line] == ["1", "1", "2"]


def test_a_teams_roster_has_its_lineup_marked(demo):
    roster = rows("team", "sharks", "kings")
    for team, lineup in demo.rows("select team, lineup_score from team_rankings limit 2"):
        assert sum(r["score"] for r in roster if r["team"] == team and r["is_in_lineup"]) == lineup
    assert not all(row["is_in_lineup"] for row in roster)
    assert [
        line
        for line in etl("team", "sharks", "kings").out.splitlines()
        if "SJS San" in line and "LAK Los" in line
    ]


def test_columns_pick_and_order_an_export(demo):
    flags = ["--top", "1", "--columns", "team,season", "--format"]
    assert etl("rankings", *flags, "markdown").ok().out.splitlines() == [
        "| team | season |",
        "| --- | ---: |",
        "| SJS | 20252026 |",
    ]
    assert etl("rankings", *flags, "table").ok().out.split()[-2:] == ["SJS", "20252026"]


def test_a_file_of_names_is_ranked():
    text = 'Al Stone\r\n\r\n"Bo Quick",,\r\n# Spares\r\nLa Notes\r\n'
    Path("names.csv").write_bytes(text.encode("utf-16"))
    found = rows("score", "--file", "names.csv")
    assert [(row["rank"], row["text"], row["score"]) for row in found] == [
        (1, "Bo Quick", 24),
        (2, "Al Stone", 7),
        (2, "La Notes", 7),
    ]
    piped = finish(start("score", "--file", "-", stdin=subprocess.PIPE), text).ok()
    assert piped.out.split()[-2:] == ["Total", "38"]
    etl("score", "--file", "nowhere").refused(2, "does not exist")
