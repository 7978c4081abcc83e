"""`rack`."""

from tests.support.cases import on_both_engines
from tests.support.program import etl, rows


@on_both_engines
def test_rack(demo):
    assert rows("rack", "qui?t", "--top", "1") == [
        {"word": word, "score": 13} for word in ("QUIET", "QUILT")
    ]
    assert "12  QUIZ" in etl("rack", "qui?t").ok().out
    assert "No word" in etl("rack", "qq").ok().err


def test_the_letter_that_a_blank_stands_for_is_shown(demo):
    assert "QUIZ(Z)" in etl("rack", "qui?t").ok().out
