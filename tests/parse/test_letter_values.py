from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etl.core.errors import SettingError
from etl.extract.user_files import read_letter_values
from etl.scoring.tile_sets import TILE_SETS
from tests.support.cases import cases
from tests.support.user_files import saved

# A tile's line, from its two cases, count, points and mark for a vowel; and the blank's line.
GAME_FORMS = [
    ("{0},{2},{3},{4}", "?,2,0,0"),
    ("{0},{1},{2},{3},{4}", "?,?,2,0,0"),
    ("{0}\t{1}\t{3}\t{2}\t{4}", "blank\t0\t2"),
    ("{0} {1} {3} {2} {4}", "blank 0 2"),
]


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "values").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_letter_values("values")[1]

    return read


@pytest.mark.parametrize(
    "content",
    [
        "A 1\nE 2\nÄ 10\n",
        "# Mine\n\na  1\ne\t2\nä 10 # rare\nA 1\n? 0",
        "A = 1\nE=2\nA\u0308: 10",
        "1 A\n2 E\n10 Ä",
        "A tile set for my game\nLetter Value\nA 1\nE 2\nÄ 10\nblank 0",
        "\ufeffletter,points\r\nA,1\r\nE,2\r\nÄ,10\r\n,,\r\n",
        'Tiles 2024;\n\n"Letter";"Value"\n"a";"1,0"\n"e";"2"\n"ä";"10"\n"";"0"',
        "letter,count,points\nA,9,1\nE,1,2\nÄ,1,10\n_,2,0\nTotal,13,",
        "letter,points,count\nA,1E+00,9\nE,2e0,12\nÄ,1e1,1",
        "Tile values\nA 1\nE 2\nÄ 10",
        "A,1,9\nE,2,12\nÄ,10,1",
        "A\t9\t1\nE\t12\t2\nÄ\t1\t10\n?\t2\t0",
        "set,letter,points,count\nmine,?,0,2\nmine,A,1,9\nmine,E,2,9\nmine,Ä,10,1",
        ",letter,value\n0,A,1.0\n1,E,2.0\n2,Ä,10.0",
        "| Letter | Points |\n|---|---|\n| A | 1 |\n| E | 2 |\n| Ä | 10 |",
        "?,2,0,0\nA,9,1,1\nE,12,2,1\nÄ,1,10,0",
        "?,?,2,0,0\nA,a,9,1,1,Ａ,ａ\nE,e,12,2,1,Ｅ,ｅ\nÄ,ä,1,10,0,Ä,ä\n[CH],[ch],1,5,0,C,c",
        "# A set\nA\ta\t1\t9\t1\nE\te\t2\t12\t1\nÄ\tä\t10\t1\t0\nL·L\tl·l\t10\t1\t0\nblank 0 2",
        "letter,count,points,vowel\nA,9,1,1\nE,1,2,1\nÄ,1,10,0",
        "letter,points\nA,1,9\nE,2,12\nÄ,10,1",
        "?;2,0;0,0;0,0\nA;9,0;1,0;1,0\nE;12,0;2,0;1,0\nÄ;1,0;10,0;0,0",
        "A (1)\nE-2\nÄ=10,",
        "(1 point)-A\n(2 points)-E\n(10 points)-Ä\n0 points: blank tile",
        "Table 1\nVowels\nA 1\nBlank tile 0\nE 2\nRare\nÄ 10\nBlank tile 0",
        "Values from A to Z\nA is worth 1\nE is worth 2\nÄ is worth 10, a lot",
        "Scrabble v2\nA 1\nE 2\nÄ 10\nA and E are common",
        "A x9 1\nE ×12 2\nÄ 10 (x1)",
        "1. A 1\n2. E 2\n3. Ä 10",
        "A: 9 tiles, 1 point\nE: 12 tiles, 2 points\nÄ: 1 tile, 10 points",
        "English Scrabble values\nA 1 9\nE 2 12\nÄ 10 1",
        "Letter,Vowel,Points\nA,Y,1\nE,Y,2\nÄ,N,10",
        "* A 1\n* E 2\n* Ä 10\n* 0",
        "A=1, ?=0, E=2, Ä=10",
        "a1 e2 ä10",
        "100 TILES\nA: 1 tile, 1 point\nE: 1 tile, 2 points\nÄ: 2 tiles, 10 points",
        "1 POINT EACH: A\n2: CH, E\n10: Ä",
        "A,1E+00\nE,2E+00\nÄ,1.0E+01",
        "CH 5\nA 1\nE 2\nÄ 10",
        "A 1\nE 2\nÄ 10".encode("utf-16"),
        "A;1\nE;2\nÄ;10".encode("cp1252"),
        '{"a": 1, "E": 2.0, "\\u00c4": "10", " ": 0}',
        '{"1": ["A"], "2": "e", "10": ["Ä"], "0": ["?"]}',
    ],
    ids=ascii,
)
def test_as_people_save_them(read, content):
    assert read(content) == {"A": 1, "E": 2, "Ä": 10}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("A 1\nB 3\na 2", "line 3: A is worth 2 here, but 1 on line 1"),
        ("A -1\nB 3\nC 3", "line 1: A is worth '-1'"),
        ("letter;points\nA;1\nB;1,5", "line 3: B is worth '1,5'"),
        ("A 1\nB 1,5\nC 2", "line 2"),
        ("A one\nB 3\nC 3", "line 1"),
        ("A,1\nB,\nC,3", "line 2: B has no value"),
        ("A,1\nB,n/a\nC,3", "line 2: B is worth 'n/a', which is not a number"),
        ('{"A": null}', "A has no value"),
        ('// Mine\n{"A": 1}', "line 1: the JSON has a comment"),
        ('{"A": 1,\n/* rare */ "Q": 9}', "line 2: the JSON has a comment"),
        ("letter,points,count\n?,2,0,0\nA,9,1,1\nB,2,3,0", "names 3 columns, but the rows have 4"),
        ("A, E 1\nB, C", "line 2"),
        ("A 1\nB " + "1" * 16_000, "cannot be that large"),
        ("A 1\nB 3\nSCH 5", "line 3: 'SCH' is not a single letter"),
        ("A,1\n,5\nC,3", "line 2: 5 points are given to no letter"),
        ("letter,points,count\nA,n/a,9\nB,n/a,2", "line 2"),
        ("A 1\nQ ten", "line 2: Q is worth 'ten'"),
        ("A 1\nThe Q is worth ten", "line 2"),
        ("letters,points\nDG,2\nAEI,NaN\nBCM,3", "line 3: "),
        ("VOWELS 1\nCONSONANTS 2", "line 2: 'CONSONANTS' is not a single letter"),
        ("1: aeiou\n5: k", "line 1: 'aeiou' is not a single letter"),
        ("A-E 1\nK 5", "line 1: 'A-E' could be a range"),
        ("A 1\nB 1/2", "line 2"),
        ("A 1\nB 1½", "line 2"),
        ("A=1, B=-3", "B is worth '-3'"),
        ("A,9,1\nB,2,\nC,2,3", "line 2: B has no value"),
        ("A 1\nQ 10\nHouse rule: Q is 20", "line 3: Q is worth 20 here"),
        ("A,#DIV/0!\nB,3", "line 1: A is worth '#DIV/0!'"),
        ("letter,count\nA,9\nB,2", "line 1: no column is of points"),
        ("1: A, EIO\n5: K", "line 1: 'EIO' is not a single letter"),
        ("A 1.000", "line 1"),
        ("A 99999999999", "line 1"),
        ("B,3,2\nC,3,2", "more than one column"),
        ('{\n"A": 1,\n"A": 2\n}', "line 3: A is worth 2 here, but 1 on line 2"),
        ('{\n"1": ["A"],\n"2": [\n"B",\n"a"]}', "line 5"),
        ('{"A": 1,\n"B": 1.5}', "line 2"),
        ('{"A": true}', "line 1"),
        ('{"A": 1,\n', "line 2: the JSON is malformed"),
        ("[1]", "not an object"),
        ("hello", "no letter has a value"),
        ("", "empty"),
        ("A 1\n" * 20_000, "64 kB"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_refused(read, content, cause):
    with pytest.raises(SettingError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        "1: AEI\n5: K",
        "AEI 1\nK 5",
        "letters,points,remarks\nAEI,1,checked\nK,5,checked",
        "HOUSE RULES 2024\nLetters,Points\nAEI,1\nK,5\nTOTAL,8",
        "AEI = 1 POINT, K = 5 POINTS",
        "1 POINT: AEI, 5 POINTS: K",
        "Vowels: A, E, I = 1\nK = 5",
        "1 point: A ×9, E ×12, I ×9\n5 points: K ×1",
        "A, E, I 1\nK 5",
        'Letters;Points\n"A, E, I";1\nK;5',
        "1 point: A E I\n5 points: K\n0: blank",
    ],
)
def test_several_letters_on_a_line(read, content):
    assert read(content) == {"A": 1, "E": 1, "I": 1, "K": 5}


