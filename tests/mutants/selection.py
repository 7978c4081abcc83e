"""A pytest plugin that chooses and orders the tests that mutmut runs.

mutmut first runs the suite to time each test and see which functions it reaches. For a mutant, it
then passes only the tests that reach its function, and stops at the first failure.
"""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

TOO_SLOW = {"postgres_server", "shared"}  # The last is the recorded data.
HANG_SECONDS = 30  # How much longer than usual a test may take before its mutant counts as killed.


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    yield  # pytest groups the tests by engine, and this must have the last word.
    # Unless it is told, mutmut takes the tests that are left out for new ones.
    config.hook.pytest_deselected(items=[item for item in items if is_too_slow(item)])
    items[:] = [item for item in items if not is_too_slow(item)]
    mutant = os.environ.get("MUTANT_UNDER_TEST", "")
    if mutant.startswith("etl.rules."):  # The rules must be pinned down by their own tests.
        items[:] = [item for item in items if item.nodeid.startswith("tests/rules/")]
    if mutant.startswith("etl."):
        seconds = json.loads(Path("mutmut-stats.json").read_text())["duration_by_test"]
        items[:] = within_budget(in_order(items, seconds), seconds)
        for item in items:
            item.add_marker(pytest.mark.timeout(HANG_SECONDS + 3 * seconds[item.nodeid]))


def is_too_slow(item):
    is_on_postgres = "postgres" in item.name.partition("[")[2]
    return is_on_postgres or item.get_closest_marker("slow") or TOO_SLOW & set(item.fixturenames)


def in_order(items, seconds):
    """One case of every test before the other cases, and the quickest first."""
    cases_seen, ranks = Counter(), {}
    for item in sorted(items, key=lambda item: seconds[item.nodeid]):
        test = item.nodeid.partition("[")[0]
        ranks[item] = (cases_seen[test] > 0, seconds[item.nodeid])
        cases_seen[test] += 1
    return sorted(items, key=ranks.get)


def within_budget(items, seconds):
    """The first test, and each later one for which there is still time."""
    chosen, left = [], float(os.environ.get("ETL_TEST_MUTANT_SECONDS", "inf"))
    for item in items:
        if not chosen or seconds[item.nodeid] <= left:
            chosen.append(item)
            left -= seconds[item.nodeid]
    return chosen
