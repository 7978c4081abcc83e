"""The report, in a real browser."""

import json
import re
from itertools import groupby
from pathlib import Path

import pytest

from etl.read.names import COUNTRIES, country_words
from tests.support import days
from tests.support.league import SEASON, player
from tests.support.program import etl
from tests.support.report import SHOWN, cells, names, text_of


def test_the_page_is_the_same_on_both_engines(sqlite_demo, postgres_demo):
    pages = [etl("report", "-o", "-", *db.flags).ok().out for db in (sqlite_demo, postgres_demo)]
    is_same = pages[0] == pages[1]  # Not in the assert, which would print both.
    assert is_same and "Jazzwick" in pages[0]


@pytest.mark.parametrize("name", ["x.pdf", "x.PDF", "x.csv", "x.md", "x.xlsx", "x.png", "x.docx"])
def test_the_suffix_of_another_format_is_refused(sqlite_demo, name):
    result = etl("report", "-o", name, *sqlite_demo.flags)
    assert result.exit_code == 2 and "print it" in result.err and not Path(name).exists()


@pytest.mark.parametrize("name", ["x.htm", "x", "x.pdf.tmp"])
def test_any_other_name_gets_the_page(sqlite_demo, name):
    etl("report", "-o", name, *sqlite_demo.flags).ok()
    assert "<!doctype html>" in Path(name).read_text()


def test_the_first_page_says_how_to_get_what_it_lacks(league, sqlite, open_report):
    days.run(0).raise_for_status()
    absent = text_of(open_report(), "#absent")
    assert "backfill adds" in absent and "loaded on a second day" in absent
    days.run(1).raise_for_status()  # No roster has changed.
    page = open_report()
    assert page.is_visible("#race") and "no race" not in page.inner_text("#absent")


def test_search_and_sort(demo, open_report):
    page = open_report()
    assert names(page) == demo.column("select full_name from player_rankings")
    page.fill("#search", "vaino")
    expected = demo.column("select full_name from player_rankings where first_name = 'Väinö'")
    assert names(page) == expected != []
    page.fill("#search", "no such man")
    assert page.inner_text("#count").startswith("0 of ")
    page.fill("#search", "")

    scores = sorted(demo.column("select score from player_rankings"))
    page.locator("#player-table").get_by_role("button", name="Score").click()
    assert list(map(int, cells(page, "#player-table", 7))) == scores[::-1]
    page.keyboard.press("Enter")
    assert list(map(int, cells(page, "#player-table", 7))) == scores
    assert page.inner_text("#player-table [aria-sort=ascending]").startswith("Score")


def test_places_are_written_as_english_ordinals(league, sqlite, open_report):
    """Each team's names are longer than the last one's, so the 23 teams take every place."""
    league.start_season(SEASON, teams={f"T{number:02}": (None, None) for number in range(23)})
    days.run(0).raise_for_status()
    page = open_report()
    assert "T-" not in page.inner_text("#standings") and "tie" not in page.inner_text("#standings")
    written = set(re.findall(r"\b\d+(?:st|nd|rd|th)\b", page.text_content("body")))
    irregular = {1: "1st", 2: "2nd", 3: "3rd", 21: "21st", 22: "22nd", 23: "23rd"}
    assert written == {irregular.get(place, f"{place}th") for place in range(1, 24)}


def test_a_link_to_a_team_carries_its_context(demo, open_report):
    for link in ("#BUF", "#buf"):
        page = open_report(at=link, java_script_enabled=False)
        assert page.locator(".team:visible").get_attribute("id") == "BUF"
        assert "2025-26, scored under scrabble" in page.inner_text("#BUF")
        notice = page.locator("#BUF .notice")
        assert "invented" in notice.inner_text() and 0 < notice.bounding_box()["y"] < 300


def test_every_section_reads_on_a_phone_in_the_dark_with_no_javascript(demo, open_report):
    page = open_report(
        java_script_enabled=False, color_scheme="dark", viewport={"width": 340, "height": 700}
    )
    sections = [section.get_attribute("id") for section in page.locator("section").all()]
    assert " ".join(sections) == "leaders standings teams race moves playoffs names years players"
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(14, 22, 30)"
    assert page.locator(SHOWN).count() == demo.value("select count(*) from player_rankings")
    assert not page.is_visible("#search") and "Search" not in page.inner_text("nav")
    dates = page.locator(":is(#race, #teams) .date:visible").all_text_contents()
    assert {date.split()[-1] for date in dates} == {"2025", "2026"}
    assert page.inner_text(".final > p").endswith(
        demo.value("select team_name from team_rankings limit 1")
    )

    page.locator("#player-table summary").first.click()
    opened = text_of(page, "#player-table details[open]")
    assert opened.startswith("Zeke Jazzwick-Cox Z10 E1 K5 E1 + J8 A1 Z10 Z10")
    assert opened.endswith("= 71 Born: United States. Best word: JOKE, 15.")


