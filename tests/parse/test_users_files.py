# ruff: noqa: E501 (a case reads best on one line)
"""Never a silent misread, and always a way to say what a file is."""

import gzip
import json
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etl.core.errors import SourceError
from etl.formats.words import limits
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import Tiles
from tests.support.cases import cases
from tests.support.program import etl
from tests.support.user_files import LEGAL, WORDS, lines, read, zipped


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


@pytest.mark.parametrize(
    "content",
    [
        "aa%\nant\ncafé!\ndog\nemu+\nnull\ntrue$\nword\nzoo#\n",
        lines("{WORD}# a kind of thing [n -S]"),
        lines("{word}%\t{n}"),
        "9\n\tA licence, set in by a tab\n" + lines("{word} st:{word}s po:noun"),
        "9\n" + lines("{word}/AB\tst:x"),
        f"// Mine\nexport const WORDS: string[] = {json.dumps(WORDS)};\nexport default WORDS;",
        f"WORDS = (\n{lines('    {word!r},  # a comment')})",
        f"static final String[] W = {{ {json.dumps(WORDS)[1:-1]} }};",
        f"<?php\n$words = array({json.dumps(WORDS)[1:-1]});",
        repr(WORDS),
        f"/* {'A long licence. ' * 900} */\nvar words = {json.dumps(WORDS)};",
        json.dumps({"status": "ok", "message": "", "words": WORDS}),
    ],
    ids=lambda content: ascii(content[:24]),
)
def test_more_ways_of_saving(content):
    assert read(content).words == LEGAL


def test_a_stray_mark_is_no_word():
    assert read("ant\nc++\nc#\nyahoo!\nzoo").words == ["ANT", "ZOO"]


def test_a_hunspell_dictionary_says_that_it_holds_only_stems():
    assert "only stems" in read("2\nant\nzoo", name="en.dic").account()


@pytest.mark.parametrize("place", [1, 2, 8])
def test_a_header_stands_only_above_the_rows(place):
    rows = lines("{word}\ta kind of thing").splitlines()
    rows.insert(place, "term\tdefined period")
    assert read("\n".join(rows)).words == sorted([*LEGAL, "TERM"])


def test_turkish_has_two_kinds_of_i():
    turkish = {"I": 2, "İ": 1, "K": 1, "R": 1}
    assert read("kir\nkır", turkish).words == read("KİR\nKIR", turkish).words == ["KIR", "KİR"]


def alphagrams(form):
    words = ["STONE", "PUCK", "WALL", "MARSH", "GOAL", "RINK"]
    return "".join(form.format("".join(sorted(word)), word) + "\n" for word in words)


POLISH = dict.fromkeys("AĄŁÓŻWBK", 1)


@cases(
    ("content", "tiles", "cause", "options", "expected"),
    {
        "Polish": ("żółw\nbąk".encode("iso-8859-2"), POLISH, "--words-encoding", {"encoding": "iso-8859-2"}, "BĄK ŻÓŁW"),
        "Russian": ("мир".encode("koi8-r"), dict.fromkeys("МИР", 1), "--words-encoding", {"encoding": "koi8-r"}, "МИР"),
        "alphagrams": (alphagrams("{}\t{}"), "english", "alphagrams.*--words-column", {"column": "2"}, "GOAL MARSH PUCK RINK STONE WALL"),
        "alphagrams with notes": (alphagrams("{} {} a thing"), "english", "--words-column", {"column": "2"}, "GOAL MARSH PUCK RINK STONE WALL"),
        "hooks": ("bch\tAT\te\nft\tAX\t\n\tBE\tt\nau\tDO\t\nel\tGO\t", "english", "--words-column", {"column": "2"}, "AT AX BE DO GO"),
        "two languages": ("en;fr\ndog;chien\ncat;chat\nowl;hibou", "french", "--words-column", {"column": "FR"}, "CHAT CHIEN HIBOU"),
        "JSON objects": ('[{"en": "cat", "fr": "chat"}]', "french", "--words-column", {"column": "fr"}, "CHAT"),
        "JSON rows": ('[["cat", "chat"]]', "french", "--words-column", {"column": "2"}, "CHAT"),
        "XML": ("<list><w>ant</w><w>zoo</w></list>", "english", "XML.*--words-pattern", {"pattern": "<w>(.*?)<"}, "ANT ZOO"),
        "two arrays": ('A = ["ant", "bee"]\nB = ["cat", "dog"]', "english", "more than one array", {"pattern": "[a-z]+"}, "ANT BEE CAT DOG"),
        "an array cut short": ('const W = ["ant", "bee", "ca', "english", "cut short", {"pattern": '"([a-z]+)"'}, "ANT BEE"),
    },
)  # fmt: skip
def test_a_refusal_names_the_option_that_reads_the_file(content, tiles, cause, options, expected):
    with pytest.raises(SourceError, match=cause):
        read(content, tiles)
    assert read(content, tiles, **options).words == expected.split()


