"""Where results go: stdout or a file, in the format asked for."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from etl.cli import logs
from etl.cli.options import comma_list, together
from etl.core.errors import EtlError, SettingError
from etl.core.files import replace_file
from etl.core.masking import printable
from etl.core.settings import user_path
from etl.show.exports import EXPORTS, Records, markdown_page

if TYPE_CHECKING:
    from etl.show.terminal import Note

log = logging.getLogger(__name__)

_SHOWN = ("shown",)  # `--columns shown` exports the table that the terminal would show.
_SQLITE_HEADER = b"SQLite format 3\0"
_SUFFIXES = {".txt": "table", ".csv": "csv", ".json": "json", ".md": "markdown", ".xlsx": "xlsx"}


@dataclass(frozen=True)
class Output:
    format: str = "table"
    file: Path | None = None
    columns: tuple[str, ...] = ()  # Those asked for, if not all.

    @property
    def is_as_shown(self) -> bool:
        return self.format == "table" or self.columns == _SHOWN

    def would_replace(self, path: Path) -> bool:
        if self.file is None or not self.file.is_file():
            return False
        return path.exists() and self.file.samefile(path)

    def rows(
        self,
        columns: Sequence[str],
        rows: Records,
        for_terminal: Callable[[], Iterable[Any]],
        notes: Iterable["Note"] = (),
    ) -> None:
        """Export the rows, or print what `for_terminal` lays out. Beside an export, log `notes`."""
        chosen = self._chosen_columns(columns)
        if self.format == "table":
            self._write_for_terminal(chosen, rows, for_terminal, notes)
            return
        if self.columns == _SHOWN:
            from etl.show.terminal import ShownTable

            parts = list(for_terminal())
            if rows or any(isinstance(part, ShownTable) for part in parts):
                self._export_as_shown(parts, notes)
                return
        self.write(EXPORTS[self.format](chosen or columns, rows))
        _log_notes(notes)

    def _export_as_shown(self, parts: list[Any], notes: Iterable["Note"]) -> None:
        """Export the table on screen. Markdown is for pasting, so it keeps the facts around it."""
        from etl.show import terminal  # rich is slow to import, and jobs do without.

        heading, shown, footnotes = terminal.main_table(parts)
        columns = list(shown.headings.values())
        footnotes += notes
        if self.format == "markdown":
            above = [note.fact for note in heading]
            below = [note.fact for note in footnotes]
            self.write(markdown_page(above, columns, shown.by_heading(as_text=True), below))
        else:
            self.write(EXPORTS[self.format](columns, shown.by_heading(as_text=False)))
            _log_notes(footnotes)

    def write(self, content: str | bytes) -> None:
        if isinstance(content, str):
            content = self._encoded(content)
        try:
            if self.file:
                _to_file(self.file, content)
            else:
                _to_stdout(content)
        except OSError as error:
            raise EtlError(
                f"Cannot write {self.file or 'the output'}: {error.strerror}. Try another --output."
            ) from error

    def _chosen_columns(self, available: Sequence[str]) -> tuple[str, ...]:
        """The columns that --columns names, if any. An unknown one is an error."""
        if self.columns == _SHOWN:
            return ()
        for column in self.columns:
            if column not in available:
                choices = ", ".join(available)
                raise SettingError(f"Unknown column {column!r}. Give shown, or any of {choices}.")
        return self.columns

    def _write_for_terminal(
        self,
        chosen: Sequence[str],
        rows: Records,
        for_terminal: Callable[[], Iterable[Any]],
        notes: Iterable["Note"],
    ) -> None:
        """Write the command's own layout, or a plain table of the `chosen` columns."""
        from etl.show import terminal  # rich is slow to import, and jobs do without.

        parts: list[Any]
        if chosen:
            headings = {column: column for column in chosen}
            parts = [terminal.table(headings, rows, separator="")]
        else:
            parts = list(for_terminal())
        parts += [terminal.line(str(note), "yellow") for note in notes]
        self.write(terminal.render(parts, to_file=self.file is not None))

    def _encoded(self, text: str) -> bytes:
        """The text as bytes that suit where it is going."""
        if self.file:
            # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
            return text.encode("utf-8-sig" if self.format == "csv" else "utf-8", "replace")
        if self.format == "table":
            can_draw_lines = bool("─".encode(sys.stdout.encoding, "ignore"))
            if not can_draw_lines:
                text = text.replace("─", "-")
            return text.encode(sys.stdout.encoding, "replace")
        if self.format == "csv" and sys.stdout.isatty():
            lines = text.split("\r\n")
            return "\n".join(map(printable, lines)).encode()
        return text.encode("utf-8", "replace")


def _log_notes(notes: Iterable["Note"]) -> None:
    for note in notes:
        log.warning("%s", note)


def show(*lines: str) -> None:
    """Print lines, even with --quiet."""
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
    if path.exists() and _is_sqlite_database(path):
        raise SettingError(f"{path} is a database. Give another --output.")
    replace_file(path, content)


def _is_sqlite_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _choose_output(format_name: str | None, file: Path | None, columns: list[str]) -> Output:
    if file == Path("-"):
        file = None
    if not format_name:
        format_name = _format_by_suffix(file) if file else "table"
    if format_name == "xlsx" and not file and sys.stdout.isatty():
        raise SettingError("xlsx cannot be shown in a terminal. Add --output FILE.xlsx.")
    distinct_columns = dict.fromkeys(column.lower() for column in columns)
    return Output(format_name, file, tuple(distinct_columns))


def _format_by_suffix(file: Path) -> str:
    suffix = file.suffix.lower().replace(".markdown", ".md")
    if suffix not in _SUFFIXES:
        raise SettingError(f"Give --format, or an --output that ends in {', '.join(_SUFFIXES)}.")
    return _SUFFIXES[suffix]


def _as_output(function: Callable[..., Any]) -> Callable[..., Any]:
    """Pass the command one `output`, in place of --format, --output and --columns."""

    @wraps(function)
    def call(
        format_name: str | None, output: Path | None, columns: list[str], **others: Any
    ) -> Any:
        return function(output=_choose_output(format_name, output, columns), **others)

    return call


def file_option(help_text: str, **more: Any) -> Callable[..., Any]:
    def as_path(_context: object, _option: object, text: str | None) -> Path | None:
        return None if text is None else user_path(text)

    return click.option(
        "-o", "--output", type=click.Path(dir_okay=False), callback=as_path, help=help_text, **more
    )


output_options = together(
    click.option(
        "--format",
        "format_name",
        type=click.Choice(list(_SUFFIXES.values()), case_sensitive=False),
        help="Default: table, or by the suffix of --output.",
    ),
    file_option("Write to this file instead."),
    comma_list(
        "--columns", "Only these columns, in this order, or `shown` for the table on screen."
    ),
    _as_output,
)
