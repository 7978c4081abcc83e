"""What a ledger means. A step is `day team+` or `day team-`, with a name if it is not Al."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from etl.rules.ledger import Change, changes_between
from etl.rules.moves import moves_by_player
from tests.support.cases import cases

START = datetime(2026, 1, 1, tzinfo=UTC)
FIRST_LOADS = [Change(START, 99, 1, team, ("Other", "Man")) for team in "ABC"]


def moves(steps):
    ledger = []
    for step in steps.split(", "):
        day, (team, sign), name = [*step.split(), "Al"][:3]
        time = START + timedelta(days=int(day))
        ledger.append(Change(time, 1, int(f"{sign}1"), team, (name, "X")))
    player = moves_by_player(sorted(FIRST_LOADS + ledger))[1]
    return ", ".join(
        f"{(m.observed_at - START).days} {m.kind} {m.from_team or ''}>{m.to_team or ''}"
        for m in player.moves
    )


@cases(
    ("steps", "expected"),
    {
        "first load": ("0 A+", ""),
        "trade": ("0 A+, 1 A-, 1 B+", "1 moved A>B"),
        "halves 7 days apart": ("0 A+, 1 A-, 8 B+", "8 moved A>B"),
        "halves 8 days apart": ("0 A+, 1 A-, 9 B+", "1 left A>, 9 joined >B"),
        "joins before he leaves": ("0 A+, 1 B+, 2 A-", "2 moved A>B"),
        "comes back": ("0 A+, 1 A-, 2 A+", "1 left A>, 2 joined >A"),
        "trade then release": ("0 A+, 1 A-, 1 B+, 2 B-", "1 moved A>B, 2 left B>"),
        "rename": ("0 A+, 1 A-, 1 A+ Ed", "1 renamed A>A"),
        "trade and rename": ("0 A+, 1 A-, 1 B+ Ed", "1 moved A>B, 1 renamed B>B"),
        "rename between the halves": (
            "0 A+, 1 B+, 2 B-, 2 B+ Ed, 3 A-",
            "2 renamed B>B, 3 moved A>B",
        ),
    },
)
def test_moves(steps, expected):
    assert moves(steps) == expected


WORTH = {None: 0, ("Al", "X"): 1, ("Ed", "X"): 100, ("Zak", "X"): 10_000}
rosters = st.dictionaries(st.sampled_from("ABC"), st.sampled_from(list(filter(None, WORTH))))


@given(st.lists(st.tuples(st.integers(1, 9 * 24), rosters), max_size=8))
def test_a_teams_sides_add_up_to_its_change_on_every_day(loads):
    ledger, before, time = [], {}, START
    for hours, after in loads:
        time += timedelta(hours=hours)
        for team in "ABC":
            old, new = ({1: names[team]} if team in names else {} for names in (before, after))
            ledger += changes_between(team, old, new, time)
        before = after
    changes, nets = Counter(), Counter()
    for change in ledger:
        changes[change.team, change.observed_at.date()] += change.delta * WORTH[change.name]
    for player in moves_by_player(sorted(FIRST_LOADS + ledger)).values():
        for side in player.by_team():
            nets[side.team, side.observed_at.date()] += WORTH[side.gained] - WORTH[side.lost]
    assert nets == changes


def test_a_trade_with_a_rename_as_each_team_sees_it():
    al, ed, day = ("Al", "X"), ("Ed", "X"), START + timedelta(days=1)
    changes = [
        Change(START, 1, 1, "A", al),
        Change(day, 1, -1, "A", al),
        Change(day, 1, 1, "B", ed),
    ]
    (player,) = moves_by_player(sorted(FIRST_LOADS + changes), {1}).values()
    assert [(move.name, move.previous_name) for move in player.moves] == [(ed, None), (ed, al)]
    assert player.by_team() == [
        (day, "moved", "A", "B", al, None, day),
        (day, "moved", "B", "A", None, al, day),
        (day, "renamed", "B", None, al, ed, day),
    ]