@cases(
    ("content", "options", "cause"),
    {
        "error object": (
            '{"timestamp": 1, "status": 404, "error": "Not Found", "path": "/w"}',
            {},
            "error message",
        ),
        "errors": ('{"errors": [{"message": "Nope"}], "data": null}', {}, "error message"),
        "error in an array": ('[{"error": "Denied"}]', {}, "error message"),
        "LFS": ("version https://git-lfs.github.com/spec/v1\nsize 1", {}, "Git LFS pointer"),
        "many files": (
            zipped({f"{n}.txt": "ant" * n for n in range(1, 9)}),
            {},
            "1.txt, 2.txt.*8.txt",
        ),
        "column number": ("ant,1\nzoo,2", {"column": "3"}, "no --words-column 3"),
        "column name": ("ant,1\nzoo,2", {"column": "mot"}, "no header has"),
        "pattern": ("ant\nzoo", {"pattern": "[0-9]+"}, "2 lines with no match"),
        "encoding": ("café".encode("cp1252"), {"encoding": "utf-8"}, "not valid UTF-8"),
        "long entry": ("ant\n" + "x" * 10_001, {}, "limit is 10,000"),
        "many entries": (gzip.compress(b"aa\n" * 12_000_001, 1), {}, "5,000,000 entries"),
    },
)
def test_what_is_named_for_what_it_is(content, options, cause):
    with pytest.raises(SourceError, match=cause):
        read(content, **options)


@pytest.mark.parametrize("form", ["\n".join, " ".join, ",".join, json.dumps, repr])
def test_the_limit_on_entries_holds_in_every_form(monkeypatch, form):
    monkeypatch.setattr(limits, "ENTRY_LIMIT", len(WORDS))
    assert read(form(WORDS)).words == LEGAL
    with pytest.raises(SourceError, match="too large"):
        read(form([*WORDS, "zzz"]))


@pytest.mark.parametrize("separator", [" ", ",", "; "])
def test_a_list_may_be_one_long_line(separator):
    words = ["".join(start) + "xyzxyzxyz" for start in product(ascii_lowercase, repeat=3)]
    assert len(read(separator.join(words)).words) == len(words)


def test_options_are_remembered_with_the_source_until_cleared(sqlite, monkeypatch):
    monkeypatch.delenv("ETL_WORDS_SOURCE")
    Path("list.csv").write_bytes("word,other\npes,čaj\n".encode("cp1250"))

    def words(*flags):
        etl("run", "words", *flags).ok()
        return sqlite.column("select word from legal_words")

    first = ["--words-source", "list.csv", "--word-tiles", "czech", "--words-encoding", "cp1250"]
    assert words(*first) == ["PES"]
    assert words("--words-column", "other") == words() == ["ČAJ"]
    assert "--words-column other" in " ".join(etl("status").out.split())
    assert "ČAJ" in etl("rack", "jač", "--words-source", "list.csv").ok().out
    assert words("--words-column", "auto") == ["PES"]
    etl("run", "words", "--words-encoding", "auto").refused(1, "--words-encoding")
    for flag, value in (("encoding", "hex"), ("column", "0"), ("pattern", "[")):
        etl("run", "words", f"--words-{flag}", value).refused(2, f"--words-{flag}")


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
