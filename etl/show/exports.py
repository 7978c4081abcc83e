"""Rows as CSV, JSON, Markdown or xlsx. In each, text stays text and numbers stay numbers."""

import csv
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any

from etl.core.errors import SettingError
from etl.core.masking import printable

Records = Sequence[Mapping[str, Any]]


def to_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=2, default=_plain)
    # JSON escapes only the first 32 of the characters that a terminal obeys.
    unsafe = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(unsafe, lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def _json(columns: Sequence[str], rows: Records) -> str:
    return to_json([{column: row[column] for column in columns} for row in rows])


def _csv(columns: Sequence[str], rows: Records) -> str:
    def cell(value: Any) -> Any:
        is_formula = isinstance(value, str) and re.match(r"[\t\r]|\s*[-=+@]", value)
        return f"'{value}" if is_formula else _plain(value)

    text = io.StringIO()
    csv.writer(text).writerows([columns, *([cell(row[c]) for c in columns] for row in rows)])
    return text.getvalue()


def _markdown(columns: Sequence[str], rows: Records) -> str:
    def cell(value: Any) -> str:
        if not isinstance(value, str):
            return "" if value is None else str(_plain(value))
        text = re.sub(r"([\\`*_\[\]|~$])", r"\\\1", printable(value))
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def is_figures(column: str) -> bool:
        return all(re.fullmatch(r"[-+]?[0-9.,]*", cell(row[column])) for row in rows)

    rules = ["---:" if rows and is_figures(column) else "---" for column in columns]
    lines = [columns, rules, *([cell(row[column]) for column in columns] for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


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
        for number, row in enumerate(rows, 1):
            for index, value in enumerate(_plain(row[column]) for column in columns):
                # `write` would take some text for a formula or a link.
                (sheet.write_string if isinstance(value, str) else sheet.write)(
                    number, index, value
                )
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else value


EXPORTS: dict[str, Callable[[Sequence[str], Records], str | bytes]] = {
    "csv": _csv,
    "json": _json,
    "markdown": _markdown,
    "xlsx": _xlsx,
}
