"""Answers that a writer can print, on the recorded league."""

import re

import pytest

from tests.support import days, program
from tests.support.cases import cases
from tests.support.league import player
from tests.support.manual import block
from tests.support.program import etl


def rows(command):
    return program.rows(*command.split())


def screen(command):
    return " ".join(etl(*command.split()).ok().out.split())


def test_last_names_that_are_legal_words(real):
    found = rows("rankings words --by last")
    assert len({row["player_id"] for row in found}) == len(found) == 119
    assert [(row["rank"], row["last_name"], row["last_score"]) for row in found[:3]] == [
        (1, "Schmaltz", 24),
        (2, "Blackwood", 21),
        (3, "Quick", 20),
    ]
    assert "1 Nick Schmaltz UTA 24" in screen("rankings words --by last")
    assert real.rows(block("docs/sql.md", "sql", "legal_names"))[:2] == [("VGK", 8), ("PHI", 7)]


def test_the_best_last_names_and_team_season_ever(real):
    best = "select last_name, last_score from all_time_rankings"
    assert real.rows(f"{best} order by 2 desc limit 2") == [
        ("Zolnierczyk", 38),
        ("Dziurzynski", 37),
    ]
    assert real.rows(block("docs/sql.md", "sql", "total_score is not null"))[0][2] == real.value(
        "select max(total_score) from season_team_rankings"
    )


def test_an_export_keeps_the_rank_that_was_asked_for(real):
    found = rows("rankings players --by last --top 3")
    assert [(row["rank"], row["league_rank"]) for row in found] == [(1, 2), (2, 6), (3, 18)]
    assert list(rows("rankings --since 0d")[0])[-1] == "rank"


@pytest.mark.parametrize(
    "command",
    ["rankings", "rankings players", "rankings divisions --by average", "rankings playoffs",
     "rankings all-time", "rankings words --by last", "team habs", "moves", "score a b"],
)  # fmt: skip
def test_the_shown_columns_are_the_table_on_screen(real, command):
    markdown = etl(*command.split(), "--columns", "shown", "--format", "markdown").ok().out
    table = [row for row in markdown.splitlines() if row.startswith("|")]
    header, _, *lines = (" ".join(re.sub(r"[|\\]", "", row).split()) for row in table)
    shown = screen(command)
    assert f"{header} ─" in shown and " ".join(lines) in shown
    assert len(rows(f"{command} --columns shown")) == len(lines)


def test_shown_numbers_stay_numbers(real):
    assert rows("rankings divisions --top 1 --columns shown")[0].items() >= {
        ("#", 1),
        ("Division", "Atlantic"),
        ("Total", 5185),
    }
    for command in ("player mcdavid", "moves --teams tor,mtl", "team tor mtl"):
        etl(*command.split(), "--columns", "shown", "--format", "csv").refused(2, "one table")


def test_all_time_says_what_it_covers(real):
    text = screen("rankings all-time --teams nordiques")
    assert "2000-01 to 2025-26" in text and "`backfill` loads them" in text
    assert "whole franchise here: COL, QUE" in text and "Joe Sakic" in screen("player sakic")
    etl("player", "gretzkyy").refused(1, "`backfill` loads them")
    etl("rankings", "--season", "1990").refused(2, "Choose from 2000-01 to 2025-26,")


def test_with_every_season_stored_there_is_no_hint(league, sqlite):
    league.add_season(19171918)
    league.start_season(19181919)
    del league.seasons[20252026]
    etl("backfill").ok()
    assert "backfill" not in screen("rankings all-time")


@cases(
    ("command", "has_footnote"),
    {
        "Slafkovský is on screen": ("rankings players --top 5", True),
        "he is not": ("rankings players --top 4", False),
        "folded": ("rankings players --top 5 --scoring scrabble-folded", False),
        "his team": ("team habs", True),
        "his card": ("player slafkovsky", True),
        "any text": ("score Stützle", True),
    },
)
def test_a_letter_that_scores_nothing_has_one_footnote(real, command, has_footnote):
    assert screen(command).count("--scoring scrabble-folded") == has_footnote


def test_teams_and_countries_as_fans_say_them(real):
    names = "Habs,Sens,Caps,Pens,Hawks,Canes,Avs,Bolts,Preds,Isles,LA Kings,N.Y. Rangers,Las Vegas"
    codes = "MTL OTT WSH PIT CHI CAR COL TBL NSH NYI LAK NYR VGK"
    for name, code in zip(names.split(","), codes.split(), strict=True):
        assert {row["team"] for row in rows(f"team {name}")} == {code}
    assert rows("rankings players --countries finland") == rows("rankings players --countries FIN")


@cases(
    ("typed", "shown", "note"),
    {
        "a former team": ("thrashers", ("ATL", 20102011), "last stored season of the Atlanta"),
        "an earlier season": ("jets --season 2005", ("ATL", 20052006), "WPG was the Atlanta"),
        "a later season": ("thrashers --season 2020", ("WPG", 20202021), "ATL was the Winnipeg"),
        "a team that is not stored": ("whalers", ("CAR", 20252026), "HFD was the Carolina"),
    },
)
def test_a_team_that_is_not_in_the_season(real, typed, shown, note):
    assert {(row["team"], row["season"]) for row in rows(f"team {typed}")} == {shown}
    assert note in screen(f"team {typed}")
    etl("team", "kraken", "--season", "2005").refused(2, "not a team in 2005-06")


def test_a_name_worth_nothing_moves_in_the_right_direction(league, sqlite):
    league.sign("TOR", player(8, "Å Ö"))
    days.run(0)
    league.trade(8, "TOR", "BOS")
    days.run(1)
    assert "moved to BOS" in screen("moves --teams tor")
    assert "moved from TOR" in screen("moves --teams bos")


def test_copying_the_default_database_onto_itself():
    etl("migrate").ok()
    etl("copy", "--to", "nhl_scrabble.db").refused(2, "itself")


def test_a_shown_table_in_csv_gives_its_footnotes_on_stderr(real):
    pasted = etl("rankings", "players", "--top", "5", "--columns", "shown", "-o", "top.csv").ok()
    assert "scrabble-folded" in pasted.err
    assert "In the line-up" in etl("team", "habs", "--columns", "shown", "--format", "csv").ok().err
    assert "scrabble-folded" in etl("rankings", "words", "--teams", "MTL", "--top", "30").ok().out


def test_a_table_to_paste_with_no_rows_still_has_headings(real):
    flags = ["--countries", "Japan", "--columns", "shown", "--format", "markdown"]
    assert "| full_name |" in etl("rankings", "players", *flags).ok().out
