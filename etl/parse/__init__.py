"""Readers of the files that users bring. They take bytes, and do no I/O."""
