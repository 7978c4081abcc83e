"""Rows as CSV, JSON, Markdown or xlsx. In each, text stays text and numbers stay numbers."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any

from etl.core.errors import SettingError
from etl.core.masking import printable

Records = Sequence[Mapping[str, Any]]

# JSON escapes only the first 32 of the characters that a terminal obeys. These are the others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# A spreadsheet runs a cell that starts like this.
_FORMULA_START = re.compile(r"[\t\r]|\s*[-=+@]")
_MARKDOWN_MARKUP = re.compile(r"([\\`*_\[\]|~$])")
_FIGURE_OR_EMPTY = re.compile(r"[-+]?[0-9.,]*")


def to_json(value: object) -> str:
    """Indented JSON that is safe to print in a terminal."""
    text = json.dumps(value, ensure_ascii=False, indent=2, default=_date_as_text)
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def _json(columns: Sequence[str], rows: Records) -> str:
    return to_json([{column: row[column] for column in columns} for row in rows])


def _csv(columns: Sequence[str], rows: Records) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in rows:
        writer.writerow(_csv_cell(row[column]) for column in columns)
    return text.getvalue()


def _csv_cell(value: Any) -> Any:
    if isinstance(value, str) and _FORMULA_START.match(value):
        return f"'{value}"
    return _date_as_text(value)


def markdown_page(
    heading: Sequence[str], columns: Sequence[str], rows: Records, notes: Sequence[str]
) -> str:
    """A table with each line of its heading above it, and each of its notes below."""
    above = [f"{_markdown_cell(text)}\n" for text in heading]
    below = [f"{_markdown_cell(text)}\n" for text in notes]
    return "\n".join([*above, _markdown(columns, rows), *below])


def _markdown(columns: Sequence[str], rows: Records) -> str:
    alignments = [_markdown_alignment(column, rows) for column in columns]
    body = [[_markdown_cell(row[column]) for column in columns] for row in rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [columns, alignments, *body])


def _markdown_alignment(column: str, rows: Records) -> str:
    """A column of figures is set to the right."""
    cells = [_markdown_cell(row[column]) for row in rows]
    holds_figures = bool(cells) and all(_FIGURE_OR_EMPTY.fullmatch(cell) for cell in cells)
    return "---:" if holds_figures else "---"


def _markdown_cell(value: Any) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return str(_date_as_text(value))
    text = _MARKDOWN_MARKUP.sub(r"\\\1", printable(value))
    return html.escape(text, quote=False)


def _xlsx(columns: Sequence[str], rows: Records) -> bytes:
    try:
        import xlsxwriter
    except ImportError:
        raise SettingError(
            "xlsx needs XlsxWriter. Install this package with its xlsx extra, "
            "or run: pip install xlsxwriter"
        ) from None
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        day_format = book.add_format({"num_format": "yyyy-mm-dd"})
        time_format = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        time_columns = set()
        for row_number, row in enumerate(rows, 1):
            for column_number, column in enumerate(columns):
                cell, value = (row_number, column_number), row[column]
                if isinstance(value, str):  # `write` would take some text for a formula or a link.
                    sheet.write_string(*cell, value)
                elif isinstance(value, datetime):  # Excel has no time zones.
                    sheet.write(*cell, value.astimezone(UTC).replace(tzinfo=None), time_format)
                    time_columns.add(column_number)
                else:
                    sheet.write(*cell, value, day_format if isinstance(value, date) else None)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
        for column_number in time_columns:  # `autofit` leaves room only for a day.
            sheet.set_column(column_number, column_number, len("2026-01-31 10:00:00"))
    return file.getvalue()


def _date_as_text(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else value


EXPORTS: dict[str, Callable[[Sequence[str], Records], str | bytes]] = {
    "csv": _csv,
    "json": _json,
    "markdown": _markdown,
    "xlsx": _xlsx,
}
