"""Tables of test cases, each with a name that says what it is about."""

import pytest


def cases(arguments, table):
    """Like `parametrize`, for a dict from each case's name to its arguments."""
    return pytest.mark.parametrize(arguments, table.values(), ids=list(table))


# For a test that reads the demo, and in which the engine could make a difference.
on_both_engines = pytest.mark.parametrize("demo", ["sqlite", "postgres"], indirect=True)
