"""`rankings`: its kinds, measures and filters."""

import pytest

from etl.read.ranking_kinds import KINDS
from tests.support import days
from tests.support.cases import cases
from tests.support.league import player
from tests.support.manual import block
from tests.support.program import column, etl, rows, screen

WITH_WORDS = "player_rankings join player_words using (player_id)"


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_fits_80_columns_and_says_what_it_is(demo, kind):
    text = etl("rankings", kind, "--scoring", "WORDLE").ok().out
    assert max(map(len, text.splitlines())) <= 80 and "\x1b" not in text
    assert "wordle" in text and "2025-26" in text and "Refreshed 2026-04-07 10:00 UTC" in text


def test_players_show_the_top_25_with_ties(demo):
    result = etl("rankings", "players").ok()
    shown = demo.value("select count(*) from player_rankings where league_rank <= 25")
    assert len(result.out.partition("──\n")[2].partition("No tile")[0].splitlines()) == shown
    assert "--top" in result.err
    assert [row["league_rank"] for row in rows("rankings", "players", "--top", "1")] == [1, 1]


def test_playoffs_show_each_series_once(demo):
    lines = etl("rankings", "playoffs").ok().out.splitlines()
    series = [line.split() for line in lines if line.startswith(("Eastern", "Western"))]
    assert {(line[3], line[5]) for line in series} == set(
        demo.rows("select team, opponent from playoff_seeds where seed in ('1', '2')")
    )
    assert len(series) == 8


@cases(
    ("flags", "where"),
    {
        "teams": (["--teams", "tor, Mtl", "--teams", "SEA"], "team in ('TOR', 'MTL', 'SEA')"),
        "division less a team": (
            ["--divisions", "PACIFIC", "--exclude-teams", "sea"],
            "division = 'Pacific' and team <> 'SEA'",
        ),
        "conference and positions": (
            ["--conferences", "eastern", "--positions", "g,d"],
            "conference = 'Eastern' and position_code in ('G', 'D')",
        ),
        "country and scores": (
            ["--countries", "fin", "--min-score", "20", "--max-score", "25"],
            "birth_country = 'FIN' and score between 20 and 25",
        ),
    },
)
def test_filters_hide_rows_and_keep_ranks(demo, flags, where):
    found = [(row["league_rank"], row["player_id"]) for row in rows("rankings", "players", *flags)]
    assert (
        found
        == demo.rows(f"select league_rank, player_id from player_rankings where {where}")
        != []
    )


@pytest.mark.parametrize("flags", [["--min-score", "999"], ["--countries", "ATA"]])
def test_a_filter_that_matches_nothing_says_so(demo, flags):
    assert "Nothing matches" in etl("rankings", "players", *flags).ok().err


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


def test_the_team_table_names_its_columns_and_its_basis(demo):
    assert all(text in etl("rankings").out for text in ("Line-up", "with rosters as listed"))
    assert "with everyone who played" in etl("rankings", "--season", "2024").out


def test_a_player_on_two_teams_takes_one_place(league, sqlite):
    for team in ("BOS", "TOR"):
        league.sign(team, player(8, "Al Zzzz"))
    league.sign("MIN", player(9, "Al Zzz"))
    days.run(0)
    table = etl("rankings", "players", "--by", "last", "--top", "3").ok().out
    assert [line.split()[0] for line in table.splitlines() if "Zzz" in line] == ["1", "1", "2"]


def test_last_names_that_are_legal_words(real):
    found = rows("rankings", "words", "--by", "last")
    assert len({row["player_id"] for row in found}) == len(found) == 119
    assert [(row["rank"], row["last_name"], row["last_score"]) for row in found[:3]] == [
        (1, "Schmaltz", 24),
        (2, "Blackwood", 21),
        (3, "Quick", 20),
    ]
    assert "1 Nick Schmaltz UTA 24" in screen("rankings words --by last")
    assert real.rows(block("docs/sql.md", "sql", "legal_names"))[:2] == [("VGK", 8), ("PHI", 7)]


def test_an_export_keeps_the_rank_that_was_asked_for(real):
    found = rows("rankings", "players", "--by", "last", "--top", "3")
    assert [(row["rank"], row["league_rank"]) for row in found] == [(1, 2), (2, 6), (3, 18)]
    assert list(rows("rankings", "--since", "0d")[0])[-1] == "rank"


def test_all_time_says_what_it_covers(real):
    text = screen("rankings all-time --teams nordiques")
    assert "2000-01 to 2025-26" in text and "`backfill` loads them" in text
    assert "whole franchise here: COL, QUE" in text and "Joe Sakic" in screen("player sakic")
    etl("player", "gretzkyy").refused(1, "which `backfill` loads")
    etl("rankings", "--season", "1990").refused(2, "Choose from 2000-01 to 2025-26,")


def test_with_every_season_stored_there_is_no_hint(league, sqlite):
    league.add_season(19171918)
    league.start_season(19181919)
    del league.seasons[20252026]
    etl("backfill").ok()
    assert "backfill" not in screen("rankings all-time")


def test_all_time_takes_a_team_for_its_franchise(with_atlanta):
    text = screen("rankings all-time --teams wpg")
    assert "Zak Quay 2010-11 16" in text and "whole franchise here: ATL, WPG." in text
    assert len(rows("rankings", "all-time", "--teams", "wpg")) == 9


def test_an_unknown_country_or_system_is_named(with_atlanta):
    assert "born in JPN" in etl("rankings", "players", "--countries", "Japan").ok().err
    etl("rankings", "--scoring", "mine").refused(2, "Unknown scoring system 'mine'")
    etl("rankings", "--scoring", "swedish").refused(2, "scoring add swedish")
