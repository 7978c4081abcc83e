"""Small files as people type or export them. Nothing in them is dropped unseen."""

import bz2
import gzip
import io
import lzma
import tarfile

import pytest

from etl.core.errors import SettingError, SourceError
from etl.extract.user_files import read_letter_values, read_names
from tests.support.cases import cases
from tests.support.program import etl
from tests.support.user_files import read, saved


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


@cases(
    "text",
    {
        "on one line": "A=1, B=3, N=1, P=3",
        "on two lines": "A 1 B 3 N 1\nP 3",
        "with no spaces": "A1 B3 N1 P3",
        "points first": "1 A 3 B\n1 N 3 P",
        "groups on one line": "A, N: 1; B, P: 3",
        "side by side": "Letter,Points,,Letter,Points\nA,1,,N,1\nB,3,,P,3",
        "a stray vowel mark": "?,2,0,0\nA,9,1,1\nB,2,3,0\nN,6,1,0\nP,2,3,10",
        "a header with another delimiter": "Letter Points\nA, 1\nB, 3\nN, 1\nP, 3",
        "a column of marks": "A,1,V\nB,3,C\nN,1,C\nP,3,C",
    },
)
def test_letter_values(text):
    assert read_letter_values(saved(text))[1] == {"A": 1, "B": 3, "N": 1, "P": 3}


def test_two_blocks_of_letters_with_counts_are_refused():
    with pytest.raises(SettingError, match="one letter on each line"):
        read_letter_values(saved("A\t9\t1\tN\t6\t1\nB\t2\t3\tP\t2\t3"))


@cases(
    "text",
    {
        "name": "Team,Name\nPIT,Al Stone\nCOL,Bo Quick",
        "name, beside a surname": "Name,Surname,Team\nAl,Stone,PIT\nBo,Quick,COL",
        "a longer label, with no figures": "Skater Name,Team\nAl Stone,PIT\nBo Quick,COL",
        "only a name": "Name\nAl Stone\nBo Quick",
        "player, beside other names": "Team name;Player;2024\nA;Al Stone;1\nB;Bo Quick;2",
        "a label that says name": "Player id\tSkater's name\n1\tAl Stone\n2\tBo Quick",
        "first and last": "Last name,First name\nStone,Al\nQuick,Bo",
        "a title": "Player pool,\n,\nPlayer,Goals\nAl Stone,3\n,\nBo Quick,2",
        "known by its shape": "Hráč;Góly\nAl Stone;3\nBo Quick;2",
        "a total and a note": 'Name,Note\nAl Stone,"one\ntwo"\nBo Quick,\nTotal,2',
        "a line break in the first column": 'Name,Team\n"Al\nStone",PIT\nBo Quick,COL',
        "no header": "Al Stone\nBo Quick",
    },
)
def test_the_column_of_names(text):
    assert read_names(saved(text), "AB") == ["Al Stone", "Bo Quick"]


def test_under_a_header_of_one_cell_a_line_stays_one_name():
    assert read_names(saved("Name\nStone, Al\nQuick, Bo"), "AB") == ["Stone, Al", "Quick, Bo"]


def test_a_second_list_in_json_is_not_dropped_unseen():
    with pytest.raises(SourceError, match="several lists: easy, hard"):
        read('{"easy": ["puck", "goal"], "hard": ["zamboni", "slapshot"]}')
    assert "without 'extra'" in read('{"words": ["puck", "goal"], "extra": ["zamboni"]}').account()
    assert read('{"puck": ["noun"], "goal": ["noun"]}').words == ["GOAL", "PUCK"]


def test_what_a_file_of_names_leaves_out_is_said():
    result = etl("score", "--file", saved("My pool\nName,Team\nAl Stone,PIT\n,COL")).ok()
    assert result.err.splitlines() == ["Skipped: My pool", "Skipped: Name,Team", "Skipped: ,COL"]


def test_an_encoding_that_is_not_unicode_is_named():
    text = "Jörg Müller\nAndré Léger\n".encode("cp1252")
    assert "cp1252" in etl("score", "--file", saved(text)).ok().err
    assert "cp1252" in read("café\ndéjà\nzoo".encode("cp1252")).account()
    assert "cp1252" not in read("cafe\nzoo").account() + read("café\nzoo").account()


THICK_WITH_ACCENTS = '"ÉTÉ"\n"DÉÇÀ"\n"ÈRE"\n"ÉPÉE"\n"ÂGÉ"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_read_however_noisy_it_looks(encoding):
    assert read(THICK_WITH_ACCENTS.encode(encoding)).words == ["AGE", "DECA", "EPEE", "ERE", "ETE"]


def test_bytes_with_no_likely_encoding_are_refused_until_it_is_named():
    data = THICK_WITH_ACCENTS.encode("utf-16-le")
    with pytest.raises(SourceError, match=r"Save it as UTF-8.*--words-encoding"):
        read(data)
    assert len(read(data, encoding="utf-16-le").words) == 5


def tarred(data):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("words.txt")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return gzip.compress(file.getvalue())


@cases("pack", {"bz2": bz2.compress, "xz": lzma.compress, "tar.gz": tarred})
def test_a_compressed_file_is_called_so(pack):
    with pytest.raises(SourceError, match="is compressed"):
        read(pack(b"puck\ngoal\n"))
