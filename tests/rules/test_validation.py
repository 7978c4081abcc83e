"""Each check, on both sides of its threshold."""

from datetime import timedelta

import pytest

from etl.rules.stored import TeamState
from tests.support.cases import cases
from tests.support.validation import (
    DOWN,
    FINAL,
    LEAGUE,
    LISTED,
    MISSING,
    NEW,
    NOW,
    OLD,
    PLAYED,
    A,
    B,
    C,
    check,
    standings,
    stats,
)


def held(validated):
    return "".join(
        team or "*" for team, gap in sorted(validated.gaps.items()) if gap.kind == "held"
    )


@cases(
    ("replies", "stored", "expected"),
    {
        "15 players": (LEAGUE | {"A": A[:15]}, LEAGUE, ""),
        "14 players": (LEAGUE | {"A": A[:14]}, LEAGUE, "A"),
        "14 in a league of 19": ({"A": A[:14], "B": B[:19], "C": C[:19]}, {}, ""),
        "14 in a league of 20": ({"A": A[:14], "B": B[:20], "C": C[:20]}, {}, "A"),
        "14 and no other reply": ({"A": A[:14], "B": DOWN, "C": DOWN}, LEAGUE, "A"),
        "a copy of another team": (LEAGUE | {"A": B}, LEAGUE, "A"),
        "a copy on the first load": (LEAGUE | {"A": B}, {}, "AB"),
        "a copy of a stored roster": ({"A": B, "B": DOWN, "C": C}, {"B": B}, "A"),
        "half from another team": (LEAGUE | {"A": [*A[:12], *B[:12]]}, {}, ""),
        "most from another team": (LEAGUE | {"A": [*A[:11], *B[:12]]}, {}, "AB"),
        "it gains most of another team": (LEAGUE | {"A": [*A, *B[:13]]}, LEAGUE, "A"),
        "it had half of those": ({"A": [*A, *B[:14]], "B": B}, {"A": [*A, *B[:7]], "B": B}, ""),
        "7 shared": ({"A": B[:7], "B": B[:7]}, {}, ""),
        "8 shared": ({"A": B[:8], "B": B[:8]}, {}, "AB"),
        "half are new": (LEAGUE | {"A": range(112, 136)}, LEAGUE, ""),
        "over half are new": (LEAGUE | {"A": range(113, 137)}, LEAGUE, "A"),
        "7 changes": ({"A": A[:5]}, {"A": A[:12]}, ""),
        "8 changes": ({"A": A[:5]}, {"A": A[:13]}, "A"),
        "a tiny last roster": ({"A": B[:12]}, {"A": A[:4]}, ""),
        "both stored alike": ({"A": A, "B": A}, {"A": A, "B": A}, ""),
    },
)
def test_listed_rosters(replies, stored, expected):
    validated = check(replies, stored)
    assert held(validated) == expected and not validated.rosters.keys() & set(expected)
    assert held(check(replies, stored, force=True)) == ""


@cases(
    ("second", "hours", "expected"),
    {
        "too soon": (range(400, 424), 19.9, "A"),
        "much the same a day later": (range(402, 426), 20, ""),
        "another roster later": (range(500, 524), 99, "A"),
    },
)
def test_an_upheaval_is_believed_at_a_second_look(second, hours, expected):
    first = check(LEAGUE | {"A": range(400, 424)})
    between = check(LEAGUE | {"A": DOWN}, after=first, hours=5)
    again = check(LEAGUE | {"A": range(400, 424)}, after=between, hours=10)
    assert held(check(LEAGUE | {"A": second}, after=again, hours=hours)) == expected


def test_a_roster_that_is_too_small_stays_held():
    first = check(LEAGUE | {"A": A[:3]})
    assert check(LEAGUE | {"A": A[:3]}, after=first, hours=99).problems == first.problems != []


@cases(
    ("reply", "state", "kind", "is_stored", "is_final"),
    {
        "final loses 2": (stats(A[:22]), FINAL, None, True, True),
        "final loses 3": (stats(A[:21]), FINAL, "held", False, True),
        "final loses 3 and games add up": (stats(A[:21], 17.9), FINAL, None, True, True),
        "too many games": (stats(A[1:21], 40), FINAL, "held", False, True),
        "not yet final": (stats(A[:21]), PLAYED, None, True, True),
        "one goalie": (stats(A[:1]), LISTED, "held", False, False),
        "strangers": (stats(range(400, 430)), LISTED, "held", False, False),
        "strangers whose games add up": (stats(range(400, 430), 18), PLAYED, "held", False, False),
        "half are gone": (stats(range(112, 140)), LISTED, None, True, True),
        "over half are gone": (stats(range(113, 140)), LISTED, "held", False, False),
        "final loses 3 at 18.5 games": (stats(A[:21], 18.5), FINAL, None, True, True),
        "final with a skipped record": (
            stats(A, skipped=("one",)),
            FINAL,
            "incomplete",
            True,
            True,
        ),
        "17.5 games": (stats(A, 17.5), LISTED, None, True, True),
        "17.4 games": (stats(A, 17.4), LISTED, "incomplete", True, False),
        "short and smaller": (stats(A[:20], 17.4), LISTED, "incomplete", False, False),
        "short and final": (stats(A[:23], 17.4), FINAL, "incomplete", False, True),
        "a skipped record": (stats(A, skipped=("one",)), LISTED, "incomplete", True, False),
        "no birth countries": (stats(A, bios_error="503."), LISTED, None, True, False),
    },
)
def test_played_rosters(reply, state, kind, is_stored, is_final):
    validated = check({"A": reply}, {"A": A}, state, OLD)
    assert [gap.kind for gap in validated.gaps.values()] == [kind] * bool(kind)
    assert ("A" in validated.rosters, validated.teams["A"].is_final) == (is_stored, is_final)
    assert bool(validated.problems) == bool(kind or reply.bios_error)


