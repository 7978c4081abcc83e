"""The database: where it is, its tables, and connections for reading and for writing."""
