import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.once import build_once
from tests.support.program import etl

TIDY_UP = """() => {
    for (const details of document.querySelectorAll("details[open]")) details.open = false;
    const box = document.getElementById("search");
    if (box?.value) {
        box.value = "";
        box.dispatchEvent(new Event("input"));
    }
}"""
NOTE_SORTING = """
    addEventListener("click", event => window.wasSorted ||= !!event.target.closest("th button"))
"""


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("No browser. Put Chromium on PATH (apt install chromium).")
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=program, args=offline)


def watched_page(browser, address, surprises, **options):
    """A page that notes any console error, dialog or request beyond the page itself."""
    page = browser.new_page(**options)
    page.on("console", lambda message: surprises.append(message.text))
    page.on("pageerror", lambda error: surprises.append(error))
    page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda r: r.url.startswith(address) or surprises.append(r.url))
    return page


@pytest.fixture
def open_report(browser):
    """Writes the report and opens it in a new page. Anything surprising fails the test."""
    surprises, pages = [], []

    def open_report(*flags, at="", **options):
        etl("report", "-o", "page.html", *flags).ok()
        address = Path("page.html").absolute().as_uri()
        pages.append(page := watched_page(browser, address, surprises, **options))
        page.goto(address + at)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert surprises == []


@pytest.fixture(scope="session")
def loaded_pages():
    """The pages of the recorded league that are open, and what has been surprising in them."""
    return {}, []


@pytest.fixture
def real_report(real, browser, loaded_pages, tmp_path_factory):
    """The report of the recorded league. It is slow to load, so the tests share each page.

    A page is handed over with its search empty, its lists folded and no table sorted.
    """
    pages, surprises = loaded_pages

    def address_of(flags):
        def write(folder):
            etl("report", "-o", folder / "page.html", *flags).ok()

        folder = build_once(tmp_path_factory, "-".join(["report", *flags]), write)
        return (folder / "page.html").as_uri()

    def real_report(*flags, at="#", width=1280, has_scripts=True):
        address = address_of(flags)
        if (address, has_scripts) not in pages:
            pages[address, has_scripts] = watched_page(
                browser, address, surprises, java_script_enabled=has_scripts
            )
            pages[address, has_scripts].add_init_script(NOTE_SORTING)
        page = pages[address, has_scripts]
        page.emulate_media(media="null", color_scheme="light")
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate(TIDY_UP)
        if page.evaluate("window.wasSorted"):
            page.reload()
        page.goto(address + at)  # This loads nothing if only the part after # has changed.
        return page

    surprises.clear()
    yield real_report
    assert surprises == []
