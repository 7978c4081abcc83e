"""What every command's output has in common: its width, `--columns`, pipes and colour."""

import os
import re

import pytest

from etl.cli.output import Output
from tests.support.program import etl, etl_process, finish, rows, screen, start


@pytest.mark.parametrize(
    "command",
    [
        "rankings --by lineup",
        "rankings --by average --since 2026-01-01",
        "rankings divisions --by average",
        "rankings all-time --by first",
        "team cbj",
        "team vegas columbus",
        "moves",
        "moves --teams cbj,vgk",
        "player puck",
    ],
)
def test_tables_fit_80_columns(demo, command):
    lines = etl(*command.split()).ok().out.splitlines()
    assert len(lines) > 8 and max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    "command",
    [
        "rankings --by lineup",
        "rankings --since 2025-11-01 --by change",
        "rankings all-time --teams TOR",
        "rankings words",
        "team tor mtl",
        "player cox",
        "moves --top 3",
    ],
)
def test_a_row_holds_its_exports_columns_and_nothing_else(demo, monkeypatch, command):
    exports = []
    monkeypatch.setattr(Output, "rows", lambda _, *export: exports.append(export))
    etl(*command.split()).ok()
    ((columns, found, *_),) = exports
    assert {frozenset(row) for row in found} == {frozenset(columns)}


def test_columns_pick_and_order_an_export(demo):
    flags = ["--top", "1", "--columns", "team,season", "--format"]
    assert etl("rankings", *flags, "markdown").ok().out.splitlines() == [
        "| team | season |",
        "| --- | ---: |",
        "| SJS | 20252026 |",
    ]
    assert etl("rankings", *flags, "table").ok().out.split()[-2:] == ["SJS", "20252026"]


@pytest.mark.parametrize(
    "command",
    ["rankings", "rankings players", "rankings divisions --by average", "rankings playoffs",
     "rankings all-time", "rankings words --by last", "team habs", "moves", "score a b"],
)  # fmt: skip
def test_the_shown_columns_are_the_table_on_screen(real, command):
    markdown = etl(*command.split(), "--columns", "shown", "--format", "markdown").ok().out
    table = [row for row in markdown.splitlines() if row.startswith("|")]
    header, _, *lines = (" ".join(re.sub(r"[|\\]", "", row).split()) for row in table)
    shown = screen(command)
    assert f"{header} ─" in shown and " ".join(lines) in shown
    assert len(rows(*f"{command} --columns shown".split())) == len(lines)


def test_shown_numbers_stay_numbers(real):
    assert rows("rankings", "divisions", "--top", "1", "--columns", "shown")[0].items() >= {
        ("#", 1),
        ("Division", "Atlantic"),
        ("Total", 5185),
    }
    for command in ("player mcdavid", "moves --teams tor,mtl", "team tor mtl"):
        etl(*command.split(), "--columns", "shown", "--format", "csv").refused(2, "one table")


def test_a_shown_table_in_csv_gives_its_footnotes_on_stderr(real):
    pasted = etl("rankings", "players", "--top", "5", "--columns", "shown", "-o", "top.csv").ok()
    assert "scrabble-folded" in pasted.err
    assert "In the line-up" in etl("team", "habs", "--columns", "shown", "--format", "csv").ok().err
    assert "scrabble-folded" in etl("rankings", "words", "--teams", "MTL", "--top", "30").ok().out


def test_a_table_to_paste_with_no_rows_still_has_headings(real):
    flags = ["--countries", "Japan", "--columns", "shown", "--format", "markdown"]
    assert "| full_name |" in etl("rankings", "players", *flags).ok().out


def test_a_closed_pipe_is_no_error(demo):
    reader, writer = os.pipe()
    os.close(reader)
    assert finish(start("rankings", "-q", stdout=writer)).ok().err == ""
    os.close(writer)


@pytest.mark.parametrize(("no_color", "has_colour"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, has_colour):
    screen, terminal = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    finish(start("score", "a", stdout=terminal, env=environment)).ok()
    assert (b"\x1b[" in os.read(screen, 4096)) == has_colour


def test_an_ascii_locale_is_no_error():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "15" in etl_process("score", "Stützle", env=environment).ok().out
