"""The first sheet of a workbook is read as the same table saved as text would be."""

import io
import sys
from datetime import date

import openpyxl
import pytest
import xlsxwriter

from etl.core.errors import SourceError
from etl.parse.letters.reading import parse_letter_values
from etl.parse.names import parse_names
from etl.parse.packing import unpack
from tests.support.cases import cases
from tests.support.program import etl, rows
from tests.support.user_files import read, saved, zipped


def workbook(table, cells=None):
    """Its second sheet is the one that was open when it was saved."""
    book = openpyxl.Workbook()
    for row in table:
        book.active.append(row)
    for cell, value in (cells or {}).items():
        book.active[cell] = value
    book.create_sheet().append(["Zed Other", 99])
    book.active = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


@cases(
    "table",
    {
        "one column": [["Al Stone"], ["Åke Bäck"]],
        "a title and gaps": [
            ["My pool"],
            [],
            [None, "Player", "G"],
            [1, "Al Stone", 3.5],
            [2, "Åke Bäck"],
        ],
        "two halves": [
            ["Last", "First", "Born"],
            ["Stone", "Al", date(2000, 1, 2)],
            ["Bäck", "Åke", None],
        ],
        "a rare note": [["Al\nStone"], ["Åke Bäck", "out,\tfor now"], ["Total"], ["Average"]],
    },
)
def test_names(table):
    assert parse_names(workbook(table), "pool.xlsx", "AB").names == ["Al Stone", "Åke Bäck"]


def test_words():
    table = [["Word", "Count"], ["ÉTÉ", 1], [True, 2], ["ZOO", 3]]  # Excel makes TRUE a boolean.
    assert read(workbook(table)).words == ["ETE", "TRUE", "ZOO"]


def test_letter_values_with_a_formula():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Letter", "A", "Ä"])
        sheet.write_column("B1", ["Points", 1.0])
        sheet.write_formula("B3", "=B2*4", value=4)
    assert parse_letter_values(file.getvalue(), "rules.xlsx").points == {"A": 1, "Ä": 4}


def test_an_export_can_be_scored_again(demo):
    etl("rankings", "players", "--top", "3", "-o", "best.xlsx").ok()
    scores = [row["score"] for row in rows("score", "--file", "best.xlsx")]
    assert scores == [row["score"] for row in rows("rankings", "players", "--top", "3")]


@cases(
    ("content", "cause"),
    {
        "a far corner": (lambda: workbook([["a"]], {"XFD1048576": "b"}), "limit is 100 kB"),
        "a shared text": (lambda: workbook([["a" * 30_000]] * 4), "limit is 100 kB"),
        "a large part": (lambda: zipped({"xl/workbook.xml": " " * 100_001}), "limit is 100 kB"),
        "a broken one": (lambda: zipped({"xl/workbook.xml": "<"}), "Cannot read the workbook"),
        "an old one": (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "spreadsheet"),
        "another kind": (lambda: zipped({"mimetype": "", "content.xml": ""}), "spreadsheet"),
    },
)
def test_what_is_refused(content, cause):
    with pytest.raises(SourceError, match=cause):
        unpack(content(), "list.xlsx", 100_000)


def test_without_the_extra_it_says_to_install_it(monkeypatch):
    file = saved(workbook([["Al Stone"]]))
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    etl("score", "--file", file).refused(2, "xlsx extra")
