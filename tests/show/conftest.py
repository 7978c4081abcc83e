import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.program import etl


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("No browser. Put Chromium on PATH (apt install chromium).")
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=program, args=offline)


@pytest.fixture
def open_report(browser):
    """Fails the test on any console error, dialog or request beyond the page itself."""
    surprises, pages = [], []

    def open_report(*flags, at="", **options):
        etl("report", "-o", "page.html", *flags).ok()
        address = Path("page.html").absolute().as_uri()
        pages.append(page := browser.new_page(**options))
        page.on("console", lambda message: surprises.append(message.text))
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith(address) or surprises.append(r.url))
        page.goto(address + at)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert surprises == []
