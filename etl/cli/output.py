"""Where results go: stdout or a file, in the format asked for."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from etl.cli import logs
from etl.cli.options import comma_list, together
from etl.core.errors import EtlError, SettingError
from etl.core.files import replace_file
from etl.core.masking import printable
from etl.show.exports import EXPORTS, Records

log = logging.getLogger(__name__)

_SHOWN = ("shown",)
_SUFFIXES = {".txt": "table", ".csv": "csv", ".json": "json", ".md": "markdown", ".xlsx": "xlsx"}


@dataclass(frozen=True)
class Output:
    format: str = "table"
    file: Path | None = None
    columns: tuple[str, ...] = ()  # Those asked for, if not all.

    @property
    def is_as_shown(self) -> bool:
        return self.format == "table" or self.columns == _SHOWN

    def rows(
        self,
        columns: Sequence[str],
        rows: Records,
        for_terminal: Callable[[], Iterable[Any]],
        notes: Iterable[str] = (),
    ) -> None:
        """Export the rows, or print what `for_terminal` lays out. Beside an export, log `notes`."""
        chosen = () if self.columns == _SHOWN else self.columns
        if unknown := [column for column in chosen if column not in columns]:
            choices = ", ".join(columns)
            raise SettingError(f"Unknown column {unknown[0]!r}. Give shown, or any of {choices}.")
        if self.is_as_shown:
            from etl.show import terminal  # rich is slow to import, and jobs do without.

        if self.format == "table":
            raw = terminal.table({column: column for column in chosen}, rows, separator="")
            parts = [raw] if chosen else list(for_terminal())
            parts += [terminal.line(note, "yellow") for note in notes if note]
            self.write(terminal.render(parts, to_file=self.file is not None))
            return
        if self.columns == _SHOWN and rows:
            shown, footnotes = terminal.main_table(list(for_terminal()))
            columns, notes = list(shown.headings.values()), [*footnotes, *notes]
            rows = shown.by_heading(as_text=self.format == "markdown")
        self.write(EXPORTS[self.format](chosen or columns, rows))
        for note in filter(None, notes):
            log.warning("%s", note)

    def write(self, content: str | bytes) -> None:
        if isinstance(content, str):
            if self.file is None and self.format == "table":
                rule = "─" if "─".encode(sys.stdout.encoding, "ignore") else "-"
                content = content.replace("─", rule).encode(sys.stdout.encoding, "replace")
            elif self.file is None and self.format == "csv" and sys.stdout.isatty():
                content = "\n".join(map(printable, content.split("\r\n"))).encode()
            else:
                # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
                is_for_excel = self.file and self.format == "csv"
                content = content.encode("utf-8-sig" if is_for_excel else "utf-8", "replace")
        try:
            if self.file:
                _to_file(self.file, content)
            else:
                _to_stdout(content)
        except OSError as error:
            raise EtlError(
                f"Cannot write {self.file or 'the output'}: {error.strerror}. Try another --output."
            ) from error


def show(*lines: str) -> None:
    Output().write("".join(f"{printable(line)}\n" for line in lines))


def say(*lines: str) -> None:
    """Tell what a writing command did, unless --quiet."""
    if not logs.is_quiet():
        show(*lines)


def _to_stdout(content: bytes) -> None:
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Otherwise Python tries the rest again at exit, and complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # A reader such as `head` has seen enough.
            raise


def _to_file(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
        path.write_bytes(content)
        return
    path = path.resolve()
    if path.exists():
        with path.open("rb") as old:
            if old.read(16) == b"SQLite format 3\0":
                raise SettingError(f"{path} is a database. Give another --output.")
    replace_file(path, content)


def _choose(format: str | None, file: Path | None, columns: list[str]) -> Output:
    if file == Path("-"):
        file = None
    if file and not format:
        format = _SUFFIXES.get(file.suffix.lower().replace(".markdown", ".md"))
        if not format:
            raise SettingError(
                f"Give --format, or an --output that ends in {', '.join(_SUFFIXES)}."
            )
    if format == "xlsx" and not file and sys.stdout.isatty():
        raise SettingError("xlsx cannot be shown in a terminal. Add --output FILE.xlsx.")
    return Output(format or "table", file, tuple(dict.fromkeys(map(str.lower, columns))))


def _as_output(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(format: str | None, output: Path | None, columns: list[str], **others: Any) -> Any:
        return function(output=_choose(format, output, columns), **others)

    return call


def file_option(help: str, **more: Any) -> Callable[..., Any]:
    return click.option(
        "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help=help, **more
    )


formats = together(
    click.option(
        "--format",
        type=click.Choice(list(_SUFFIXES.values()), case_sensitive=False),
        help="Default: table, or by the suffix of --output.",
    ),
    file_option("Write to this file instead."),
    comma_list(
        "--columns", "Only these columns, in this order, or `shown` for the table on screen."
    ),
    _as_output,
)
