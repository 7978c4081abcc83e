import csv
import json
import logging
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etl import models, scoring
from etl.extract.user_files import read_letter_values
from etl.scoring import Player, ScrabbleScorer, score
from etl.scoring.tile_sets import SYSTEMS, TILE_SETS
from etl.scoring.tiles import Tiles
from tests.support.program import etl_process

KNOWN = {
    "ALEX": 11,
    "HELLO": 8,
    "Ovechkin": 20,
    "O'Reilly": 10,
    "St. Louis": 7,
    "123": 0,
    "Kóívû": 9,
    "": 0,
    "ıſß": 0,
}
ALL_TILES = [*SYSTEMS.values(), *map(Tiles, TILE_SETS.values())]
names = st.text("abcjqxzABCJQXZäöüÄÖÜéÉøØčČåÅæÆ")


@pytest.mark.parametrize(("text", "points"), KNOWN.items())
def test_known_scores(text, points):
    assert score(text) == ScrabbleScorer.calculate_score(text) == points
    assert ScrabbleScorer().calculate_score_custom(text) == points


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("tiles", "points"),
    [
        (SYSTEMS["scrabble"], [15, 6, 8, 0]),
        (SYSTEMS["scrabble-folded"], [16, 8, 9, 0]),
        (SYSTEMS["wordle"], [10, 6, 9, 0]),
        (SYSTEMS["uniform"], [7, 5, 7, 0]),
        (Tiles(TILE_SETS["german"]), [15, 7, 9, 0]),
        (Tiles(TILE_SETS["swedish"]), [19, 4, 9, 0]),  # It has no W.
    ],
)
def test_accents(tiles, points, form):
    texts = ["Stützle", "Weiß", "Søgaard", "🏒½™"]
    assert [tiles.score(unicodedata.normalize(form, text)) for text in texts] == points


@given(st.sampled_from(ALL_TILES), names, names, st.text(" -'’.,!0123456789"))
def test_a_score_ignores_case_and_punctuation_and_adds_up(tiles, first, last, punctuation):
    assert tiles.score(first.upper()) == tiles.score(first.lower()) == tiles.score(first)
    assert tiles.score(first + punctuation + last) == tiles.score(first) + tiles.score(last)


@given(st.lists(st.text("ABZÄ", min_size=1)), st.integers(0, 300))
def test_scoring_in_bulk_is_the_same(words, points):
    tiles = Tiles({"A": points, "B": 10, "Ä": 2})
    assert list(tiles.totals(words)) == list(map(tiles.score, words))


def test_score_player():
    record = {"firstName": {"default": "Connor"}, "lastName": {"default": "McDavid"}}
    scored = ScrabbleScorer().score_player(record)
    assert (scored.full_name, scored.first_score, scored.last_score, scored.total) == (
        "Connor McDavid",
        8,
        16,
        24,
    )
    assert (scored.team, scored.player) == (None, Player(None, "Connor", "McDavid", None))

    player = Player(97, "Connor", "McDavid", "C")
    scored = ScrabbleScorer({"c": 5}).score_player(player, "EDM", "Pacific", "Western")
    assert (scored.full_score, scored.player, scored.conference) == (10, player, "Western")
    assert (models.Player, models.PlayerScore) == (scoring.Player, scoring.PlayerScore)
    assert ScrabbleScorer.LETTER_VALUES == ScrabbleScorer().scrabble_values == scoring.SCORES
    assert ScrabbleScorer({}).calculate_score_custom("Connor") == 0


def test_the_cache(caplog):
    ScrabbleScorer.clear_cache()
    with caplog.at_level(logging.INFO, "etl.scoring"):
        ScrabbleScorer.log_cache_stats()
        for name in "aaab":
            ScrabbleScorer.calculate_score(name)
        ScrabbleScorer.log_cache_stats()
    assert ScrabbleScorer.get_cache_info() == {
        "hits": 2,
        "misses": 2,
        "maxsize": 2048,
        "currsize": 2,
    }
    assert "50.0% hit rate over 4 calls, 2/2048" in caplog.messages[1]


@pytest.mark.parametrize(
    "code",
    [
        "import etl.scoring, etl.scoring.scrabble, etl.models, etl.scrabble",
        "from etl.cli import invoke; invoke(['--help']); invoke(['score', 'a'])",
    ],
)
def test_no_database_or_network_library_is_loaded(code):
    loaded = etl_process(python=("-c", f"{code}; import sys; print(*sys.modules)")).ok().out.split()
    assert "etl.scoring" in loaded
    assert not {"sqlalchemy", "sqlite3", "psycopg", "alembic", "requests", "urllib3"} & set(loaded)


def test_exercism_cases(shared, tmp_path):
    def cases(name):
        return json.loads((shared / f"exercism/{name}.canonical-data.json").read_text())["cases"]

    for case in cases("scrabble-score"):
        assert score(case["input"]["word"]) == case["expected"]
    for case in cases("etl"):
        (tmp_path / "values.json").write_text(json.dumps(case["input"]["legacy"]))
        _, points = read_letter_values("values.json")
        assert {letter.lower(): value for letter, value in points.items()} == case["expected"]


def test_the_tile_sets_are_the_published_ones(shared):
    published = {}
    for row in csv.DictReader((shared / "tile-sets.csv").read_text("utf-8").splitlines()):
        if row["letter"] != "?":
            published.setdefault(row["set"], {})[row["letter"]] = int(row["points"])
    assert published == TILE_SETS
