"""Taking a day out of the ledger, and what is decided about players."""

from datetime import UTC, date, datetime

from etl.core.lineups import lineup
from etl.core.records import Bio
from etl.rules.ledger import Change, listed_rosters, next_loads, without_day
from etl.rules.players import SEASON_COLUMNS, player_rows
from tests.support.cases import cases

NAME = ("Al", "X")


def at(day):
    return day and datetime(2026, 1, day, 10, tzinfo=UTC)


def ledger(steps):
    """A step is a day, a team, a sign and a player: `2 A +7`."""
    parts = (step.split() for step in steps.split(", "))
    return [Change(at(int(d)), abs(int(n)), int(f"{n[0]}1"), team, NAME) for d, team, n in parts]


@cases(
    ("before", "next_load", "after"),
    {
        "a real change is seen later": ("1 A +1, 2 A +2", 3, "1 A +1, 3 A +2"),
        "a real departure is seen later": ("1 A +1, 2 A -1", 3, "1 A +1, 3 A -1"),
        "a wrong change goes": ("1 A +1, 2 A +2, 3 A -2, 4 A +3", 3, "1 A +1, 4 A +3"),
        "another team is untouched": ("1 A +1, 2 A +2, 2 B +3", None, "1 A +1, 2 B +3"),
        "the first load": ("2 A +1", 3, "3 A +1"),
    },
)
def test_forgetting_the_second_of_january(before, next_load, after):
    assert without_day(ledger(before), date(2026, 1, 2), {"A": at(next_load)}) == ledger(after)


def test_the_rosters_that_a_ledger_gives():
    assert listed_rosters(ledger("1 A +1, 1 A +2, 2 A -1, 2 B -9")) == {"A": {2: NAME}, "B": {}}


def test_each_teams_next_load():
    loads = {"A": [at(4), at(2), at(3)], "B": [at(1), at(2)], "C": [at(1), at(3)]}
    assert next_loads(loads, date(2026, 1, 2)) == {"A": at(3), "B": None}


@cases(
    ("stored", "country", "expected"),
    {
        "the first": (None, "FIN", ("FIN", 5)),
        "a newer season": (("SWE", 4), "FIN", ("FIN", 5)),
        "a correction in the same season": (("SWE", 5), "FIN", ("FIN", 5)),
        "an older season": (("SWE", 6), "FIN", ("SWE", 6)),
        "no country": (("SWE", 4), None, ("SWE", 4)),
    },
)
def test_birth_countries(stored, country, expected):
    known = {"player_id": 1, **dict.fromkeys([*SEASON_COLUMNS, *SEASON_COLUMNS.values()])}
    rows = [known | {"birth_country": stored[0], "country_season": stored[1]}] if stored else []
    (row,) = player_rows([1], [(1, Bio(birth_country=country))], 5, rows)
    assert row == known | {"birth_country": expected[0], "country_season": expected[1]}


def test_anyone_who_is_not_a_defenceman_or_a_goalie_is_a_forward():
    best_first = [*"GGG", None, *"C" * 12, *"D" * 7]
    assert lineup(best_first, lambda position: position) == [*"GG", None, *"C" * 11, *"D" * 6]
