"""Presents rows: as terminal tables, and as exports."""
