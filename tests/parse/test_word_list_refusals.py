# ruff: noqa: E501 (a case reads best on one line)
"""Never a silent misread, and always a way to say what a file is."""

import gzip
import json
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import pytest

from etl.core.errors import SourceError
from etl.parse.words import limits
from tests.support.cases import cases
from tests.support.program import etl
from tests.support.user_files import LEGAL, WORDS, read, zipped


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


@cases(
    "text",
    {
        "a grid": "puck\tgoal\nrink\tstick\nskate\tzamboni\nicing\thelmet",
        "a grid in columns": "ant,fox\nbee,gnu\ncat,hen\ndog,owl\nelk,yak",
        "a short grid that happens to be in order": "goal,puck\nrink,icing",
        "uneven rows": "puck,goal\nrink\nstick,skate\nicing",
        "two lines of five, with a word of prose": "aa ab ad ae ag\nqi za to xu jo",
        "two lines of three": "goal puck rink\nstick icing skate",
    },
)
def test_a_guess_that_would_lose_words_is_refused(text):
    with pytest.raises(SourceError, match="--words-pattern"):
        read(text)
    assert len(read(text, pattern="[a-z]+").words) > 3
