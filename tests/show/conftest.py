import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.once import build_once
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
def write_report(request, tmp_path_factory):
    """Writes page.html. The recorded league never changes, so each page of it is made once."""

    def write(folder, flags):
        etl("report", "-o", folder / "page.html", *flags).ok()

    def write_report(*flags):
        if "real" in request.fixturenames:
            name = "-".join(["report", *flags])
            folder = build_once(tmp_path_factory, name, lambda folder: write(folder, flags))
            shutil.copyfile(folder / "page.html", "page.html")
        else:
            write(Path(), flags)

    return write_report


@pytest.fixture
def open_report(browser, write_report):
    """Fails the test on any console error, dialog or request beyond the page itself."""
    surprises, pages = [], []

    def open_report(*flags, at="", **options):
        write_report(*flags)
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
