# ruff: noqa: E501 (a case reads best on one line)
"""What each kind of wrong reply is called, what is said of it, and which gap it leaves."""

from etl.core.records import Bio
from etl.rules.plan import Request
from etl.rules.stored import TeamState
from tests.support.cases import cases
from tests.support.validation import (
    DOWN,
    FINAL,
    LEAGUE,
    LISTED,
    MISSING,
    OLD,
    PLAYED,
    A,
    B,
    C,
    check,
    standings,
    stats,
)

STAYS, NONE_YET = "Its last good roster stays.", "It has no roster yet."
RUN, BACKFILL = "`run` asks again.", "`backfill` asks again."
REFRESH = "`backfill --refresh` asks again."
FORCE = "If the source is right, `run --force` accepts it."
SHORT = (
    "The club stats are incomplete: their 24 players come to 17.0 skaters' games for each goalie's "
    "start, not 18."
)
ONE, PAST = {"A": A}, {"season": OLD}
FOUR = LEAGUE | {"D": range(400, 424)}

# fmt: off
PROBLEMS = {
    "down": ({"A": DOWN}, ONE, {}, "A", None, f"503. {STAYS} {RUN}"),
    "missing, with a roster": ({"A": MISSING}, ONE, {}, "A", None, f"404. {STAYS} {RUN}"),
    "missing, with none": ({"A": MISSING}, {}, {}, "A", "missing", f"404. {NONE_YET} {RUN}"),
    "missing in summer": ({"A": MISSING}, ONE, {"basis": "played"}, "A", "missing", f"404. {STAYS} {RUN}"),
    "missing from history": ({"A": MISSING}, ONE, PAST | {"state": PLAYED}, "A", "missing", f"404. {STAYS} {BACKFILL}"),
    "missing from last season": ({"A": MISSING}, ONE, PAST | {"followed": True}, "A", "missing", f"404. {STAYS} {RUN}"),
    "missing, but final": ({"A": MISSING}, ONE, PAST | {"state": FINAL}, "A", None, f"404. {STAYS} {REFRESH}"),
    "no standings": ({}, {}, PAST | {"standings": MISSING}, "", "missing", f"404. {BACKFILL}"),
    "no standings, with open teams": ({}, ONE, PAST | {"standings": MISSING}, "", "missing", f"404. {BACKFILL}"),
    "no standings, but final": ({}, ONE, PAST | {"standings": MISSING, "state": FINAL}, "", None, f"404. {REFRESH}"),
    "another season's standings": ({}, ONE, PAST | {"standings": standings(20232024, "A"), "state": FINAL}, "", None, f"The season's last standings are for 2023-24 instead. {REFRESH}"),
    "one team": (ONE, {}, PAST | {"next": 3, "request": Request(True)}, "", "held", f"The standings are held: they have 1 team, where the next season has 3. {FORCE.replace('run', 'backfill')}"),
    "few teams": ({"A": A, "B": B}, {}, PAST | {"next": 5, "request": Request(True)}, "", "held", f"The standings are held: they have 2 teams, where the next season has 5. {FORCE.replace('run', 'backfill')}"),
    "three teams absent": (ONE, FOUR, {}, "", "incomplete", f"The standings lack 3 teams (B, C, D). Their rosters stay. {RUN}"),
    "three final teams absent": (ONE, FOUR, PAST | {"state": FINAL}, "", "incomplete", f"The standings lack 3 teams (B, C, D). Their rosters stay. {BACKFILL}"),
    "a team absent": ({"A": A, "B": B}, LEAGUE, {}, "C", "missing", "It is no longer in the standings. Its roster stays until a run 20 hours later, or --force, retires it."),
    "a final team absent": ({"A": A, "B": B}, LEAGUE, PAST | {"state": FINAL, "request": Request(True, refresh=True)}, "C", None, "It is no longer in the standings. Its final roster stays."),
    "too small": ({"A": A[:3]}, ONE, {}, "A", "held", f"The roster is held: it lists 3 players, where the league's median is 24. {STAYS} {FORCE}"),
    "another reply": (LEAGUE | {"A": C}, LEAGUE, {}, "A", "held", f"The roster is held: 24 of its 24 players are in C's reply. {STAYS} {FORCE}"),
    "strangers": ({"A": B}, ONE, {}, "A", "held", f"The roster is held: its 24 players share only 0 with the 24 last listed. {STAYS} {FORCE} So does a run 20 hours later that gets the same."),
    "short club stats": ({"A": stats(A, 17)}, {}, PAST, "A", "incomplete", f"{SHORT} The rest is stored. {BACKFILL}"),
    "short club stats, but final": ({"A": stats(A, 17)}, ONE, PAST | {"state": FINAL}, "A", "incomplete", f"{SHORT} {STAYS} {BACKFILL}"),
    "a bad record": ({"A": stats(A, skipped=("one",))}, ONE, {}, "A", "incomplete", f"Skipped one. That reply removed nobody. {RUN}"),
    "a bad record, in a first roster": ({"A": stats(A, skipped=("one",))}, {}, {}, "A", "incomplete", f"Skipped one. The rest is stored. {RUN}"),
    "no countries": ({"A": stats(A, bios_error="503.")}, ONE, PAST | {"state": FINAL}, "A", None, f"503. The club stats are stored without new birth countries, dates or sweater numbers. {REFRESH}"),
}
# fmt: on


