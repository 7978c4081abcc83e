import io
from collections import Counter
from itertools import islice, product, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etl.scoring.best_words import WordFinder
from etl.scoring.denied import is_denied
from etl.scoring.lexicon import Lexicon, words_by_chunk
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import Tiles

SWEDISH = TILE_SETS["swedish"]
word_lists = st.lists(st.text("AEKZÄ", min_size=2, max_size=15), max_size=30)


def lacking(word, rack):
    return Counter(word) - Counter(rack)


@given(word_lists, st.text("AEKZÄQ?", max_size=25))
def test_rack_search_equals_brute_force(words, rack):
    expected = sorted({word for word in words if lacking(word, rack).total() <= rack.count("?")})
    lexicon = Lexicon(words, SWEDISH)
    assert lexicon.legal_tile_words(rack.lower()) == expected
    assert dict(lexicon.plays(rack)) == {
        word: sum(SWEDISH[tile] for tile in word)
        - sum(SWEDISH[tile] for tile in lacking(word, rack).elements())
        for word in expected
    }


@given(word_lists, st.text("aekzä-", max_size=12), st.text("aekzä", max_size=12))
def test_the_best_word_equals_brute_force(words, first, last):
    scores = {word: sum(map(SWEDISH.get, word)) for word in sorted(words)}
    playable = [
        word for word in scores if not lacking(word, (first + last).upper()) and not is_denied(word)
    ]
    best = min(playable, key=lambda word: (-scores[word], word), default=None)
    found = WordFinder(list(scores), list(scores.values()), Tiles(SWEDISH)).words_in(first, last)
    assert found[:5] == (
        first.replace("-", "").upper() in scores,
        last.upper() in scores,
        best,
        scores.get(best),
        sorted(best or "?") == sorted((first + last).replace("-", "").upper()),
    )


def test_a_few_words_among_many():
    lexicon = Lexicon(map("".join, product("ABCDEFGH", repeat=2)))
    assert lexicon.legal_tile_words("AAHH") == ["AA", "AH", "HA", "HH"]
    assert lexicon.legal_tile_words("DC") == ["CD", "DC"]


def test_the_best_word_skips_what_is_denied():
    finder = WordFinder(["BITCH", "CHIT"], [12, 9], Tiles(TILE_SETS["english"]))
    assert finder.words_in("Bit", "Cha").best_word == "CHIT"


def test_the_deny_list_covers_inflections_and_spares_innocent_words():
    denied = (
        "fucking shittiest bullshit fagged chinks retarded rapists whoring sluttier jewed"
        " spics honkies wogs darkies negroes hunchbacks"
    )
    innocent = (
        "jewelry spiced spicy grape scrap assess cocktail raccoon mishit shitake swank rapier"
        " japes title pubs snigger whorl"
    )
    assert [word for word in denied.split() if not is_denied(word.upper())] == []
    assert [word for word in innocent.split() if is_denied(word.upper())] == []


@given(st.lists(st.text("ab ß1\n"), max_size=6))
def test_chunks_do_not_cut_words(chunks):
    expected = "".join(c.upper() if c in "ab" else " " for c in "".join(chunks)).split()
    assert [word for words in words_by_chunk(chunks) for word in words] == expected


def test_text_is_read_lazily():
    lexicon = Lexicon(["go"])
    assert list(islice(lexicon.legal_words(lexicon.tokenize_words(repeat("go on"))), 2)) == [
        "GO",
        "GO",
    ]
    file = io.StringIO("go " * 100_000)
    assert next(lexicon.tokenize_words(file)) == "GO" and file.tell() < 100_000
    assert max(len(word) for words in words_by_chunk(["a" * 99] * 50, 16) for word in words) < 200


def test_what_is_legal():
    lexicon = Lexicon(["a", "at\n", "it's", "x" * 16, "Éa"])
    assert list(lexicon.legal_words(["A", "AT", "at", "IT'S", "X" * 16, "EA"])) == ["AT", "EA"]
    assert (lexicon.word_score("AT"), lexicon.word_score("at")) == (2, 0)
    assert lexicon.highest_value_word(iter(["ZZ", "EA", "AT"])) == "EA"
    with pytest.raises(ValueError, match="no words"):
        lexicon.highest_value_word([])


@pytest.mark.parametrize(("rack", "cause"), [("A" * 101, "at most 100"), ("AB1", "holds letters")])
def test_a_bad_rack(rack, cause):
    with pytest.raises(ValueError, match=cause):
        Lexicon(["at"]).legal_tile_words(rack)
