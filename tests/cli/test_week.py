"""A week's news: who gained most, and the biggest moves."""

import sys
from pathlib import Path

import pytest

from tests.support import days, program
from tests.support.league import player
from tests.support.manual import block, shell
from tests.support.program import etl


def column(name, command):
    return [row[name] for row in program.rows(*command.split())]


@pytest.fixture
def week(league, sqlite):
    """On 11 April, 1 and 2 join. On the 12th, 3 leaves and 4 moves. On the 13th, 5 joins."""
    league.sign("VAN", player(3, "Az Az"))  # Worth 22.
    league.sign("MIN", player(4, "Ax Ax"))  # 18.
    days.run(0)
    league.sign("BOS", player(1, "Az Az"))
    league.sign("TOR", player(2, "A A"))
    days.run(1)
    league.release("VAN", 3)
    league.trade(4, "MIN", "TOR")
    days.run(2)
    league.sign("MIN", player(5, "Zzz Zzz"))
    days.run(3)


def test_teams_by_their_change(week):
    command = "rankings --since 2026-04-11 --by change"
    assert column("team", command) == ["MIN", "BOS", "TOR", "VAN"]
    assert column("score_change", f"{command} --as-of 2026-04-12") == [22, 20, -18, -22]
    assert column("team", f"{command} --as-of 2026-04-11 --bottom 1") == ["VAN", "MIN"]
    etl("rankings", "--by", "change").refused(2, "--since")


@pytest.mark.parametrize(
    ("flags", "players"),
    [
        ("--until 2026-04-12", [1, 2, 3, 4]),
        ("--until 2026-04-12 --since 1d", [3, 4]),
        ("--kinds left,Moved", [3, 4]),
        ("--top 2", [5, 1, 3]),
        ("--top 1 --until 2026-04-12 --kinds joined,moved --teams TOR", [4]),
    ],
)
def test_moves_are_chosen_alike_for_an_export_and_the_screen(week, flags, players):
    assert column("player_id", f"moves {flags}") == players
    shown = column("Player", f"moves {flags} --columns shown")
    assert sorted(shown) == sorted(column("full_name", f"moves {flags}"))


def test_a_wrong_choice_of_moves(week):
    etl("moves", "--kinds", "traded").refused(2, "joined, left, moved, renamed")
    etl("moves", "--since", "2026-04-12", "--until", "2026-04-11").refused(2, "Swap")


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


def test_a_post_says_which_kinds_it_has_even_in_a_quiet_week(week):
    flags = "--since 2026-05-01 --kinds moved --top 3 --columns shown --format markdown"
    post = etl("moves", *flags.split()).ok().out
    assert post.startswith("Largest moves (moved) from 2026-05-01") and "| Seen | Move |" in post
    assert column("worth", "moves --top 1 --kinds left") == [-22]
