"""NHL rosters and Scrabble words, loaded into SQLite or Postgres and ranked."""

__version__ = "1.3.0"
