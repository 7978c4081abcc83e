"""Text for a terminal or a pipe: 80 columns at most, and no cell is ever taken for markup."""

import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from etl.core.errors import SettingError
from etl.core.masking import printable
from etl.scoring.tiles import Tiles
from etl.show.exports import Records

WIDTH = 80


class Signed(int):
    """A change, shown with its sign."""

    def __str__(self) -> str:
        return f"{int(self):+,}" if self else "0"


def signed(change: int | None) -> Signed | None:
    return None if change is None else Signed(change)


def render(parts: Iterable[RenderableType], to_file: bool = False) -> str:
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
    return Text(printable(text), style)


@dataclass(frozen=True)
class ShownTable:
    """A table as it is on screen. `headings` is keyed by column; `separator` is for thousands."""

    headings: dict[str, str]
    rows: Records
    separator: str

    def __rich__(self) -> Table:
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        cells = [
            [_styled(row.get(key), self.separator) for key in self.headings] for row in self.rows
        ]
        for index, (column, heading) in enumerate(self.headings.items()):
            is_number = any(type(row.get(column)) in (int, float, Signed) for row in self.rows)
            grid.add_column(
                line(heading),
                justify="right" if is_number else "left",
                overflow="fold",
                no_wrap=is_number or all(len(row[index]) <= 10 for row in cells),
            )
        for row in cells:
            grid.add_row(*row)
        return grid

    def by_heading(self, as_text: bool) -> Records:
        """The rows for an export. Unless `as_text`, numbers stay numbers."""

        def value(cell: Any) -> Any:
            return _cell(cell, self.separator) if as_text or isinstance(cell, Text) else cell

        headings = self.headings.items()
        return [{heading: value(row.get(key)) for key, heading in headings} for row in self.rows]


def table(headings: Mapping[str, str], rows: Records, separator: str = ",") -> ShownTable:
    """A column that is empty in every row is left out."""
    filled = [column for column in headings if any(row.get(column) is not None for row in rows)]
    return ShownTable({column: headings[column] for column in filled}, rows, separator)


def main_table(parts: list[RenderableType]) -> tuple[ShownTable, list[str]]:
    """The first table on screen, and the lines of text below it."""
    tables = [part for part in parts if isinstance(part, ShownTable)]
    if not tables or tables[0].headings.keys() in [other.headings.keys() for other in tables[1:]]:
        raise SettingError("--columns shown needs one table on screen. Name columns instead.")
    below = parts[parts.index(tables[0]) :]
    return tables[0], [part.plain for part in below if isinstance(part, Text)]


def facts(pairs: Sequence[tuple[str, str]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for name, fact in pairs:
        grid.add_row(line(name), line(fact))
    return grid


def spelled(text: str, tiles: Tiles) -> str:
    """Each tile with its points: A1 L1 E1 X8."""
    return " ".join(f"{tile}{tiles.total(tile)}" for tile in tiles.spell(text))


def unscored_letters(names: Iterable[str], scoring: str, tiles: Tiles) -> Iterator[Text]:
    """A footnote, if any of the names has a letter that is worth nothing."""
    letters = sorted({tile for name in names for tile in tiles.spell(name)} - tiles.points.keys())
    if letters:
        advice = "" if tiles.folds else " --scoring scrabble-folded counts them as plain letters."
        yield line(f"No tile under {scoring}, so worth 0: {' '.join(letters)}.{advice}", "dim")


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def ago(time: datetime, now: datetime) -> str:
    minutes = max(0, int((now - time).total_seconds()) // 60)
    if minutes < 120:
        return f"{minutes} min ago" if minutes else "just now"
    return f"{minutes // 60} hours ago" if minutes < 48 * 60 else f"{minutes // 1440} days ago"


def _styled(value: Any, separator: str) -> Text:
    if isinstance(value, Text):
        return value
    colour = ("green" if value > 0 else "red") if type(value) is Signed and value else ""
    return line(_cell(value, separator), colour)


def _cell(value: Any, separator: str) -> str:
    if type(value) in (int, float):
        return format(value, separator if type(value) is int else f"{separator}.2f")
    return "" if value is None else str(value)
