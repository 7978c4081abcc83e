"""Files of names. A table's row is never scored as one name."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etl.core.errors import SourceError
from etl.formats.names import parse_names
from tests.support.cases import cases


def names_in(text):
    return parse_names(text.encode(), "names.csv", "AB").names


@cases(
    "text",
    {
        "first and last": "First,Last,Team\nAl,Stone,NJD\nBo,Quick,COL",
        "a first name beside `name`": "Vorname;Name\nAl;Stone\nBo;Quick",
        "a whole name beside a surname": "Name,Surname\nAl Stone,Stone\nBo Quick,Quick",
        "a label in camel case": "id,skaterFullName,lastName\n1,Al Stone,Stone\n2,Bo Quick,Quick",
        "a label above ids": "Player,Name\n1,Al Stone\n2,Bo Quick",
        "no header": "Al Stone\tNJD\t30\nBo Quick\tCOL\tn/a\nTotal\t\t30",
        "an unknown header above codes": "Hráč;Tým\nAl Stone;NJD\nBo Quick;COL",
        "spaces after the commas": "Al Stone, NJD, 30\nBo Quick, COL, 2",
        "columns lined up with spaces": "Name       Club\nAl Stone   Devils\nBo Quick   Jets",
        "a title and a footnote": "My pool\nAl Stone,3\nBo Quick,2\nAl Stone,1\nSource: me",
        "one stray row in a list": "Al Stone\nBo Quick,NJD",
        "sections": "Skaters:\nAl Stone\nGoalies:\nBo Quick",
        "a word among the figures": "Al Stone,DNP\nBo Quick,21\nBo Quick,3",
        "a second heading": "Goalies\nAl Stone\nPlayers\nBo Quick",
        "one column with a header": "player_name\nAl Stone # captain\nForwards:\nBo Quick",
        "long dashes": "Al Stone – NJD\nBo Quick – COL",
        "a JSON array": '["Al Stone", "Bo Quick"]',
    },
)
def test_the_names_are_found(text):
    assert names_in(text)[:2] == ["Al Stone", "Bo Quick"] and len(set(names_in(text))) == 2


@pytest.mark.parametrize(
    "name",
    [
        "Crosby, Sidney",
        "Crosby, Sidney 87",
        "Eriksson Ek, Joel, 14",
        "Miller, JT",
        "Eriksson Ek, J.",
        "COLE, IAN",
        "#30 Al Stone",
    ],
)
def test_what_is_one_name(name):
    assert names_in(f"{name}\n{name}") == [name, name]


@cases(
    ("text", "cause"),
    {
        "two columns": ("Al,Stone\nBo,Quick", "line 1: several columns"),
        "two labels": ("Name,Player\nDave,Al Stone", "line 2: several columns"),
        "no names": ("NJD,3\nCOL,2", "no column holds names"),
        "names with commas": ("Cy Young\nAl Stone, Bo Quick", "line 2.*one name on each line"),
        "names with `and`": ("Stone and Quick", "more than one name"),
        "names with only spaces": ("Al Stone Bo Quick Cy Young", "more than one name"),
        "a team after a name": ("Stone, Al, NJD\nQuick, Bo, COL", "line 1"),
        "lined up with clubs": ("Al Stone   Devils   3\nBo Quick   Jets   2", "several columns"),
        "JSON objects": ('[{"name": "Al Stone"}]', "not an array of names"),
    },
)
def test_what_is_refused(text, cause):
    with pytest.raises(SourceError, match=cause):
        names_in(text)


def test_an_export_of_statistics_is_not_too_large():
    rows = "".join(f"{n},Al Stone{',12' * 40}\n" for n in range(3000))
    assert names_in(f"Rk,Player{',G' * 40}\n{rows}") == ["Al Stone"] * 3000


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
    try:
        found = names_in("\n".join(header + rows))
    except SourceError:
        assert label in ("Hráč", None) and "Club" in others
    else:
        assert found == names


@given(people, st.sampled_from(["{0} {1}", "{1}, {0}", "#8 {0} {1}"]), st.booleans())
def test_a_list_gives_its_lines(people, form, as_json):
    names = [form.format(*person) for person in people]
    assert names_in(json.dumps(names) if as_json else "\r\n".join(names)) == names
