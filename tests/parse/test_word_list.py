"""Word lists as they are published."""

import gzip
import json
import unicodedata
from itertools import cycle, product

import pytest

from etl.core.errors import SourceError
from tests.support.cases import cases
from tests.support.program import ROOT
from tests.support.user_files import LEGAL, WORDS, lines, read, zipped

MIT = (ROOT / "LICENSE").read_text()


PLAIN = lines("{word}")
FORMS = [
    "{word}", "{WORD}", "{Word}", '"{word}"', "'{WORD}'", '"{word}",', "  {word}\t", "{word}\n",
    "{word} {n}", "{word}\t{n}.5", "  {n} {word}", "{n}. {WORD}", "{n}\t{word}\t{n}", "{word},{n}",
    "{n};{word}", '"{word}","{n},000"', "{word},noun", "{word},,", "{word}|{n}", "- {word}",
    "{WORD}\t(Hawaiian) a kind of rock, or lava", "{WORD} rough, cindery lava [n -S]",
    "{WORD} rock", "{word} a kind of thing", "{word}: a thing, or two", "{word} - a thing",
    '{word},"a thing,\nover two lines"', "{word} # a note", "{word}/SM",
    "a thing\t{WORD}",
]  # fmt: skip
TOPS = [
    "",
    "# A comment\n// Another\n\n",
    "Official Words (2019). 279,496 words with definitions.\n\n",
    "NASPA Word List 2020\n",
    "WORDS\n=====\n",
    f"{MIT}\n",
    f"License\n\n{MIT}\n---\n",
]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_line_below_every_top(form):
    for top in TOPS:
        assert read(top + lines(form)).words == LEGAL, top


@pytest.mark.parametrize(("form", "top"), list(zip(FORMS, cycle(TOPS))), ids=range(len(FORMS)))
def test_every_form_and_every_top_in_a_long_list(form, top):
    more = ["zz" + "".join(end) for end in product("abcdefg", repeat=4)]
    assert read(top + lines(form, WORDS + more)).words == LEGAL + [word.upper() for word in more]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r").rstrip(),
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252")
        ),
        unicodedata.normalize("NFD", PLAIN),
        gzip.compress(PLAIN.encode("utf-16")),
        zipped({"README.txt": "Read me", "list/en.txt": PLAIN, "__MACOSX/._en.txt": "x"}),
        json.dumps(WORDS, indent=2),
        json.dumps(dict.fromkeys(WORDS, 1)),
        json.dumps({word: ["a thing"] for word in WORDS}),
        json.dumps({"name": "Mine", "words": WORDS}),
        json.dumps({"a": WORDS[:2], "z": WORDS[2:]}),
        json.dumps([{"pos": "noun", "word": word} for word in WORDS]),
        json.dumps([[word, 3] for word in WORDS]),
        lines('{{"word": "{word}"}}'),
        "word,count\n" + lines("{word},{n}"),
        "Begriff;Anzahl\n" + lines("{word};{n}"),
        "My list\n\npos;Word;note\n" + lines("noun;{word};{Word}"),
        "word\n" + PLAIN,
        lines("{word} rough {word}ish lava"),
        lines("{word}\t{Word}ish", WORDS[::-1]),
        "[English]\n" + PLAIN,
        "aa ant café\ndog emu null\ntrue word zoo\n",
        ", ".join(WORDS),
        "aa\nant\n\ncafé\n\ndog\nemu\nad hoc\nnull\ntrue\nword\nzoo\n\nTotal: 9 words\n",
        lines("{word}", WORDS[::-1]),
    ],
    ids=lambda content: ascii(content[:20]) if isinstance(content, str) else "bytes",
)
def test_every_way_of_saving(content):
    assert read(content).words == LEGAL


@pytest.mark.parametrize(
    "text",
    [
        "word\nzoo",
        "zoo\n\nant\nbee",
        "cat\nice cream\ndog",
        "cat,5\nword,7",
        "cat\nDog\nEMU",
        "My list\ncat\n\ndog",
    ],
)
def test_no_first_word_is_taken_for_a_title(text):
    expected = {line.split(",")[0].upper() for line in text.split("\n") if line and " " not in line}
    assert set(read(text).words) == expected


def test_a_system_dictionary():
    word_list = read("Aaron\nAaron's\nNASA\nMcCoy\na\ncat\ncat\ncat's\ndog\netc.\nowl\n" + "x" * 16)
    assert word_list.words == ["CAT", "DOG", "OWL"]
    assert word_list.skipped == {
        "capitalised in a lower-case list": 4,
        "not all letters": 2,
        "too short": 1,
        "too long": 1,
        "repeated": 1,
    }
    assert word_list.account().startswith("read as one word a line; skipped 4 capitalised")
    assert all(f"(such as {text!r})" in word_list.account() for text in ("Aaron", "cat's", "a"))


def test_german_keeps_its_nouns_and_its_umlauts():
    text = "Haus\nStraße\nBär\nGmbH\nADAC\ngehen\nschön\nfünf\nlaufen\nessen\ncafé"
    assert read(text, "german").words == [
        "BÄR",
        "CAFE",
        "ESSEN",
        "FÜNF",
        "GEHEN",
        "HAUS",
        "LAUFEN",
        "SCHÖN",
        "STRASSE",
    ]
    assert read(text).words == ["CAFE", "ESSEN", "FUNF", "GEHEN", "LAUFEN", "SCHON"]


