"""`player`."""

import pytest

from tests.support import days
from tests.support.cases import on_both_engines
from tests.support.league import player
from tests.support.program import column, etl, screen


@on_both_engines
def test_a_players_card(demo):
    card = etl("player", "JAZZWICK", "cox").ok().out
    assert "Z10 E1 K5 E1  +  J8 A1" in card and "71 = 17 + 54" in card
    assert "1 in the league, 1 on SEA" in card and "JOKE 15" in card and "SEA 2025-26" in card
    etl("player", "jazzwick", "--season", "2024").refused(1, "2024-25")
    etl("player", "jazwickcox").refused(1, "Did you mean Zeke Jazzwick-Cox")
    assert "players match" in etl("player", "puck").ok().out


def test_former_names_and_departed_players_are_found(league, sqlite):
    etl("run", "rosters").ok()
    league.release("TOR", 200)
    league.now.rosters["BOS"][0]["firstName"]["default"] = "Xavier"
    league.now.rosters["BOS"][0]["lastName"]["default"] = "Renamed"
    etl("run", "rosters").ok()
    text = etl("player", "al stone").ok().out
    assert (
        "Xavier Renamed" in text and "Also named  Al Stonee" in text and "no longer listed" in text
    )


def test_a_player_who_was_listed_and_never_played_is_found(league, sqlite):
    league.now.played = {team: list(roster) for team, roster in league.now.rosters.items()}
    league.sign("TOR", player(8, "Never Played"))
    days.run(0)
    league.today = days.date_of(100)
    days.run(100).raise_for_status()
    card = " ".join(etl("player", "never").ok().out.split())
    assert "no longer listed" in card and "TOR 2025-26" in card


def test_the_help_says_that_every_season_is_searched(demo):
    assert "Default: every season" in " ".join(etl("player", "--help").out.split())


def test_his_teams_are_in_the_order_in_which_he_was_on_them(league, db):
    league.sign("VAN", player(8, "Al Quick"))
    days.run(0)
    for hours, source, target in ((24, "VAN", "TOR"), (25, "TOR", "BOS"), (48, "BOS", "VAN")):
        league.trade(8, source, target)
        days.run(hours / 24)
    assert "Teams VAN 2025-26, TOR 2025-26, BOS 2025-26" in screen("player 8")


@pytest.mark.slow
def test_the_recorded_reichel(recorded_days):
    assert "Teams CHI 2025-26, VAN 2025-26, BOS 2025-26" in screen("player reichel")


@pytest.mark.parametrize("typed", ["domi", "DÖMI"])
def test_a_whole_name_comes_first_and_then_the_start_of_one(league, sqlite, typed):
    names = ["Al Adomis", "Dominic Zuzz", "Al Quiz-Domi", "Max Domi"]
    for player_id, name in enumerate(names, 8):
        league.sign("TOR", player(player_id, name))
    days.run(0)
    assert column("full_name", f"player {typed}") == names[::-1]
    assert sorted(names, key=screen(f"player {typed}").index) == names[::-1]


def test_a_whole_name_comes_before_a_longer_one(league, sqlite):
    league.sign("TOR", player(8, "Max Domizz"))
    league.sign("TOR", player(9, "Max Domi"))
    days.run(0)
    for typed in ("max domi", "domi, max"):
        assert column("player_id", f"player {typed}") == [9, 8]