def test_a_summer_roster_is_played_but_not_final():
    assert check(LEAGUE, basis="played").teams == dict.fromkeys(LEAGUE, PLAYED)


@pytest.mark.parametrize(("state", "count"), [(LISTED, 20), (PLAYED, 24)])
def test_a_bad_record_carries_over_only_those_who_played(state, count):
    validated = check({"A": stats(A[:20], skipped=("one",))}, {"A": A}, state, OLD)
    assert len(validated.rosters["A"]) == count


def test_standings_of_another_season_are_not_used():
    validated = check(LEAGUE, {}, season=OLD, standings=standings(20232024, LEAGUE), force=True)
    assert not validated.rosters and "are for 2023-24 instead" in validated.problems[0].message


@pytest.mark.parametrize(("next_season", "expected"), [(6, ""), (7, "*")])
def test_past_standings_with_too_few_teams(next_season, expected):
    validated = check(LEAGUE, {}, season=OLD, next=next_season)
    assert held(validated) == expected and bool(validated.rosters) == (not expected)
    assert check(LEAGUE, {}, season=OLD, next=next_season, force=True).rosters


@cases(
    ("season", "fault", "is_permanent"),
    {
        "missing from the past": (OLD, MISSING, True),
        "a server error": (OLD, DOWN, False),
        "missing now": (NEW, MISSING, False),
    },
)
def test_only_what_is_missing_from_the_past_becomes_a_known_gap(season, fault, is_permanent):
    first = check({"A": fault}, {}, season=season)
    second = check({"A": fault}, {}, season=season, after=first, hours=1)
    assert first.problems and bool(second.problems) != is_permanent
    assert "last good roster" not in first.problems[0].message
    assert check({"A": A}, {}, season=season, after=second, hours=2).gaps == {}


@pytest.mark.parametrize("state", [LISTED, PLAYED], ids=["listed", "played"])
def test_an_incomplete_reply_that_changes_is_no_known_gap(state):
    first = check({"A": stats(A, 17)}, {"A": A[:9]}, state, OLD)
    second = check({"A": stats(B, 17)}, {}, season=OLD, after=first, hours=24)
    assert second.problems and second.gaps["A"].first_seen_at == NOW + timedelta(hours=24)


def test_a_gap_is_not_known_within_the_run_that_found_it():
    first = check({"A": MISSING}, {}, season=OLD)
    assert check({"A": MISSING}, {}, season=OLD, after=first).problems


def retired(validated):
    return "".join(team for team, state in validated.teams.items() if state.retired_at)


def test_retirement():
    replies = {"A": A, "B": B}
    first = check(replies)
    assert [retired(check(replies, after=first, hours=n)) for n in (19, 20)] == ["", "C"]
    assert retired(first) == "" and retired(gone := check(replies, force=True)) == "C"
    assert gone.problems == [] and gone.gaps == {}
    assert retired(check(LEAGUE, after=gone)) == ""
    back = check(LEAGUE, after=first, hours=1)
    assert retired(check(replies, after=back, hours=20)) == ""
    assert retired(check(replies, {"C": []}, TeamState())) == "C"
    assert retired(check(replies, state=FINAL, season=OLD, force=True)) == ""
    assert retired(check({"D": range(400, 424)}, force=True)) == ""


def test_a_team_that_only_one_run_has_loaded_does_not_count_toward_the_limit():
    stored = LEAGUE | {"D": range(400, 424)}
    assert retired(check({"A": A}, stored, force=True, established={"A", "B", "C"})) == "BCD"
    broken = check({"A": A}, stored, force=True)
    assert retired(broken) == "" and broken.gaps[""].kind == "incomplete"
    final = check({"A": A}, stored, FINAL, OLD, established=set())
    assert "lack 3 teams (B, C, D)" in final.problems[0].message


@cases(
    ("state", "reply", "is_final"),
    {
        "the same as in summer": (PLAYED, A, True),
        "another player than in summer": (PLAYED, A[1:], False),
        "the same, but only listed before": (LISTED, A, False),
        "a correction to a final roster": (FINAL, A[1:], False),
    },
)
def test_a_followed_season_is_final_once_two_runs_agree(state, reply, is_final):
    validated = check({"A": reply}, {"A": A}, state, OLD, followed=True)
    assert validated.teams["A"] == TeamState("played", is_final) and not validated.problems


@cases(
    ("reply", "is_stored", "is_permanent"),
    {"impossible": (A[:1], False, True), "surprising": (range(400, 430), True, False)},
)
def test_a_past_roster_that_keeps_coming(reply, is_stored, is_permanent):
    first = check({"A": reply}, {"A": A}, season=OLD)
    soon = check({"A": reply}, {"A": A}, season=OLD, after=first, hours=1)
    later = check({"A": reply}, {"A": A}, season=OLD, after=soon, hours=20)
    assert first.problems and soon.gaps["A"].is_permanent == is_permanent
    assert ("A" in later.rosters, later.problems) == (is_stored, [])


@cases(("kept", "expected"), {"7 of 12 are gone": (5, ""), "8 of 12 are gone": (4, "A")})
def test_a_small_played_roster(kept, expected):
    assert held(check({"A": A[:kept]}, {"A": A[:12]}, season=OLD)) == expected
