"""The queries behind the reading commands. They never change the database."""
