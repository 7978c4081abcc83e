"""The small typed files of the recorded data, each read right or, where it may be, refused."""

import json

import pytest

from etl.core.errors import SourceError
from etl.formats.letters.reading import parse_letter_values
from etl.formats.names import parse_names
from etl.scoring.tile_sets import SYSTEMS
from tests.support.user_files import read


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
    ("file", "misses"), [("small-cases.jsonl", []), ("names-cases.jsonl", KNOWN_MISSES)]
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
