"""The report, in a real browser."""

import json
import re
from itertools import groupby

from tests.support import days
from tests.support.cases import on_both_engines
from tests.support.league import player
from tests.support.program import etl

SHOWN = "#player-table tbody tr:not([hidden])"


def column(page, number):
    return page.locator(f"{SHOWN} > :nth-child({number})").all_text_contents()


@on_both_engines
def test_search_and_sort(demo, open_report):
    page = open_report()
    assert column(page, 2) == demo.column("select full_name from player_rankings")
    page.fill("#search", "vaino")
    assert (
        column(page, 2)
        == demo.column("select full_name from player_rankings where first_name = 'Väinö'")
        != []
    )
    page.fill("#search", "no such man")
    assert page.inner_text("#count") == "No one matches"
    page.fill("#search", "")

    scores = sorted(map(int, column(page, 7)))
    page.get_by_role("button", name="Score").click()
    assert list(map(int, column(page, 7))) == scores[::-1]
    page.keyboard.press("Enter")
    assert list(map(int, column(page, 7))) == scores
    assert page.inner_text("[aria-sort=ascending]").startswith("Score")


def test_every_section_reads_on_a_phone_in_the_dark_with_no_javascript(demo, open_report):
    page = open_report(
        java_script_enabled=False, color_scheme="dark", viewport={"width": 340, "height": 700}
    )
    sections = [section.get_attribute("id") for section in page.locator("section").all()]
    assert " ".join(sections) == "leaders standings race teams moves playoffs names years players"
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(14, 22, 30)"
    assert page.locator(SHOWN).count() == demo.value("select count(*) from player_rankings")
    assert not page.is_visible("#search")
    assert page.inner_text(".final > p").endswith(
        demo.value("select team_name from team_rankings limit 1")
    )

    assert not page.is_visible("#standings .by-average")
    page.focus("#by-total")
    page.keyboard.press("ArrowRight")
    best = demo.value("select min(team_name) from team_rankings where average_rank = 1")
    assert (
        best in page.locator("#standings table:visible").first.locator(".first").first.inner_text()
    )


def test_hostile_names_stay_text(nhl, league, sqlite, open_report):
    names = ["<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "{{ 7 * 7 }}", "100%"]
    nhl.fail("/v1/roster/VAN", 404)
    days.run(0)
    for id, name in enumerate(names, 1):
        league.sign("TOR", player(id, (name, "Zzzzz\x1b"), country=name))
    league.now.team_names["TOR"] = names[1]
    league.now.teams["TOR"] = (names[0], names[1])
    league.trade(1, "TOR", "BOS")
    days.run(1)
    league.trade(1, "BOS", "TOR")
    etl("run")
    page = open_report(at="#TOR")
    for part in ("header", "#race", "#TOR", "#moves", "#standings"):
        assert names[1] in page.inner_text(part)
    assert names[1] in page.locator("#TOR .timeline").get_attribute("aria-label")
    assert page.locator("script").count() == 1 and page.locator("img").count() == 0
    for name in names:
        page.fill("#search", f"{name} zzzzz")
        assert rf"{name} Zzzzz\x1b" in column(page, 2)


def test_any_team_can_be_picked_out_of_the_race_with_no_javascript(demo, open_report):
    page = open_report(java_script_enabled=False)
    ranks = demo.column(
        "select league_rank from team_rank_history where scoring = 'scrabble' and team = 'TOR'"
    )
    page.locator("#race label", has_text="TOR").click()
    caption = page.inner_text("#race figcaption")
    assert re.fullmatch(rf"Toronto Maple Leafs from {ranks[0]}.. to {ranks[-1]}..", caption.strip())
    (picked,) = page.locator("#race use:visible").all()
    path = page.locator(picked.get_attribute("href"))
    heights = re.findall(r"[ML]\d+ (\d+)", path.get_attribute("d"))
    assert [round(int(y) * 32 / 1000 + 0.5) for y in heights] == [r for r, _ in groupby(ranks)]
    assert "1 Jan" in page.text_content("#race .timeline")

    week = json.loads(etl("rankings", "--since", "2026-03-31", "--format", "json").out)
    for title, pick in (("Climbers", max), ("Fallers", min)):
        team = pick(week, key=lambda row: row["rank_change"])["team_name"]
        assert team in page.locator("#race table", has_text=title).locator("tr").nth(1).inner_text()
