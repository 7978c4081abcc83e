"""Reads the report as a browser shows it."""

import re

from tests.support.program import ROOT

BROKEN_LAYOUT = (ROOT / "tests/report/broken_layout.js").read_text()
SHOWN = "#player-table tbody tr:not([hidden])"


def names(page, rows=SHOWN):
    """Without the id that tells two players of one name apart."""
    return [
        re.sub(r" \d+$", "", text) for text in page.locator(f"{rows} summary").all_text_contents()
    ]


def text_of(page, selector):
    return " ".join(page.inner_text(selector).split())


def cells(page, table, number):
    texts = page.locator(f"{table} tbody tr > :nth-child({number})").all_text_contents()
    return [" ".join(text.split()) for text in texts]
