import csv
import io
import json
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

import openpyxl
import pytest
from markdown_it import MarkdownIt
from openpyxl.utils.escape import unescape

from tests.support.accounts import NOT_ROOT
from tests.support.league import player
from tests.support.program import etl

HOSTILE = [
    "<script>alert(1)</script>",
    "=SUM(1)",
    "[/bold]",
    "a|b",
    "100%",
    "*x* `y` &amp;",
    "http://x.y",
    "red\x1b[31m\x9b",
]
VIEWS = {
    "rankings teams": "team_rankings",
    "rankings divisions": "division_rankings",
    "rankings conferences": "conference_rankings",
    "rankings players": "player_rankings",
    "rankings playoffs": "playoff_seeds",
    "rankings countries": "country_rankings",
    "rankings positions": "position_rankings",
    "rankings all-time": "all_time_rankings",
    "moves": "roster_moves",
}


def read_back(file):
    """The header and the rows, by a standard parser."""
    if file.suffix == ".xlsx":
        sheet = openpyxl.load_workbook(file).active
        assert not [
            cell for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink
        ]
        return [[unescape(v) if isinstance(v, str) else v for v in row] for row in sheet.values]
    text = file.read_bytes().decode()
    if file.suffix == ".csv":
        assert text.startswith("\ufeff")
        return list(csv.reader(io.StringIO(text[1:], newline="")))
    if file.suffix == ".json":
        objects = json.loads(text)
        return [list(objects[0]), *(list(item.values()) for item in objects)]
    table = []
    for token in MarkdownIt("commonmark").enable("table").parse(text):
        if token.type == "tr_open":
            table.append([])
        elif token.type == "inline":
            assert {child.type for child in token.children} <= {"text"}
            table[-1].append("".join(child.content for child in token.children))
    return table


def exported(column, value, suffix):
    if column.endswith("_at"):
        time = datetime.fromisoformat(f"{value}+00:00") if isinstance(value, str) else value
        in_utc = time.astimezone(UTC)
        return in_utc.replace(tzinfo=None) if suffix == ".xlsx" else in_utc.isoformat()
    return value if suffix in (".json", ".xlsx") else "" if value is None else str(value)


@pytest.mark.parametrize(
    ("demo", "suffix"),
    [("sqlite", ".csv"), ("postgres", ".json"), ("sqlite", ".md"), ("sqlite", ".xlsx")],
    indirect=["demo"],
)
def test_each_export_equals_its_view(demo, suffix):
    for command, view in VIEWS.items():
        if suffix != ".json" and command not in ("rankings teams", "moves"):
            continue  # Those two have every type of column.
        etl(*command.split(), "-o", file := Path(f"rows{suffix}")).ok()
        columns = demo.columns(view)
        expected = [
            [exported(*cell, suffix) for cell in zip(columns, row, strict=True)]
            for row in demo.rows(f"select * from {view}")
        ]
        found = read_back(file)
        assert [row[: len(columns)] for row in found] == [columns, *expected], command
        assert found[0][len(columns) :] == ["rank"] * command.startswith("rankings")


@pytest.mark.parametrize("command", ["player cox", "score a", "rack ace", "scoring list"])
def test_every_command_with_rows_exports_them(demo, command):
    tables = []
    for file in map(Path, ("rows.csv", "rows.md", "rows.xlsx")):
        etl(*command.split(), "-o", file).ok()
        tables.append(
            [["" if cell is None else str(cell) for cell in row] for row in read_back(file)]
        )
    assert tables[0] == tables[1] == tables[2] and len(tables[0]) > 1


def test_excel_gets_days_and_times_as_such(demo):
    for command, column, shown in (
        ("rankings --as-of 2026-04-07", "as_of", "yyyy-mm-dd"),
        ("status", "started_at", "yyyy-mm-dd hh:mm:ss"),
    ):
        etl(*command.split(), "--columns", column, "-o", "rows.xlsx").ok()
        cell = openpyxl.load_workbook("rows.xlsx").active["A2"]
        assert (type(cell.value), cell.number_format) == (datetime, shown)