def test_a_tile_of_two_letters_is_left_out_with_a_warning(read, caplog):
    assert read("A,1\nCH,5\nLL,8") == {"A": 1} and "left out CH, LL" in caplog.text
    assert read("A, RR 1") == {"A": 1} and "left out RR" in caplog.text


def test_turkish_in_either_case(read):
    assert read("ı 2\ni 1") == read("I 2\nİ 1") == read("I,ı,2\nİ,i,1") == {"I": 2, "İ": 1}


@given(st.sampled_from(list(TILE_SETS.values())), st.sampled_from(GAME_FORMS))
def test_any_set_in_the_forms_of_game_programs(points, form):
    line, blank = form
    rows = [
        line.format(letter, letter.lower(), max(1, 10 - 2 * value), value, int(letter in "AEIOU"))
        for letter, value in points.items()
    ]
    Path("values").write_text("\n".join([*rows, blank]), "utf-8")
    assert read_letter_values("values")[1] == points


# Each form writes a letter, its points and its count.
PLAIN_FORMS = [
    "{0} {1}", "{0},{1}", "{0};{1};;", "{0}: {1}", "{0}-{1}", "{0} - {1} pts", "{0} ({1})",
    "{1} {0}", "{0}={1},", '"{0}","{1}"', "{0} is worth {1}", "({1} points)-{0}", "{0} x{2} {1}",
    "{0}{1}", "| {0} | {1} |", "- {0}: {1}",
]  # fmt: skip
FORMS_WITH_COUNTS = ["{0},{2},{1}", "{0}\t{1}\t{2}", "{0} {2} {1}", "{2};{0};{1}", "{0}: {1} ({2})"]
NOTES = ["", "Table 1", "Vowels", "Blank tile 0", "0 points: blank tile", "# A 99", "Use a blank"]

