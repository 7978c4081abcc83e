"""The report in a second browser."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.support.program import etl, wait_until
from tests.support.report import BROKEN_LAYOUT


@pytest.fixture
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and (driver := shutil.which("geckodriver"))):
        pytest.skip("No Firefox. Put it and geckodriver on PATH (see docs/CONTRIBUTING.md).")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def test_cards_search_sorting_and_a_narrow_screen(demo, firefox):
    def shown(selector):
        found = firefox.find_elements(By.CSS_SELECTOR, selector)
        return [element for element in found if element.is_displayed()]

    etl("report", "-o", "page.html").ok()
    firefox.get(Path("page.html").absolute().as_uri() + "#tor")
    assert [card.get_attribute("id") for card in shown(".team")] == ["TOR"]

    shown("#search")[0].send_keys("habs")
    names = shown("#player-table tr:not([hidden]) summary")
    assert [name.text for name in names] == demo.column(
        "select full_name from player_rankings where team = 'MTL'"
    )
    names[0].click()
    wait_until(lambda: shown("#player-table .tile"))
    shown("#search")[0].send_keys(Keys.ENTER)
    assert [card.get_attribute("id") for card in shown(".team")] == ["MTL"]

    shown("#team-table th:nth-child(6) button")[0].send_keys(Keys.ENTER)
    averages = [float(cell.text.split()[0]) for cell in shown("#team-table td:nth-child(6)")]
    assert averages == sorted(demo.column("select average_score from team_rankings"), reverse=True)

    # A window cannot be made as narrow as a zoomed phone, but a frame can.
    Path("narrow.html").write_text('<iframe src="page.html#TOR" width="195" height="600"></iframe>')
    firefox.get(Path("narrow.html").absolute().as_uri())
    firefox.switch_to.frame(0)
    assert shown("#TOR") and firefox.execute_script(f"return ({BROKEN_LAYOUT})()") == []
