"""Text for a terminal or a pipe: 80 columns at most, and no cell is ever taken for markup."""

import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from etl.core.masking import printable
from etl.scoring.tiles import Tiles
from etl.show.exports import Records, is_numeric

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


def table(headings: Mapping[str, str], rows: Records, separator: str = ",") -> Table:
    """`headings` is keyed by column. An empty column is left out. `separator` is for thousands."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    columns = [column for column in headings if any(row.get(column) is not None for row in rows)]
    for column in columns:
        is_number = is_numeric(column, rows)
        is_short = is_number or all(len(_cell(row.get(column), separator)) <= 10 for row in rows)
        grid.add_column(
            line(headings[column]),
            justify="right" if is_number else "left",
            overflow="fold",
            no_wrap=is_short,
        )
    for row in rows:
        grid.add_row(*(_styled(row.get(column), separator) for column in columns))
    return grid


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