tables = st.dictionaries(st.sampled_from("ABCDEGIKQXZÄÖ"), st.integers(0, 12), min_size=1)
notes = st.lists(st.tuples(st.integers(0, 13), st.sampled_from(NOTES)), max_size=3)


def written(points, form, notes, ending):
    """The count is always above the points, as it is for the letters that settle which is which."""
    rows = [form.format(letter, value, value + 3) for letter, value in points.items()]
    for place, note in notes:
        rows.insert(place, note)
    Path("values").write_bytes(ending.join(rows).encode())
    return "values"


@given(tables, st.sampled_from(PLAIN_FORMS), notes, st.sampled_from(["\n", "\r\n"]))
def test_letters_and_points_come_back_from_any_plain_form(points, form, notes, ending):
    assert read_letter_values(written(points, form, notes, ending))[1] == points


@given(tables, st.sampled_from(FORMS_WITH_COUNTS), notes)
def test_a_table_with_counts_comes_back_or_is_refused(points, form, notes):
    try:
        found = read_letter_values(written(points, form, notes, "\n"))[1]
    except SettingError as error:
        assert "line " in str(error)
    else:
        assert found == points


@given(tables, st.sampled_from(PLAIN_FORMS[:7]), notes, st.sampled_from(["", "ten", "?", "n/a"]))
def test_a_letter_without_its_points_is_never_dropped(points, form, notes, wrong):
    notes = [*notes, (len(points) // 2, form.format("W", wrong))]
    with pytest.raises(SettingError, match="line "):
        read_letter_values(written(points, form, notes, "\n"))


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


def test_two_letters_together_are_one_tile_unless_the_file_has_longer_runs(read):
    assert read("A 1\nCH 5") == {"A": 1}
    assert read("AEIO 1\nB 3\nJX 8\nK 5\nQ 9").items() >= {("O", 1), ("J", 8), ("X", 8)}


def test_a_word_whose_letters_have_their_own_values_is_no_run(read):
    assert read("AEO 1\nL 1\nWILD 0") == {"A": 1, "E": 1, "O": 1, "L": 1}
