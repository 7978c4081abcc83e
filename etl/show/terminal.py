"""Text for a terminal or a pipe: 80 columns at most, and no cell is ever taken for markup."""

import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from etl.core.errors import SettingError
from etl.core.masking import printable
from etl.rules.standings import CLOCK_SLACK
from etl.scoring.tiles import Tiles
from etl.show.exports import Records
from etl.show.spelling import letters_without_tiles

WIDTH = 80
# A column whose cells are no longer than a date is never wrapped.
_LONGEST_UNWRAPPED_CELL = len("2025-12-25")
# An age is given in the next unit up once it comes to two of them.
_AGE_IN_HOURS_FROM = timedelta(hours=2)
_AGE_IN_DAYS_FROM = timedelta(days=2)


class Signed(int):
    """A change, shown with its sign."""

    def __str__(self) -> str:
        return f"{int(self):+,}" if self else "0"


def signed(change: int | None) -> Signed | None:
    return None if change is None else Signed(change)


def render(parts: Iterable[RenderableType], to_file: bool = False) -> str:
    """The parts as text. Only a terminal gets colour, or fewer columns if it is narrow."""
    is_terminal = not to_file and sys.stdout.isatty()
    has_colour = is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    text = io.StringIO()
    console = Console(
        file=text,
        width=min(WIDTH, shutil.get_terminal_size().columns) if is_terminal else WIDTH,
        height=25,
        color_system="standard" if has_colour else None,
    )
    for part in parts:
        console.print(part)
    return re.sub(" +\n", "\n", text.getvalue())


def line(text: str = "", style: str = "") -> Text:
    """A line of plain text, with any control characters spelled out."""
    return Text(printable(text), style)


@dataclass(frozen=True)
class Note:
    """A fact for any reader, with advice that is of use only at the command line."""

    fact: str
    advice: str = ""

    def __str__(self) -> str:
        return f"{self.fact} {self.advice}".strip()

    def __rich__(self) -> Text:
        return line(str(self), "dim")


@dataclass(frozen=True)
class ShownTable:
    """A table as it is on screen. `headings` is keyed by column; `separator` is for thousands."""

    headings: dict[str, str]
    rows: Records
    separator: str

    def __rich__(self) -> Table:
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        styled_rows = [
            {column: _styled(row.get(column), self.separator) for column in self.headings}
            for row in self.rows
        ]
        for column, heading in self.headings.items():
            holds_numbers = any(type(row.get(column)) in (int, float, Signed) for row in self.rows)
            is_narrow = all(len(row[column]) <= _LONGEST_UNWRAPPED_CELL for row in styled_rows)
            grid.add_column(
                line(heading),
                justify="right" if holds_numbers else "left",
                overflow="fold",
                no_wrap=holds_numbers or is_narrow,
            )
        for row in styled_rows:
            grid.add_row(*row.values())
        return grid

    def by_heading(self, as_text: bool) -> Records:
        """The rows for an export. Unless `as_text`, numbers stay numbers."""

        def exported(value: Any) -> Any:
            if as_text or isinstance(value, Text):
                return _formatted(value, self.separator)
            return value

        return [
            {heading: exported(row.get(column)) for column, heading in self.headings.items()}
            for row in self.rows
        ]


def table(headings: Mapping[str, str], rows: Records, separator: str = ",") -> ShownTable:
    """A table of the columns that `headings` names, less any that is empty in every row."""
    filled = {
        column: heading
        for column, heading in headings.items()
        if not rows or any(row.get(column) is not None for row in rows)
    }
    return ShownTable(filled, rows, separator)


class MainTable(NamedTuple):
    """The first table on screen, with the lines of text that belong to it."""

    heading: list[Note]
    table: ShownTable
    footnotes: list[Note]


def main_table(parts: list[RenderableType]) -> MainTable:
    tables = [part for part in parts if isinstance(part, ShownTable)]
    is_one_of_several = any(
        other.headings.keys() == tables[0].headings.keys() for other in tables[1:]
    )
    if not tables or is_one_of_several:
        raise SettingError("--columns shown needs one table on screen. Name columns instead.")
    place = parts.index(tables[0])
    below = takewhile(lambda part: not isinstance(part, ShownTable), parts[place + 1 :])
    return MainTable(_lines_of(parts[:place]), tables[0], _lines_of(below))


def _lines_of(parts: Iterable[RenderableType]) -> list[Note]:
    """The text of the parts, without the empty lines."""
    lines = []
    for part in parts:
        if isinstance(part, Note):
            lines.append(part)
        elif isinstance(part, Text) and part.plain:
            lines.append(Note(part.plain))
        elif isinstance(part, Facts):
            lines += [Note(f"{name}: {fact}") for name, fact in part.pairs]
        elif isinstance(part, Group):
            lines += _lines_of(part.renderables)
    return lines


@dataclass(frozen=True)
class Facts:
    """A list of facts, each beside its name."""

    pairs: Sequence[tuple[str, str]]

    def __rich__(self) -> Table:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="dim", no_wrap=True)
        grid.add_column(overflow="fold")
        for name, fact in self.pairs:
            grid.add_row(line(name), line(fact))
        return grid


def unscored_letters(names: Iterable[str], scoring: str, tiles: Tiles) -> Iterator[Note]:
    """A footnote, if any of the names has a letter that is worth nothing."""
    if letters := letters_without_tiles(names, tiles):
        advice = "" if tiles.folds else "--scoring scrabble-folded counts them as plain letters."
        yield Note(f"No tile under {scoring}, so worth 0: {' '.join(letters)}.", advice)


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def ago(time: datetime, now: datetime) -> str:
    """How long ago a time was, in whole minutes, hours or days."""
    age = now - time
    if age < -CLOCK_SLACK:
        return "in the future"
    if age >= _AGE_IN_DAYS_FROM:
        return f"{age.days} days ago"
    if age >= _AGE_IN_HOURS_FROM:
        return f"{age // timedelta(hours=1)} hours ago"
    minutes = age // timedelta(minutes=1)
    return f"{minutes} min ago" if minutes > 0 else "just now"


def _styled(value: Any, separator: str) -> Text:
    """A cell for the screen, where a gain is green and a loss is red."""
    if isinstance(value, Text):
        return value
    text = _formatted(value, separator)
    if isinstance(value, Signed) and value != 0:
        return line(text, "green" if value > 0 else "red")
    return line(text)


def _formatted(value: Any, separator: str) -> str:
    if value is None:
        return ""
    if type(value) is int:  # Not a bool or a Signed, which write themselves.
        return f"{value:{separator}}"
    if type(value) is float:
        return f"{value:{separator}.2f}"
    return str(value)
