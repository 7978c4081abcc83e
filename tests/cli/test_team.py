"""`team`, and the names by which a team is found."""

import pytest

from tests.support.cases import cases
from tests.support.program import column, etl, rows, screen


@pytest.mark.parametrize("typed", ["TOR", "tor", "Toronto", "leafs", "maple leafs", "Leaf"])
def test_a_team_is_typed_in_many_ways(demo, typed):
    assert [row["team"] for row in rows("rankings", "--teams", typed)] == ["TOR"]
    assert set(column("team", f"team {typed}")) == {"TOR"}


def test_a_teams_roster_has_its_lineup_marked(demo):
    roster = rows("team", "sharks", "kings")
    for team, lineup in demo.rows("select team, lineup_score from team_rankings limit 2"):
        assert sum(r["score"] for r in roster if r["team"] == team and r["is_in_lineup"]) == lineup
    assert not all(row["is_in_lineup"] for row in roster)
    assert [
        line
        for line in etl("team", "sharks", "kings").out.splitlines()
        if "SJS San" in line and "LAK Los" in line
    ]


def test_teams_and_countries_as_fans_say_them(real):
    names = "Habs,Sens,Caps,Pens,Hawks,Canes,Avs,Bolts,Preds,Isles,LA Kings,N.Y. Rangers,Las Vegas"
    codes = "MTL OTT WSH PIT CHI CAR COL TBL NSH NYI LAK NYR VGK"
    for name, code in zip(names.split(","), codes.split(), strict=True):
        assert {row["team"] for row in rows(*f"team {name}".split())} == {code}
    assert rows("rankings", "players", "--countries", "finland") == rows(
        "rankings", "players", "--countries", "FIN"
    )


@cases(
    ("typed", "shown", "note"),
    {
        "a former team": ("thrashers", ("ATL", 20102011), "last stored season of the Atlanta"),
        "an earlier season": ("jets --season 2005", ("ATL", 20052006), "WPG was the Atlanta"),
        "a later season": ("thrashers --season 2020", ("WPG", 20202021), "ATL was the Winnipeg"),
        "a team that is not stored": ("whalers", ("CAR", 20252026), "HFD was the Carolina"),
    },
)
def test_a_team_that_is_not_in_the_season(real, typed, shown, note):
    assert {(row["team"], row["season"]) for row in rows(*f"team {typed}".split())} == {shown}
    assert note in screen(f"team {typed}")
    etl("team", "kraken", "--season", "2005").refused(2, "not a team in 2005-06")


def test_a_former_team_is_found_by_its_whole_name(with_atlanta):
    assert "2010-11 is the last stored season" in screen("team Atlanta Thrashers")
    etl("team", "van", "--season", "2010").refused(2, "2010-11")
