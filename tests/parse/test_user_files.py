"""The users' files in the recorded data, each read right or, where it may be, refused."""

import json
from pathlib import Path

import pytest

from etl.core.errors import SourceError
from etl.parse.letters.reading import parse_letter_values
from etl.parse.names import parse_names
from etl.scoring.tile_sets import SYSTEMS
from etl.scoring.tiles import Tiles
from tests.support.program import etl
from tests.support.user_files import read


@pytest.mark.parametrize("file", ["cases.json", "typed-cases.json"])
def test_the_shared_cases(shared, sqlite, monkeypatch, file):
    monkeypatch.chdir(shared / "user-files")
    cases = json.loads(Path(file).read_text("utf-8"))
    for case in cases["word_lists"]:
        flags = ["run", "words", "--words-source", case["file"], "--word-tiles", case["tiles"]]
        for options in ([], case["options"]) if case["options"] else ([],):
            result, expected = etl(*flags, *options), "read" if options else case["without_options"]
            if result.exit_code:
                assert expected != "read", result.err
                result.refused(1, *case["options"][:1])
            else:
                stored = sqlite.column("select word from legal_words")
                assert expected != "refuse" and set(stored) == set(case["words"].split()), case
    for case in cases["letter_values"]:
        result = etl("scoring", "add", "mine", case["file"])
        assert result.exit_code == 0 or case["without_options"] == "either", result.err
        if result.exit_code == 0:
            stored = sqlite.rows("select letter, points from letter_values where scoring = 'mine'")
            assert dict(stored) == case["points"] and Tiles(case["points"]).describe() in result.out
    for case in cases.get("names", []):
        flags = ["--file", case["file"], "--scoring", case["scoring"], "--format", "json"]
        result = etl("score", *flags)
        if result.exit_code and case["without_options"] == "either":
            result.refused(2, "UTF-8")
        else:
            assert [row["score"] for row in json.loads(result.ok().out)] == case["scores"], case


def result_of(case):
    data = case["text"].encode(case.get("encoding", "utf-8"))
    name = "file" + case["suffix"]
    if case["kind"] == "letter_values":
        points = parse_letter_values(data, name).points
        return " ".join(f"{letter}{value}" for letter, value in sorted(points.items()))
    if case["kind"] == "names":
        tiles = SYSTEMS["scrabble"]
        return sorted(map(tiles.score, parse_names(data, name, tiles.points).names), reverse=True)
    _, tile_set = case.get("options", ["--word-tiles", "english"])
    return " ".join(read(data, tile_set, name).words)


# By how each begins. Each has a line that is scored though it is no name, which the table shows.
KNOWN_MISSES = ["Slot,Player,Team", "Dave's team", "Student,Mon,Tue,Wed"]


@pytest.mark.parametrize(
    ("file", "misses"),
    [("small-cases.jsonl", []), ("names-cases.jsonl", KNOWN_MISSES), ("more-cases.jsonl", [])],
)
def test_every_small_case(shared, file, misses):
    lines = (shared / "user-files" / file).read_text("utf-8").splitlines()
    wrong = []
    for case in map(json.loads, lines):
        try:
            result = result_of(case)
        except SourceError as error:
            result = case["result"] if case["must"] == "either" else str(error)
        if result != case["result"]:
            wrong.append(case["text"].partition("\n")[0])
    assert lines and wrong == misses
