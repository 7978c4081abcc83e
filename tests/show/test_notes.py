"""Each answer carries what a reader must know before quoting it, and only where that applies."""

from pathlib import Path

import pytest

from tests.support import days
from tests.support.league import player
from tests.support.program import etl, rows


def shown(command):
    return " ".join(etl(*command.split()).ok().out.split())


def report():
    etl("report", "-o", "report.html").ok()
    return " ".join(Path("report.html").read_text("utf-8").split())


@pytest.mark.parametrize("kind", ["teams", "divisions", "conferences", "countries", "positions"])
def test_size_counts_only_in_a_total(demo, kind):
    assert "Size counts" in shown(f"rankings {kind}") and "--by average" in shown(
        f"rankings {kind}"
    )
    assert "Size counts" not in shown(f"rankings {kind} --by average")


@pytest.fixture
def missed_days(nhl, league, sqlite):
    """Loads on 10, 11 and 12 April, and then on the 22nd. The one of the 12th changes nothing."""
    days.run(0)
    league.sign("BOS", player(8, "Zizzy Quiz"))
    days.run(1)
    days.run(2)
    league.trade(8, "BOS", "TOR")
    days.run(12)


def test_the_day_of_the_load_that_is_used_is_named(missed_days):
    earlier = shown("rankings --as-of 2026-04-20")
    assert "At the end of 2026-04-12," in earlier
    assert "last load by 2026-04-20 was on 2026-04-12" in earlier
    assert "At the end of 2026-04-22, against 2026-04-12," in shown("rankings --since 2026-04-15")
    assert "last load" not in shown("rankings --as-of 2026-04-22 --since 2026-04-12")
    page = report()
    assert "12 Apr 2026 to 22 Apr 2026" in page and "last load by 15 Apr 2026 was on 12 Apr" in page


def test_a_move_is_seen_and_may_be_older_after_missed_days(missed_days):
    card = shown("player zizzy")
    assert "joined BOS, seen 2026-04-11 moved" in card
    assert "to TOR, seen 2026-04-22 (previous load 2026-04-12)" in card
    for command in ("moves", "moves --teams tor", "team bos"):
        assert "seen: 2026-04-22 (previous load 2026-04-12)." in shown(command)
    assert report().count("seen: 22 Apr 2026 (previous load 12 Apr 2026).") == 3


def test_days_are_missed_team_by_team(nhl, league, sqlite):
    days.run(0)
    nhl.fail("/v1/roster/BOS", 404)
    days.run(1)
    nhl.heal()
    league.sign("BOS", player(8, "New Man"))
    league.sign("TOR", player(9, "New Man"))
    days.run(2)
    assert "previous load 2026-04-10" in shown("moves --teams bos")
    assert "previous load" not in shown("moves --teams tor")


def test_small_countries_are_named_with_the_leader_without_them(real):
    text = shown("rankings countries --by average --top 1")
    assert "under 5 players: Poland (POL); without such countries, Russia (RUS) leads." in text
    assert "Small samples" not in shown("rankings countries --by average --countries RUS,CAN")


@pytest.mark.parametrize(
    "command",
    ["rankings words", "rankings words --by last", "player hughes", "player an", "rack quiz"],
)
def test_the_word_list_is_named(real, monkeypatch, command):
    monkeypatch.delenv("ETL_WORDS_SOURCE")
    assert "in the word list letterpress-en.txt." in shown(command)


def test_a_best_word_ignores_the_bag(real):
    assert "Bag and Blanks are about the name" in shown("rankings words --top 1")
    assert "bag" not in shown("rankings words --by last --top 1")
    assert "word list" not in shown("rankings players --top 1")
    assert "not those of wordle" in shown("rankings words --top 1 --scoring wordle")
    assert "not those of" not in shown("rankings words --top 1")


def test_with_a_filter_on_teams_the_seasons_are_those_with_them(real):
    command = "rankings all-time --teams leafs"
    assert "Jake Muzzin 2018-19 to 2022-23" in shown(command)
    assert "Jake Muzzin 2010-11 to 2022-23" in shown("rankings all-time --top 40")
    (exported,) = (row for row in rows(*command.split()) if row["last_name"] == "Muzzin")
    assert exported["first_season"] == 20102011 and "team_seasons" not in exported


def test_markdown_as_shown_has_its_heading_and_its_notes(nhl, league, sqlite):
    league.sign("TOR", player(8, "Zizzy Slafkovský"))
    etl("run").ok()
    etl("scoring", "add", "my_own", "english").ok()
    pasted = etl("team", "tor", "--scoring", "my_own", "--columns", "shown", "--format", "markdown")
    paragraphs = pasted.ok().out.strip().split("\n\n")
    assert paragraphs[0] == r"Team, 2025-26, under my\_own" and "TOR Team TOR" in paragraphs
    assert paragraphs[-2].startswith("| # | Player") and paragraphs[-1].startswith(r"\* In the")
    flags = "rankings players --columns shown --format"
    assert "so worth 0: Ý." in shown(f"{flags} markdown")
    assert "Ý" not in shown(f"{flags} csv") and shown(f"{flags} csv").startswith("#,Player")
