"""Files of names. The name is scored, and nothing is hidden."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etl.core.errors import SourceError
from etl.extract.nhl.replies import clean
from etl.extract.user_files import read_names
from etl.parse.names import parse_names
from tests.support.cases import cases
from tests.support.program import etl, rows
from tests.support.user_files import saved


def names_in(text, *columns):
    return parse_names(text.encode(), "names.csv", "AB", columns).names


@cases(
    "text",
    {
        "first and last": "First,Last,Team\nAl,Stone,NJD\nBo,Quick,COL",
        "a first name beside `name`": "Vorname;Name\nAl;Stone\nBo;Quick",
        "a whole name beside a surname": "Name,Surname\nAl Stone,Stone\nBo Quick,Quick",
        "a label in camel case": "id,skaterFullName,lastName\n1,Al Stone,Stone\n2,Bo Quick,Quick",
        "a label above ids": "Player,Name\n1,Al Stone\n2,Bo Quick",
        "a label above owners": "Name,Player\nDave,Al Stone\nSue,Bo Quick",
        "a label beside other names": "Coach,Pelaaja\nCy Young,Al Stone\nEd Wall,Bo Quick",
        "no header": "Al Stone\tNJD\t30\nBo Quick\tCOL\tn/a\nTotal\t\t30",
        "an unknown header above codes": "Hráč;Tým\nAl Stone;NJD\nBo Quick;COL",
        "a header for a later section": "Al Stone,3\nGoalies,W\nBo Quick,2",
        "a header that comes again": "Rk,Player\n1,Al Stone\nRk,Player\n2,Bo Quick",
        "a spreadsheet's error": "Rk,Player\n#N/A,Al Stone\n#DIV/0!,Bo Quick",
        "a role in a row": "Al Stone,Teacher\nBo Quick,Student\nAl Stone,Staff",
        "a nickname": 'Al "Rocky" Stone\n2-Bo Quick',
        "a position in the first row": "Al Stone,Goalie\nBo Quick,Forward",
        "spaces after the commas": "Al Stone, NJD, 30\nBo Quick, COL, 2",
        "columns lined up with spaces": "Name       Club\nAl Stone   Ice Dogs\nBo Quick   Jets",
        "a title above the header": "My Pool\nName,G\nAl Stone,3\nBo Quick,2",
        "one stray row in a list": "Al Stone\nBo Quick,NJD",
        "one line with no delimiter": "9.  Al Stone\n10. Bo Quick\n9.  Al Stone",
        "sections": "Skaters:\nAl Stone\nGoalies:\nBo Quick",
        "a word among the figures": "Al Stone,DNP\nBo Quick,21\nBo Quick,3",
        "a second heading": "Goalies\nAl Stone\nPlayers\nBo Quick",
        "one column with a header": "player_name\nAl Stone # captain\nForwards:\nBo Quick",
        "double spacing": "Al Stone\n\nBo Quick\n",
        "long dashes": "Al Stone – NJD\nBo Quick – COL",
        "a last word": "Al Stone probable\nBo Quick TOR day-to-day",
        "a last word after a colon": "Hart: Al Stone probable\nVezina: Bo Quick out",
        "a label with a last word": "NHL Player name\nAl Stone\nBo Quick",
        "headed blocks": "Ice Dogs\n\nAl Stone\nBo Quick\n\nPuck Hogs\n\nAl Stone\nBo Quick",
        "labels between spaces": "Rank Player Team GP G A\n1 Al Stone TOR 4 1 0\n2 Bo Quick 3 1 1",
        "labels further down": "Al Stone 4 1\nGoalie GP W SV% Price\nBo Quick 3 1",
        "a header under many titles": (
            "A note\n" * 12
            + "Coach,Player,GP,G\n"
            + "Cy Young,Al Stone,1,1\nEd Wall,Bo Quick,1,1\n" * 7
        ),
        "a role before a name": "Student,Al Stone\nStudent,Bo Quick",
        "a paragraph": f"Al Stone\n{'and so on ' * 30}\nBo Quick",
        "a paragraph of names": f"Al Stone\nBo Quick\n{'Cy Young - Ed Wall - ' * 20}",
        "one line": "Al Stone, Bo Quick, NJD",
        "a JSON array": '["Al Stone", "Bo Quick"]',
    },
)
def test_the_names_are_found(text):
    assert names_in(text)[:2] == ["Al Stone", "Bo Quick"] and len(set(names_in(text))) == 2


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Crosby, Sidney 87", "Crosby, Sidney"),
        ("Miller, JT", "Miller, JT"),
        ("COLE, IAN", "COLE, IAN"),
        ("Crosby, Pittsburgh", "Crosby"),
        ("Adams, Mary B.", "Adams, Mary B."),
        ("R J Umberger", "R J Umberger"),
        ("DAL COLLE Michael", "DAL COLLE Michael"),
        ("C Steve Ott", "Steve Ott"),
        ("Steve Ott OTT", "Steve Ott"),
        ("LW Martin St. Louis Tampa Bay Lightning", "Martin St. Louis"),
        ("J.-P. Dumont*", "J.-P. Dumont"),
        ("Al Stone al.stone@example.org", "Al Stone"),
    ],
)
def test_where_a_name_ends(line, name):
    assert names_in(f"{line}\n{line}") == [name, name]


@cases(
    ("text", "cause"),
    {
        "two columns of words": ("Al,Stone\nBo,Quick", r"1 \(Al, Bo\); 2 \(Stone, Quick\)"),
        "two columns of names": ("Al Stone,Cy Young\nBo Quick,Ed Wall", "--names-column"),
        "a column for each position": ("Forward,D\nAl Stone,Cy Young", "--names-column"),
        "no names": ("NJD,3\nCOL,2", "no column holds names"),
        "a line of names": ("Al Stone - Bo Quick - Cy Young\nEd Wall", "line 1 has several"),
        "ten columns": (",".join(f"Al {c}x" for c in "ABCDEFGHIJ") + "\nAl Yy,Bo Zz", "and 2 more"),
        "too many lines": ("Al Stone" + "\n" * 500_001 + "Bo Quick", "limit is 500,000"),
        "too many on a line": ("Al Stone" + "," * 500_001, "limit is 500,000"),
        "JSON objects": ('[{"name": "Al Stone"}]', "not an array of names"),
        "JSON cut short": ('["Al Stone", "Bo Qu', "not an array of names"),
    },
)
def test_what_is_refused(text, cause):
    with pytest.raises(SourceError, match=cause):
        names_in(text)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Eriksson Ek, Joel\nVan Riemsdyk, James\nCrosby, Sidney", "Eriksson Ek, Joel"),
        ("Sidney Crosby, Halifax\nCale Makar, Alberta", "Sidney Crosby"),
        ("Nom;Prénom\nLE GALL;Anne\nDUPONT;Jean", "Anne LE GALL"),
        ("Juan Carlos de la Cruz\nAl Stone\nBo Quick", "Juan Carlos de la Cruz"),
    ],
)
def test_a_long_name_at_the_top_of_a_short_file(text, first):
    assert names_in(text)[0] == first


@pytest.mark.parametrize("title", ["", "My team\n\n", "Office Pool 2026\n\n"])
def test_a_lone_goalie_between_two_blocks_is_a_name(title):
    assert "Cy Young" in names_in(f"{title}Al Stone\nBo Quick\n\nCy Young\n\nEd Wall\nGus Lee")


@pytest.mark.parametrize("line", ["Goalie JT Miller", "Forward JT Miller NYR C", "GARY PLAYER"])
def test_a_name_beside_a_label_is_no_header(line):
    assert len(names_in(f"Al Stone\n{line}")) == 2


@pytest.mark.parametrize("header", ["Name,Home Rink", "Player,Home Rink"])
def test_a_labelled_column_of_single_words_wins(header):
    assert names_in(f"{header}\nMilo,North Arena\nAnna,Lakeside Ice") == ["Milo", "Anna"]


def test_a_last_word_and_a_long_line_are_listed():
    text = f"Jean Marc dupont\nAl Stone out\nBo Quick out\nEd van wall\n{'x' * 201}"
    found = parse_names(text.encode(), "names.txt", "AB")
    assert found.names == ["Jean Marc", "Al Stone", "Bo Quick", "Ed van wall"]
    assert found.skipped == ["dupont", "out", "x" * 201]


def test_columns_are_chosen_by_number_or_heading():
    Path("pool.csv").write_text("Round,Dave,Sue Ng\n1,Al Stone,Cy Young\n2,Bo Quick,Ed Wall\n")
    command = ["score", "--file", "pool.csv"]
    etl(*command).refused(2, "--names-column", "2 (Dave, Al Stone)")
    etl(*command, "--names-column", "Bob").refused(2, "Bob", "1 (Round, 1)")
    found = rows(*command, "--names-column", "2", "--names-column", "sue ng")
    assert sorted(row["text"] for row in found) == ["Al Stone", "Bo Quick", "Cy Young", "Ed Wall"]


def test_twenty_skipped_lines_are_listed_and_the_rest_counted():
    sections = "".join(f"Team {number}:\nAl Stone\n" for number in range(21))
    Path("names.txt").write_text(f"Bo Quick & Cy Young\n{sections}")
    said = etl("score", "--file", "names.txt").ok().err.splitlines()
    assert said[:2] == ["Skipped: Cy Young", "Skipped: Team 0:"]
    assert said[19:] == ["Skipped: Team 18:", "Skipped 2 more lines."]


def test_an_export_of_statistics_is_not_too_large():
    lines = "".join(f"{n},Al Stone{',12' * 40}\n" for n in range(3000))
    assert names_in(f"Rk,Player{',G' * 40}\n{lines}") == ["Al Stone"] * 3000


@pytest.fixture(scope="module")
def real_names(shared):
    names = set()
    for file in shared.glob("nhl-2026-05/v1/[rc]*/**/*.json"):
        lists = (value for value in json.loads(file.read_bytes()).values() if type(value) is list)
        for record in (record for records in lists for record in records):
            names.add((clean(record["firstName"]["default"]), clean(record["lastName"]["default"])))
    assert len(names) > 4000
    return sorted(names)


@pytest.mark.parametrize(
    ("header", "form", "name"),
    [
        ("", "{0} {1}", "{0} {1}"),
        ("", "{1}, {0}", "{1}, {0}"),
        ("", "{1}, {0} C PIT", "{1}, {0}"),
        ("", "1. LW {0} {1} Tampa Bay (injured)", "{0} {1}"),
        ("", "D {0} {1}, Ottawa Senators", "{0} {1}"),
        ("", "{1}", "{1}"),
        ("Player,Team\n", '"{1}, {0}",OTT', "{1}, {0}"),
        ("Nom;Prénom\n", "{1};{0}", "{0} {1}"),
    ],
)
@pytest.mark.parametrize(
    "case", [str, *(pytest.param(case, marks=pytest.mark.slow) for case in (str.upper, str.lower))]
)
def test_every_real_name_comes_through_whole(real_names, header, form, name, case):
    people = [tuple(map(case, person)) for person in real_names]
    found = names_in(header + "\n".join(form.format(*person) for person in people))
    expected = [name.format(*person) for person in people]
    assert (set(expected) - set(found), len(found)) == (set(), len(expected))


people = st.lists(
    st.tuples(
        st.sampled_from(["Al", "Jean-Gabriel", "K'Andre", "Åke", "J.T."]),
        st.sampled_from(["Fox", "O'Reilly", "Stützle", "van Riemsdyk", "Eriksson Ek"]),
    ),
    min_size=2,
    max_size=6,
)
OTHER_COLUMNS = {"Team": "NJD", "G": "30", "Pos": "C", "Born": "2001-05-14", "Club": "Red Wings"}


@given(
    people,
    st.sampled_from(["Name", "Player", "Skater", "full_name", "Hráč", None]),
    st.lists(st.sampled_from(list(OTHER_COLUMNS)), min_size=1, unique=True),
    st.integers(0, 2),
    st.sampled_from([",", ";", "\t", "|"]),
)
def test_a_table_gives_its_names_or_is_refused(people, label, others, place, delimiter):
    names = [" ".join(person) for person in people]

    def row(name, cells):
        return delimiter.join([*cells[:place], name, *cells[place:]])

    rows = [row(name, [OTHER_COLUMNS[other] for other in others]) for name in names]
    header = [row(label, others)] if label else []
    assert names_in("\n".join(header + rows)) == names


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


def test_what_a_file_of_names_leaves_out_is_said():
    result = etl("score", "--file", saved("My pool\nName,Team\nAl Stone,PIT\n,COL")).ok()
    assert result.err.splitlines() == ["Skipped: My pool", "Skipped: Name,Team", "Skipped: ,COL"]


@pytest.mark.parametrize(
    "text",
    [
        "Surname,Home Rink\nQuill,Maple Gardens\nChan,Bell Centre",
        "Last,Home Rink\nQuill,Maple Gardens\nChan,Bell Centre",
        "Name,Role,Pos,Shoots,Country\nQuill,Forward,C,L,CAN\nChan,Goalie,G,L,USA",
    ],
)
def test_single_words_under_a_label_are_the_names(text):
    assert names_in(text) == ["Quill", "Chan"]


def test_a_place_beside_a_name_is_no_label():
    assert names_in("Al Stone,First\nBo Quick,Second") == ["Al Stone", "Bo Quick"]
