"""`moves`."""

import pytest

from tests.support import days
from tests.support.cases import on_both_engines
from tests.support.league import player
from tests.support.program import column, etl, rows, screen


@on_both_engines
def test_moves(demo):
    assert rows("moves", "--since", "2026-04-07") == rows("moves")[-5:]
    assert rows("moves", "--since", "5000w") == rows("moves")
    assert {row["move"] for row in rows("moves", "--teams", "tor")} >= {"renamed"}
    assert all(
        "TOR" in (row["from_team"], row["to_team"]) for row in rows("moves", "--teams", "tor")
    )
    assert "No moves" in etl("moves", "--since", "1h").ok().err
    table = etl("moves").ok().out.splitlines()
    for row in rows("moves")[-5:]:
        worth = {"left": -row["score"], "renamed": row["score"] - (row["previous_score"] or 0)}.get(
            row["move"], row["score"]
        )
        assert [line for line in table if row["full_name"] in line][-1].endswith(f"{worth:+}")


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


def test_a_post_says_which_kinds_it_has_even_in_a_quiet_week(week):
    flags = "--since 2026-05-01 --kinds moved --top 3 --columns shown --format markdown"
    post = etl("moves", *flags.split()).ok().out
    assert post.startswith("Largest moves (moved) from 2026-05-01") and "| Seen | Move |" in post
    assert column("worth", "moves --top 1 --kinds left") == [-22]


def test_a_name_worth_nothing_moves_in_the_right_direction(league, sqlite):
    league.sign("TOR", player(8, "Å Ö"))
    days.run(0)
    league.trade(8, "TOR", "BOS")
    days.run(1)
    assert "moved to BOS" in screen("moves --teams tor")
    assert "moved from TOR" in screen("moves --teams bos")


def test_a_past_season_does_not_promise_moves(demo):
    assert "yet" not in etl("moves", "--season", "2024").ok().err