@pytest.fixture
def hostile(league, sqlite):
    etl("run").ok()
    for player_id, name in enumerate(HOSTILE, 1):
        league.sign("TOR", player(player_id, (name, "Zzz")))
        league.sign("BOS", player(None, (name, "Zzz")))
    league.now.team_names["TOR"] = "[red]<b>\x1b[2J"
    return etl("run", "--verbose")


def test_hostile_names_stay_text_in_exports(hostile):
    spelled_out = [*HOSTILE[:-1], r"red\x1b[31m\x9b"]
    guarded = [f"'{name}" if name.startswith("=") else name for name in HOSTILE]
    for suffix, expected in {
        ".json": HOSTILE,
        ".xlsx": HOSTILE,
        ".csv": guarded,
        ".md": spelled_out,
    }.items():
        etl("rankings", "players", "-o", file := Path(f"rows{suffix}")).ok()
        assert {row[5] for row in read_back(file) if row[6] == "Zzz"} == set(expected)


@pytest.mark.parametrize("text", ["=A1", "+A1", "-A1", "@SUM(A1)", " @SUM(A1)", "\tA1"])
def test_a_csv_cell_never_starts_a_formula(text):
    etl("score", "-o", "scores.csv", "--", text).ok()
    assert read_back(Path("scores.csv"))[1][1] == f"'{text}"


def test_hostile_names_stay_text_on_a_terminal_and_as_search_terms(hostile):
    texts = [hostile.err, etl("status").out, etl("rankings").out]
    for command in (["rankings", "players"], ["moves"], ["score", *HOSTILE]):
        texts.append(etl(*command).ok().out)
        assert all(name in texts[-1] for name in HOSTILE[1:-1])
    for player_id, name in enumerate(HOSTILE, 1):
        texts.append(etl("player", name).ok().out)
        assert [
            row["player_id"] for row in json.loads(etl("player", name, "--format", "json").out)
        ] == [player_id]
    for term in ("_", "%%", "' or 1=1 --", "\x1b[2J"):
        texts.append(etl("player", term).refused(1, "No player").err)
    texts.append(etl("moves", "--format", "json").out)
    assert "[/bold]" in hostile.err and not [text for text in texts if set(text) & set("\x1b\x9b")]


def test_a_file_is_replaced_only_by_a_whole_one(monkeypatch, tmp_path):
    Path("old.csv").write_text("old")
    Path("old.csv").chmod(0o600)
    Path("link.csv").symlink_to("old.csv")

    def disk_full(_file):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", disk_full)
        etl("score", "a", "-o", "link.csv").refused(1, "No space left")
    assert Path("old.csv").read_text() == "old" and len(list(tmp_path.iterdir())) == 2
    etl("score", "a", "-o", "link.csv").ok()
    assert read_back(Path("old.csv"))[1] == ["scrabble", "a", "1"]
    assert Path("old.csv").stat().st_mode & 0o777 == 0o600


def test_a_database_is_never_overwritten(nhl, sqlite):
    etl("run").ok()
    etl("report", "-o", sqlite.url).refused(2, "is a database")


def test_xlsx_without_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "xlsxwriter", None)
    etl("score", "a", "-o", "a.xlsx").refused(2, "xlsx extra")


def test_a_replaced_file_keeps_its_owner_and_group():
    if os.geteuid() != 0:
        pytest.skip(NOT_ROOT)
    Path("old.csv").touch()
    os.chown("old.csv", 54321, 54322)
    etl("score", "a", "-o", "old.csv").ok()
    assert (Path("old.csv").stat().st_uid, Path("old.csv").stat().st_gid) == (54321, 54322)


def test_a_file_of_names_is_not_replaced_by_its_scores():
    Path("names.csv").write_text("Al Stone\n")
    Path("link.csv").symlink_to("names.csv")
    etl("score", "--file", "names.csv", "-o", "link.csv").refused(2, "--output")
    assert Path("names.csv").read_text() == "Al Stone\n"
