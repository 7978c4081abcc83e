import pytest

from etl.errors import SettingError
from etl.extract.letter_values import read_letter_values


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
        ("A,1\nB,\nC,3", "line 2"),
        ("A 1\nB 3\nSCH 5", "line 3: 'SCH' is not a single letter"),
        ("A,1\n,5\nC,3", "line 2: 5 points are given to no letter"),
        ("letter,points,count\nA,n/a,9\nB,n/a,2", "line 2"),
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
