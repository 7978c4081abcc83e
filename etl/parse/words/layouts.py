"""The places in a line where a word list may have its words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain

from etl.parse.tables import cells, share, unquoted
from etl.parse.words.shapes import is_word, without_numbers


@dataclass(frozen=True)
class Layout:
    description: str
    split: Callable[[str], list[str]] | None = None  # None: the line is the entry.
    separator: str | None = None  # Between the entries of a line that has several.

    def entries(self, lines: Iterable[str]) -> list[str]:
        entries = chain.from_iterable(map(self.split, lines)) if self.split else lines
        return [entry if entry.isalpha() else unquoted(entry) for entry in entries]

    def first_entry(self, line: str) -> str:
        entries = self.entries([line])
        return entries[0] if entries else ""

    def share_of_words(self, lines: list[str]) -> float:
        return share(map(is_word, self.entries(lines)))


PLAIN = Layout("one word a line")
COUNTED = Layout("words with a number", lambda line: [" ".join(without_numbers(line))])
DEFINED = Layout("words with definitions", lambda line: without_numbers(line)[:1])


def column_layout(delimiter: str, column: int) -> Layout:
    """The layout in which one column, counted from 0, holds the words."""

    def split(line: str) -> list[str]:
        row = cells(line, delimiter)
        return [row[column] if column < len(row) else ""]

    shown = delimiter.strip(" ") or delimiter
    return Layout(f"column {column + 1} of lines split at {shown!r}", split)


def grid_layout(delimiter: str) -> Layout:
    """The layout in which every cell is a word."""

    def split(line: str) -> list[str]:
        return [cell for cell in cells(line, delimiter) if cell]

    return Layout(f"words separated by {delimiter!r}", split, separator=delimiter)
