"""The report on the recorded league, in a real browser."""

import re
import shutil
import subprocess

import pytest

from tests.show.test_report import SHOWN, column
from tests.support.program import etl

PHONE = {"viewport": {"width": 390, "height": 800}}


def test_every_move_is_there_and_the_trades_stand_apart(real, open_report):
    page = open_report(java_script_enabled=False)
    trades = page.get_by_role("region", name="Trades").locator("tr").all_inner_texts()
    assert (len(trades), page.locator("#moves tr").count()) == (75, 278)
    assert [trade for trade in trades if re.search("Quinn Hughes\tVAN → MIN", trade)]
    assert "REVANCHIST" in page.locator("#anagrams .rack").first.get_attribute("aria-label")
    assert page.locator("#bag .rack").first.get_attribute("aria-label") == "Johnathan Kovacevic"
    assert page.locator("#bag li").nth(1).locator(".void").all_inner_texts() == ["K\n0"]


def test_a_team_is_reached_by_its_name_or_by_a_link(real, open_report):
    page = open_report(at="#TOR", java_script_enabled=False)
    text = " ".join(page.inner_text(".team:visible").split())
    for part in (
        "Toronto Maple Leafs",
        "30th 505",
        "27th 473",
        "net −34",
        "Nicolas Roy to COL −15",
    ):
        assert part in text
    scores = page.locator("#TOR .roster tbody tr:not(.spare) > :last-child").all_inner_texts()
    assert (len(scores), sum(map(int, scores))) == (20, 473)
    page.locator("#standings").get_by_role("link", name="Utah Mammoth").first.click()
    assert page.locator(".team:visible").get_attribute("id") == "UTA"
    assert 0 < page.locator("#UTA").bounding_box()["y"] < 100


def test_searching(real, open_report):
    page = open_report()
    for typed, where in {
        "Sabres": "team = 'BUF'",
        "buffalo sab": "team = 'BUF'",
        "Sweden": "birth_country = 'SWE'",
        "CHI": "team = 'CHI'",
        "jack": "full_name like '%jack%'",
        "van riemsdyk": "last_name = 'van Riemsdyk'",
        "Pettersson, Elias": "full_name = 'Elias Pettersson'",
    }.items():
        page.fill("#search", typed)
        expected = real.column(f"select full_name from player_rankings where {where}")
        assert column(page, 2) == expected != [], typed

    box = page.locator("#players .scroll")
    for change in (
        lambda: page.fill("#search", "a"),
        page.get_by_role("button", name="Born").click,
    ):
        page.fill("#search", "")
        box.evaluate("box => box.scrollTop = 3000")
        change()
        assert box.evaluate("box => box.scrollTop") == 0

    page.fill("#search", "CHI")
    page.goto("about:blank")
    page.go_back()
    page.wait_for_selector("#player-table tbody tr[hidden]", state="attached")
    assert (page.input_value("#search"), page.locator(SHOWN).count()) == ("CHI", 26)


@pytest.mark.parametrize(("paper", "backgrounds"), [("Letter", False), ("A4", True)])
def test_printing(real, open_report, paper, backgrounds):
    if not shutil.which("pdftotext"):
        pytest.skip("No pdftotext. Put it on PATH (apt install poppler-utils).")
    page = open_report(color_scheme="dark", viewport={"width": 720, "height": 900})
    page.pdf(path="page.pdf", format=paper, print_background=backgrounds)
    pages = subprocess.check_output(["pdftotext", "page.pdf", "-"], text=True).split("\f")[:-1]
    text = " ".join(" ".join(pages).split())
    assert len(pages) <= 15
    for part in ("Teams by total", "Teams by average", "Teams by line-up", "25.35", "Quinn Hughes"):
        assert part in text
    assert real.column("select full_name from player_rankings")[-1] in text
    (bracket,) = (sheet for sheet in pages if "If names decided" in sheet)
    assert "CHAMPIONS" in bracket and bracket.count("WC") == 4

    page.emulate_media(media="print")
    assert page.locator("h1").evaluate("e => getComputedStyle(e).color") == "rgb(28, 37, 48)"
    boxes = [card.bounding_box() for card in page.locator("main .card:visible").all()]
    for number, a in enumerate(boxes):
        for b in boxes[:number]:
            is_above = b["y"] + b["height"] <= a["y"] + 1 or a["y"] + a["height"] <= b["y"] + 1
            assert is_above or b["x"] + b["width"] <= a["x"] + 1


def test_another_system_is_named(real, open_report):
    page = open_report("--scoring", "wordle")
    assert "wordle" in page.title() and "wordle" in page.inner_text("h1")
    assert "use the word list's tiles" in page.inner_text("#best-words")
    assert "faded tile" in page.inner_text("#leaders")


def test_past_seasons_keep_ties_and_count_players_once(real, open_report):
    ranks = open_report("--season", "2020").locator(".leaders .rank").all_inner_texts()
    assert ranks.count("5") == 5
    page = open_report("--season", "2000")
    assert "975 players" in page.inner_text("header") and page.inner_text("#count") == "975 of 975"
    assert "more than one team" in page.inner_text("#players")


def test_a_tie_at_the_top(shared, sqlite, open_report):
    etl("run", "rosters", "--nhl-source", shared / "nhl-2025-10").ok()
    page = open_report()
    assert "New York Islanders and Tampa Bay Lightning 616" in page.inner_text("header")
    assert "goes to the higher average" in page.inner_text("#playoffs")
    assert "616*" in page.inner_text("#playoffs")


def test_a_missing_roster(shared, nhl, sqlite, open_report):
    nhl.folder = shared / "nhl-2026-05"
    nhl.fail("/v1/roster/BUF", 500)
    etl("run", "rosters")
    page = open_report(at="#BUF")
    assert "Buffalo Sabres" in page.inner_text("#gaps") and "31 of 32" in page.inner_text("header")
    assert "BUF MISSING" in page.inner_text(".final") and "missing" in page.inner_text("#BUF")


def test_on_a_phone(real, open_report):
    page = open_report(**PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    links = [link.bounding_box() for link in page.locator("nav a").all()]
    assert len(links) == page.locator("section").count()
    assert all(box["x"] + box["width"] <= 390 for box in links)
    page.fill("#search", "elias pettersson")
    assert len({row.partition("Elias")[2] for row in page.locator(SHOWN).all_inner_texts()}) == 2
    assert all(name in page.inner_text("#playoffs") for name in ("Ottawa Senators", "ATLANTIC"))