@cases(
    ("content", "cause"),
    {
        "empty": ("", "empty"),
        "a comment": ("# only a comment\n", "not a word list"),
        "a header": ("word,count\n", "not a word list"),
        "HTML": ("<!doctype html>\n<p>cat</p>", "web page"),
        "an error": ('{"message": "Not Found"}', "error message"),
        "cut JSON": ('["cat", "do', "cut short"),
        "two fields": ('[{"en": "cat", "fr": "chat"}]', "which field"),
        "two languages": ("dog,chien\ncat,chat\nowl,hibou\nant,fourmi\n", "more than one column"),
        "parts of speech first": (
            "noun,ant\nnoun,cat\nnoun,dog\nverb,eat\nverb,be",
            "more than one column",
        ),
        "phrases": ("ice cream\nhot dog\nad hoc\n", "prose, phrases or definitions"),
        "a licence": (MIT, "prose"),
        "Cyrillic": ("мир\nдом\n", "--word-tiles"),
        "PNG": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        "mixed encodings": ("été\nçà\n".encode() + b"caf\xe9\n", "Save it as UTF-8"),
        "cut gzip": (gzip.compress(PLAIN.encode())[:-9], "Cannot unpack"),
        "two lists": (zipped({"en.txt": PLAIN, "fr.txt": PLAIN}), "en.txt, fr.txt"),
        "docx": (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "document"),
        "a bomb": (gzip.compress(b"a" * 10_000_000) * 21, "200 MB"),
    },
)
def test_what_is_refused(content, cause):
    with pytest.raises(SourceError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("file", "tiles", "word"),
    [
        ("letterpress-en.txt", "english", "AA"),
        ("letterpress-fr.txt", "french", "ETE"),
        ("wordnik-wordlist-20210729.txt", "english", "AA"),
    ],
)
@pytest.mark.slow
def test_the_real_lists(shared, file, tiles, word):
    data = (shared / "words" / file).read_bytes()
    entries = [line.strip('"') for line in data.decode().split()]
    plain = {
        unicodedata.normalize("NFD", entry).encode("ascii", "ignore").decode() for entry in entries
    }
    expected = {
        entry.upper()
        for entry in plain
        if entry.isalpha() and entry.islower() and 2 <= len(entry) <= 15
    }
    word_list = read(data, tiles)
    assert set(word_list.words) ^ expected == set() and word in expected
    assert len(word_list.words) + word_list.skipped.total() == len(entries)


def test_a_json_object_may_have_comments_above_it():
    assert read("// Exported today\n" + json.dumps({"name": "Mine", "words": WORDS})).words == LEGAL


@pytest.mark.parametrize("note", ['"description": "Common nouns"', '"about": "Mine", "version": 2'])
def test_a_short_json_list_beside_its_description(note):
    text = f'{{{note}, "nouns": ["apple", "table", "river"]}}'
    assert read(text, name="nouns.json").words == ["APPLE", "RIVER", "TABLE"]


@pytest.mark.parametrize(
    "content",
    [
        "aa%\nant\ncafé!\ndog\nemu+\nnull\ntrue$\nword\nzoo#\n",
        lines("{WORD}# a kind of thing [n -S]"),
        lines("{word}%\t{n}"),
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


@cases(
    ("content", "name"),
    {
        "fields": ("9\n\tA licence, set in by a tab\n" + lines("{word} st:{word}s po:noun"), "a"),
        "flags": ("9\n" + lines("{word}/AB\tst:x") + "hat trick/S\n", "a"),
        "its name": ("9\n" + lines("{word}"), "en.dic"),
    },
)
def test_a_hunspell_dictionary_is_refused_with_the_pattern_for_its_stems(content, name):
    with pytest.raises(SourceError, match=r"Hunspell.*only stems") as refusal:
        read(content, name=name)
    pattern = str(refusal.value).split("'")[1]
    assert read(content, name=name, pattern=pattern).words == LEGAL


def test_turkish_has_two_kinds_of_i():
    turkish = {"I": 2, "İ": 1, "K": 1, "R": 1}
    assert read("kir\nkır", turkish).words == read("KİR\nKIR", turkish).words == ["KIR", "KİR"]


@cases(
    ("text", "words", "skipped"),
    {
        "two lines of five": ("zoo ant owl cat emu\nyak bee fox elk gnu", 10, "nothing"),
        "a date first": ("Jan 1 2024,PUCK\nFeb 2 2024,GOAL\nMar 3 2024,RINK", 3, "'Jan 1 2024'"),
        "a label first": ("Round 1;puck\nRound 2;goal", 2, "'Round 1'"),
        "a header above numbers": ("Wörter;Punkte\nPuck;1\nTor;2", 2, "'Wörter;Punkte'"),
        "a header above dates": ("answer,day\npuck,2024-01-01\ngoal,2024-01-02", 2, "'answer,day'"),
        "a title and a header": ("Mes;mots\n\n;\njour;réponse\n1;but\n2;gant", 2, "2 above"),
        "definitions": ("puck: a rubber disc\nrink: the ice", 2, "'a rubber disc'"),
        "a comment": ("puck\n#goal\nrink", 2, "1 comments (such as '#goal')"),
        "an underlined heading": ("Gear\n----\npuck\nstick", 2, "'Gear'"),
    },
)
def test_what_is_not_kept_is_counted(text, words, skipped):
    reading = read(text)
    assert len(reading.words) == words and skipped in reading.account()


def test_a_second_list_in_json_is_not_dropped_unseen():
    with pytest.raises(SourceError, match="several lists: easy, hard"):
        read('{"easy": ["puck", "goal"], "hard": ["zamboni", "slapshot"]}')
    assert "without 'extra'" in read('{"words": ["puck", "goal"], "extra": ["zamboni"]}').account()
    assert read('{"puck": ["noun"], "goal": ["noun"]}').words == ["GOAL", "PUCK"]
