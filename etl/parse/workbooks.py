"""Reads the cells of an Excel workbook's first sheet, as text."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing

from etl.core.errors import SourceError


def first_sheet(data: bytes, name: str) -> Iterator[list[str]]:
    """Each row's cells. A formula gives its last result."""
    try:
        import openpyxl
    except ImportError:
        raise SourceError(
            f"{name} is a workbook, which needs openpyxl. Install this package with its xlsx "
            "extra, or run: pip install openpyxl"
        ) from None
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # They are about styles and the like.
            closing(
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            ) as book,
        ):
            sheet = book.worksheets[0]
            sheet.reset_dimensions()  # Some programs state a size that leaves cells out.
            for row in sheet.iter_rows(values_only=True):
                yield [_as_text(value) for value in row]
    except Exception as error:  # A damaged workbook can raise almost anything.
        raise SourceError(f"Cannot read the workbook {name}: {error}. Save it as CSV.") from error


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    return " ".join(str(value).split())  # No tab or line break may stay inside a cell.
