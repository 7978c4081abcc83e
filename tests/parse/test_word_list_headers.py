"""A header is never stored as a word, and a word is never dropped as a header."""

import pytest

from tests.support.cases import cases
from tests.support.user_files import LEGAL, lines, read


@cases(
    "text",
    {
        "above the figures": "ord,n\nhus,4\nbil,9",
        "above the words": "w;antal\nhus;4\nbil;9",
        "first": "n\tord\n1\thus\n2\tbil",
        "below a title": "Mina ord\nord,f,p\nhus,4,0.3\nbil,9,0.7",
    },
)
def test_a_header_may_have_a_cell_of_one_letter(text):
    reading = read(text)
    assert reading.words == ["BIL", "HUS"] and reading.skipped.keys() == {"above the words"}


def test_a_letter_beside_every_word_makes_no_header():
    assert read("hus,n,4\nbil,n,9").words == read("hus,n\nbil,n").words == ["BIL", "HUS"]


@cases("title", {"a title": "My words\n", "a gap": "Word list\n\n", "a heading": "Hockey:\n"})
def test_one_row_of_words_below_a_title_is_read_whole(title):
    assert read(title + "rink, puck, deke").words == ["DEKE", "PUCK", "RINK"]


@cases("case", {"lower": str.lower, "upper": str.upper, "title": str.title})
def test_a_heading_that_ends_in_a_colon_is_no_word(case):
    reading = read(case("gear:\npuck\nnet\n\nplays:\ndeke\nicing"))
    assert reading.words == ["DEKE", "ICING", "NET", "PUCK"]
    assert reading.skipped.total() == 2


@pytest.mark.parametrize("place", [1, 2, 8])
def test_a_header_stands_only_above_the_rows(place):
    rows = lines("{word}\ta kind of thing").splitlines()
    rows.insert(place, "term\tdefined period")
    assert read("\n".join(rows)).words == sorted([*LEGAL, "TERM"])
