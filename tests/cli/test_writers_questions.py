"""Answers that a writer can print, on the recorded league."""

from tests.support.program import etl


def test_copying_the_default_database_onto_itself():
    etl("migrate").ok()
    etl("copy", "--to", "nhl_scrabble.db").refused(2, "itself")
