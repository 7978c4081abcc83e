"""`team`, and the names by which a team is found."""

import pytest

from tests.support import days
from tests.support.cases import cases
from tests.support.league import player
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


def test_a_team_on_a_past_day(league, db):
    days.run(0)
    league.sign("TOR", player(8, "Al Quick"))
    days.run(1)
    then = rows("team", "tor", "bos")
    league.trade(8, "TOR", "BOS")
    days.run(4)

    for row in then:
        del row["is_in_lineup"]
    dated = rows("team", "tor", "bos", "--as-of", "2026-04-13")
    assert dated == [{"as_of": "2026-04-11"} | row for row in then]
    shown = screen("team tor --as-of 2026-04-13")
    total = sum(row["score"] for row in then if row["team"] == "TOR")
    assert "At the end of 2026-04-11" in shown and f"{total}, rank 1" in shown
    assert "until then: +22" in shown and "to BOS" not in shown
    assert not any(word in shown.lower() for word in ("line-up", "nhl points", "refreshed", "*"))


def test_a_team_is_shown_only_on_the_days_that_it_had(nhl, league, sqlite):
    nhl.fail("/v1/roster/MIN", 500, times=1)
    days.run(0)
    del league.now.teams["TOR"]
    days.run(1, force=True)
    assert len(rows("team", "tor", "--as-of", "2026-04-10")) == 4
    etl("team", "tor", "--as-of", "2026-04-11").refused(2, "TOR", "2026-04-11")
    etl("team", "min", "--as-of", "2026-04-10").refused(2, "MIN", "2026-04-10")


@pytest.mark.slow
def test_the_leafs_on_either_side_of_the_deadline(recorded_days):
    for day, expected in (("2026-03-06", (24, 541)), ("2026-03-07", (22, 513))):
        scores = column("score", f"team leafs --as-of {day}")
        assert (len(scores), sum(scores)) == expected
    assert "513, tied for rank 30" in screen("team leafs --as-of 2026-03-08")
    scores = column("score", "rankings players --as-of 2026-03-08")
    assert (len(scores), sum(scores)) == (793, 18_330)
