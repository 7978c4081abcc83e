"""`etl.scrabble`, which finds its own word list."""

import io
import subprocess

import pytest

from etl import scrabble
from tests.support.program import etl, finish, start

PARTY = (
    "The Party told you to reject the evidence of your eyes and ears. "
    "It was their final, most essential command."
)


@pytest.fixture(autouse=True)
def first_use():
    scrabble._configured.cache_clear()


def pipe(stdin_content, **options):
    process = start(python=("-m", "etl.scrabble"), stdin=subprocess.PIPE, **options)
    return finish(process, stdin_content)


@pytest.mark.slow
def test_the_default_list(shared, monkeypatch):
    monkeypatch.setenv("ETL_WORDS_SOURCE", str(shared / "words/letterpress-en.txt"))
    words = list(scrabble.legal_words(scrabble.tokenize_words(io.StringIO(PARTY))))
    assert (len(words), sum(map(scrabble.word_score, words))) == (20, 144)
    assert scrabble.highest_value_word(words) == "REJECT"
    keypad = ["ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ"]
    assert list(scrabble.legal_words(keypad)) == ["DEF", "GHI"]
    assert scrabble.highest_value_word(keypad) == "DEF"
    assert [len(scrabble.legal_tile_words(rack)) for rack in ("AEINRST", "JTQHDE?")] == [351, 269]
    assert pipe(PARTY).ok().out == "20 legal Scrabble words worth 144 points\n"


@pytest.mark.over_http
@pytest.mark.slow
def test_the_stored_list_and_its_values(nhl, sqlite):
    etl("run", "words", "--word-tiles", "french").ok()
    nhl.paths.clear()
    assert scrabble.word_score("WALL") == 13
    assert (
        pipe("wall, Wall é".encode("utf-16"), text=False).out
        == b"2 legal Scrabble words worth 26 points\n"
    )
    assert nhl.paths == []


@pytest.mark.slow
def test_a_file_takes_the_values_it_was_loaded_with_unless_others_are_set(
    sqlite, tmp_path, monkeypatch
):
    (tmp_path / "words.txt").write_text("wall\n")
    monkeypatch.setenv("ETL_WORDS_SOURCE", "words.txt")
    assert scrabble.word_score("WALL") == 7
    etl("run", "words", "--word-tiles", "french").ok()
    assert scrabble.word_score("WALL") == 7  # Read once.
    assert "13 points" in pipe("wall").out
    monkeypatch.setenv("ETL_WORD_TILES", "wwf-english")
    assert "9 points" in pipe("wall").out


@pytest.mark.parametrize("has_database", [False, True])
@pytest.mark.starts_empty
@pytest.mark.slow
def test_with_no_list(sqlite, has_database):
    if has_database:
        etl("migrate").ok()
    with pytest.raises(LookupError, match="run words"):
        scrabble.word_score("CAT")
    pipe("cat").refused(1, "run words")
    assert sqlite.location.path.exists() == has_database
