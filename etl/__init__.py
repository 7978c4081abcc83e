"""NHL rosters and Scrabble words, loaded into SQLite or Postgres and ranked."""

__version__ = "2.1.0"
