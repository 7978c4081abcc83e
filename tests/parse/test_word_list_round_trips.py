"""A generated list reads back exactly, and a damaged one does so or is refused."""

import gzip
import json

from hypothesis import given
from hypothesis import strategies as st

from etl.core.errors import SourceError
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import Tiles
from tests.support.user_files import read, zipped

# In each form, a word's line is made from its number and the word.
LINE_FORMS = [
    "{1}", "{1!r}", "{1},{0}", "{0}\t{1}", "{1} {0}", "{1}\ta kind of thing", "{1}/AB",
    "{1}: a thing, or two", '{{"word": "{1}"}}',
]  # fmt: skip
WHOLE_FORMS = [
    json.dumps,
    lambda words: json.dumps(dict.fromkeys(words, 1)),
    lambda words: f"const WORDS = {words!r};",
    lambda words: "\n".join(word + "%#"[n % 2] * (n % 3 == 0) for n, word in enumerate(words)),
]
forms = st.sampled_from(
    WHOLE_FORMS
    + [
        lambda words, line=line: "\n".join(line.format(*pair) for pair in enumerate(words))
        for line in LINE_FORMS
    ]
)
word_lists = st.lists(
    st.text("abcdeéiklnorstuz", min_size=2, max_size=15), min_size=8, max_size=40, unique=True
).map(sorted)
savings = st.tuples(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([bytes, gzip.compress, lambda data: zipped({"w.txt": data})]),
)


def spelled(words):
    return sorted(set(Tiles(TILE_SETS["english"]).spell_words(words)))


@given(word_lists, forms, savings)
def test_a_list_in_any_form_reads_back_exactly(words, form, saving):
    encoding, ending, pack = saving
    assert read(pack(form(words).replace("\n", ending).encode(encoding))).words == spelled(words)


@given(word_lists, st.sampled_from(WHOLE_FORMS[:3]), savings, st.data())
def test_a_list_that_is_cut_short_is_read_exactly_or_refused(words, form, saving, data):
    """Where the form can show it, that is: plain lines that end early are just a shorter list."""
    encoding, _, pack = saving
    whole = pack(form(words).encode(encoding))
    try:
        found = read(whole[: data.draw(st.integers(len(whole) // 2, len(whole)))]).words
    except SourceError:
        return
    assert found == spelled(words)


@given(word_lists, forms, st.sampled_from([gzip.compress, lambda d: zipped({"w": d})]), st.data())
def test_a_packed_list_with_a_wrong_byte_is_read_exactly_or_refused(words, form, pack, data):
    damaged = bytearray(pack(form(words).encode()))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        found = read(bytes(damaged)).words
    except SourceError:
        return
    assert found == spelled(words)
