"""`moves`."""

from itertools import pairwise

import pytest

from tests.support import days
from tests.support.cases import on_both_engines
from tests.support.database import as_time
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


@pytest.fixture
def slow_trade(league, db):
    """Al Quick, worth 22, leaves Toronto on 11 April, and is listed by Boston two days later."""
    league.sign("TOR", record := player(8, "Al Quick"))
    days.run(0)
    league.release("TOR", 8)
    league.sign("TOR", player(9, "Al Al"))
    days.run(1)
    days.run(2)
    league.sign("BOS", record)
    days.run(3)


def test_each_side_of_a_trade_is_dated_when_it_touched_its_team(slow_trade, db):
    sides = db.rows("select team, observed_at from team_moves where move = 'moved'")
    assert [(team, str(as_time(time).date())) for team, time in sides] == [
        ("TOR", "2026-04-11"),
        ("BOS", "2026-04-13"),
    ]
    assert column("observed_at", "moves --kinds moved") == ["2026-04-13T10:00:00+00:00"]
    assert "Net for TOR: -18" in screen("moves --teams TOR --until 2026-04-12")
    assert "Net for TOR" not in screen("moves --teams TOR --since 2026-04-12")


@pytest.mark.parametrize("period", ["", "--until 2026-04-11"])
def test_the_largest_moves_have_a_trades_earlier_side(slow_trade, period):
    result = etl("moves", "--teams", "TOR", "--top", "1", "--kinds", "moved", *period.split()).ok()
    assert "2026-04-11  moved to BOS  Al Quick" in result.out and result.err == ""
    assert "Al Al" not in screen(f"moves --teams TOR --top 1 {period}")
    assert "moved from TOR" in screen("moves --teams BOS --top 1")


@pytest.mark.slow
def test_the_recorded_moves_add_up_to_the_change_on_every_day(recorded_days):
    totals = recorded_days.rows(
        "select team, as_of, total_score from team_rank_history order by 1, 2"
    )
    changes = {
        (team, day): total - total_before
        for (team_before, _, total_before), (team, day, total) in pairwise(totals)
        if team == team_before and total != total_before
    }
    nets = "select team, date(observed_at), sum(score_change) as net from team_moves group by 1, 2"
    assert {(team, day): net for team, day, net in recorded_days.rows(nets) if net} == changes
    assert changes["CGY", "2026-03-07"] == -35
    assert "Net for STL: -4" in screen("moves --teams STL --since 2026-03-02 --until 2026-03-08")
    assert "Weegar" in screen("moves --teams CGY --top 3")


@pytest.mark.parametrize("format_flags", ["", "--columns shown --format markdown"])
def test_a_period_with_an_end_needs_no_season_and_no_refresh(week, format_flags):
    ended = screen(f"moves --since 2026-04-11 --until 2026-04-12 {format_flags}")
    assert ended.startswith("Moves from 2026-04-11 to 2026-04-12, under scrabble")
    assert "Refreshed" not in ended and "last load" not in ended
    assert "2025-26" in screen(f"moves --season 2025 --until 2026-04-12 {format_flags}")
    still_open = screen(f"moves --since 2026-04-11 {format_flags}")
    assert "any season" in still_open and "Refreshed" in still_open


def test_a_period_that_ends_after_the_last_load_says_so(week):
    assert "so later moves are not known" in screen("moves --until 2026-12-31")
