"""Presents rows: as terminal tables, as exports, and as the HTML report."""
