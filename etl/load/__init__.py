"""Writes records to the tables, inside the caller's transaction. It knows no HTTP."""