def test_hostile_names_stay_text(nhl, league, sqlite, open_report):
    hostile = ["<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "{{ 7 * 7 }}", "100%"]
    nhl.fail("/v1/roster/VAN", 404)
    days.run(0)
    for player_id, name in enumerate(hostile, 1):
        league.sign("TOR", player(player_id, (name, "Zzzzz\x1b"), country=name))
    league.now.team_names["TOR"] = hostile[1]
    league.now.teams["TOR"] = (hostile[0], hostile[1])
    league.trade(1, "TOR", "BOS")
    days.run(1)
    league.trade(1, "BOS", "TOR")
    etl("run")
    page = open_report(at="#TOR")
    for part in ("header", "#race", "#TOR", "#moves", "#standings"):
        assert hostile[1] in page.inner_text(part)
    assert hostile[1] in page.locator("#TOR .timeline").get_attribute("aria-label")
    assert page.locator("script").count() == 1 and page.locator("img").count() == 0
    for name in hostile:
        page.fill("#search", f"{name} zzzzz")
        assert rf"{name} Zzzzz\x1b" in names(page)
        page.locator(f"{SHOWN} summary").first.click()
        page.wait_for_selector(f"{SHOWN} .tile")
    assert page.locator("img").count() == 0


def test_any_team_can_be_picked_out_of_the_race_with_no_javascript(demo, open_report):
    page = open_report(java_script_enabled=False)
    ranks = demo.column("select league_rank from team_rank_history where team = 'TOR'")
    page.locator("#race label", has_text="TOR").click()
    caption = page.inner_text("#race figcaption")
    assert re.fullmatch(
        rf"Toronto Maple Leafs from {ranks[0]}.. to (T-)?{ranks[-1]}..", caption.strip()
    )
    (picked,) = page.locator("#race use:visible").all()
    path = page.locator(picked.get_attribute("href"))
    heights = re.findall(r"[ML]\d+ (\d+)", path.get_attribute("d"))
    earlier = [rank for rank, _ in groupby(ranks[:-1])]
    assert [round(int(y) * 32 / 1000 + 0.5) for y in heights][: len(earlier)] == earlier
    assert re.search("1 Nov 2025.*1 Jan 2026", page.text_content("#race .timeline"))

    week = json.loads(etl("rankings", "--since", "2026-03-31", "--format", "json").out)
    for title, pick in (("Climbers", max), ("Fallers", min)):
        team = pick(week, key=lambda row: row["rank_change"])["team_name"]
        assert team in page.locator("#race table", has_text=title).locator("tr").nth(1).inner_text()


def test_each_line_of_the_race_ends_beside_its_own_label(demo, open_report):
    page = open_report()
    labels = page.locator("#race label").all()
    assert any(label.inner_text().startswith("T-") for label in labels)
    for label in labels:
        team = label.locator("input").get_attribute("id").removeprefix("pick-")
        end = page.locator(f"#rank-{team}").evaluate(
            "p => p.getPointAtLength(p.getTotalLength()).matrixTransform(p.getScreenCTM()).y"
        )
        box = label.bounding_box()
        assert box["y"] < end < box["y"] + box["height"], team


def test_a_season_that_has_just_turned_played(nhl, league, sqlite, open_report):
    days.start_full_season(league)
    days.run(0)
    league.sign("TOR", player(1, "Zzzzzzzzzzzz Zzzzzzzzzzzz"))
    days.run(1)
    page = open_report()
    assert "Team TOR" in text_of(page, ".figures div") and not page.is_visible("#two-bases")
    assert "last_week" not in page.inner_text("#race")

    league.now.played["TOR"] = days.squad(3)
    league.now.played["BOS"] = [*days.squad(1), *days.squad(9, size=9)]
    league.today = days.date_of(100)
    days.run(100).raise_for_status()
    page = open_report()
    assert "Team BOS" in text_of(page, ".figures div")
    assert page.locator("#race label").first.inner_text().endswith("TOR")
    assert "everyone who played" in page.inner_text("#race #two-bases")


def test_a_card_says_what_a_renamed_player_was_called(league, sqlite, open_report):
    league.sign("TOR", player(1, "P.O Joseph"))
    days.run(0).raise_for_status()
    league.release("TOR", 1)
    league.sign("TOR", player(1, "Pierre-Olivier Joseph"))
    days.run(1).raise_for_status()
    page = open_report(at="#TOR")
    for moves in ("#TOR .moves", "#moves"):
        assert "Pierre-Olivier Joseph was P.O Joseph renamed" in text_of(page, moves)
    assert "shown faded" not in page.inner_text("#key")


def test_every_country_has_a_word_for_its_people():
    for code, country_names in COUNTRIES.items():
        assert len(country_words(code)) > len(" ".join(country_names).split())
