"""`scoring add` and `scoring remove`."""

import random
from pathlib import Path

import pytest

from etl.scoring.tile_sets import SYSTEMS, TILE_SETS
from etl.scoring.tiles import Tiles
from tests.support.cases import cases
from tests.support.league import player
from tests.support.program import etl


@pytest.mark.parametrize("seed", range(2))
def test_the_caches_equal_fresh_scores_after_any_changes_to_systems(league, sqlite, seed):
    rng, systems = random.Random(seed), dict(SYSTEMS)
    etl("run", "rosters").ok()
    for step in range(15):
        name, action = (
            rng.choice(["one", "two"]),
            rng.choice(["file", "file", "set", "remove", "sign"]),
        )
        if action == "file":
            points = {letter: rng.randrange(12) for letter in rng.sample("AEILOSTÄÖ", 5)}
            Path("values.txt").write_text("".join(f"{a} {n}\n" for a, n in points.items()))
            etl("scoring", "add", name, "values.txt").ok()
            systems[name] = Tiles(points)
        elif action == "set":
            etl("scoring", "add", name := rng.choice(list(TILE_SETS))).ok()
            systems[name] = Tiles(TILE_SETS[name])
        elif action == "remove":
            assert etl("scoring", "remove", name).exit_code == (0 if systems.pop(name, None) else 2)
        else:
            league.sign("TOR", player(step + 1, f"Jöel Määttä{'s' * step}"))
            etl("run", "rosters").ok()

        names = set(sqlite.column("select name from name_scores"))
        assert set(sqlite.rows("select * from name_scores")) == {
            (system, name, tiles.score(name)) for system, tiles in systems.items() for name in names
        }
        totals = "select scoring, team, total_score from season_team_rankings_by_scoring"
        assert set(sqlite.rows(totals)) == {
            (
                system,
                team,
                sum(
                    tiles.score(r["firstName"]["default"] + r["lastName"]["default"])
                    for r in roster
                ),
            )
            for system, tiles in systems.items()
            for team, roster in league.now.rosters.items()
        }


@cases(
    ("arguments", "cause"),
    {
        "add a built-in": (["add", "Scrabble", "french"], "built in"),
        "remove a built-in": (["remove", "wordle"], "built in"),
        "unknown set": (["add", "elvish"], "swedish"),
        "bad name": (["add", "a b", "french"], "cannot name"),
        "missing file": (["add", "mine", "nope.csv"], "nope.csv"),
        "no database": (["remove", "mine"], "no database"),
    },
)
@pytest.mark.starts_empty
def test_a_wrong_change_to_systems(sqlite, arguments, cause):
    etl("scoring", *arguments).refused(2, cause)
    assert not sqlite.location.path.exists()


def test_new_values_for_the_same_letters_change_a_system(nhl, sqlite):
    etl("run", "rosters").ok()
    for values, verb, score in (("A 1\nL 1", "Added", 2), ("A 5\nL 1", "Changed", 6)):
        Path("values.txt").write_text(values)
        assert verb in etl("scoring", "add", "mine", "values.txt").ok().out
        query = "select score from name_scores where scoring = 'mine' and name = 'Al'"
        assert sqlite.value(query) == score


def test_a_system_is_said_to_be_added_or_changed(sqlite):
    assert etl("scoring", "add", "mine", "swedish").ok().out.startswith("Added")
    assert etl("scoring", "add", "mine", "danish").ok().out.startswith("Changed")
