"""The report, in a real browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.league import player
from tests.support.program import etl

SHOWN = "#player-table tbody tr:not([hidden])"


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not program:
        pytest.skip("No browser. Put Chromium on PATH (apt install chromium).")
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=program, args=offline)


@pytest.fixture
def open_report(browser):
    """Fails the test on any console error, dialog or request beyond the page itself."""
    surprises, pages = [], []

    def open_report(**options):
        etl("report", "-o", "page.html").ok()
        address = Path("page.html").absolute().as_uri()
        pages.append(page := browser.new_page(**options))
        page.on("console", lambda message: surprises.append(message.text))
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == address or surprises.append(request.url))
        page.goto(address)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert surprises == []


def column(page, number):
    return page.locator(f"{SHOWN} > :nth-child({number})").all_text_contents()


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
    assert sections == ["leaders", "standings", "playoffs", "names", "season", "years", "players"]
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(14, 22, 30)"
    assert page.locator(SHOWN).count() == demo.value("select count(*) from player_rankings")
    assert not page.is_visible("#search")
    assert page.inner_text(".final p").endswith(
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
    etl("run")
    for id, name in enumerate(names, 1):
        league.sign("TOR", player(id, (name, "Zzzzz\x1b"), country=name))
    league.now.team_names["TOR"] = names[1]
    etl("run")
    page = open_report()
    assert page.locator("script").count() == 1 and page.locator("img").count() == 0
    for name in names:
        page.fill("#search", name)
        assert column(page, 2) == [rf"{name} Zzzzz\x1b"]