@cases(("replies", "stored", "options", "team", "kind", "message"), PROBLEMS)
def test_a_problem(replies, stored, options, team, kind, message):
    validated = check(replies, stored, **options)
    season = "2024-25" if "season" in options else "2025-26"
    assert validated.problems == [(f"{team} {season}".strip(), message)]
    assert {team: gap.kind for team, gap in validated.gaps.items()} == (
        {team: kind} if kind else {}
    )
    assert all(message.startswith(gap.message) for gap in validated.gaps.values())


@cases(
    ("replies", "stored", "options", "is_permanent"),
    {
        "teams absent from history": (ONE, FOUR, PAST | {"state": FINAL}, True),
        "too few teams in history": (ONE, {}, PAST | {"next": 3}, True),
        "short club stats": ({"A": stats(A, 17)}, {}, PAST, True),
        "teams absent today": (ONE, FOUR, {}, False),
        "a team that may yet be retired": ({"A": A, "B": B}, LEAGUE, PAST, False),
    },
)
def test_which_gaps_become_known(replies, stored, options, is_permanent):
    first = check(replies, stored, **options)
    again = check(replies, stored, after=first, hours=1, **options)
    assert [gap.is_permanent for gap in again.gaps.values()] == [is_permanent]


def test_other_teams_absent_is_another_gap():
    six = FOUR | {"E": range(500, 524), "F": range(600, 624)}
    first = check(LEAGUE, six, FINAL, OLD)
    again = check({team: six[team] for team in "DEF"}, six, season=OLD, after=first, hours=1)
    assert again.problems


def test_run_leaves_a_known_gap_to_backfill():
    first = check({"A": MISSING}, ONE, followed=True, **PAST)
    known = check({"A": MISSING}, ONE, after=first, hours=1, followed=True, **PAST)
    (problem,) = check({"A": DOWN}, ONE, after=known, hours=2, followed=True, **PAST).problems
    assert problem.message.endswith(BACKFILL)


def test_a_bad_record_keeps_those_last_listed_when_a_summer_is_undone():
    reply = {"A": stats(A[1:], skipped=("one",))}
    assert check(reply, ONE, PLAYED).rosters["A"].keys() == set(A)


def test_a_team_that_returns_is_active_again():
    assert check(ONE, ONE, TeamState(missing_since=1, retired_at=1)).teams == {"A": LISTED}
    assert check({"A": DOWN}, ONE, TeamState(missing_since=1, retired_at=1)).teams == {
        "A": TeamState()
    }


def test_bios_come_from_every_accepted_roster():
    replies = {"A": stats(A, bios={1: Bio("FIN")}), "B": stats(B, bios={2: Bio("SWE")})}
    assert check(replies, {}).bios == [(1, Bio("FIN")), (2, Bio("SWE"))]
