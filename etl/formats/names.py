"""Reads a file of names: one to a line, or in the column of a table that its header picks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from etl.core.errors import SourceError
from etl.formats.packing import unpack
from etl.formats.tables import TableRow, is_figure, join_quoted_lines, read_table, share
from etl.formats.text import decode, refuse_markup

NAMES_LIMIT = 200_000
NAME_LIMIT = 200

# Labels for the columns that hold a name, the surest first.
_LABELS = [
    [r"((first|given)[ _]?)?name", r"(last|family|sur)[ _]?name"],
    [r"((player|full)('s)?[ _]?)?names?|players?"],
    [r"(?!team).*[ _]name"],
]


@dataclass(frozen=True)
class NameList:
    names: list[str]
    skipped: list[str]  # Lines with text, but no name.
    encoding: str


def parse_names(data: bytes, source: str, letters: Iterable[str]) -> NameList:
    text, encoding = decode(unpack(data, source, NAMES_LIMIT), source, letters)
    refuse_markup(text, source)
    lines = join_quoted_lines(text).split("\n")
    names = {
        n: line for n, line in enumerate(lines, 1) if not re.match(r'[\s"]*(#|sep=|Total\b)', line)
    }
    _, header, rows = read_table(lines, "|".join(label for row in _LABELS for label in row))
    if header:
        columns = _name_columns(header, rows, source)
        rows = [row for row in rows if row.number in names and row.cells != header.cells]
        picked = {row.number: " ".join(map(row.cell, columns)) for row in rows}
        names = picked if header.cells[1:] else {number: names[number] for number in picked}
    names = {n: " ".join(name.split()).strip('",; ') for n, name in names.items()}
    if too_long := [n for n, name in names.items() if len(name) > NAME_LIMIT]:
        raise SourceError(f"{source}, line {too_long[0]}: it has over {NAME_LIMIT} characters.")
    used = {n for n, name in names.items() if name} | {header.number if header else 0}
    skipped = [line for n, line in enumerate(lines, 1) if n not in used and re.search(r"\w", line)]
    return NameList(list(filter(None, names.values())), skipped, encoding)


def _name_columns(header: TableRow, rows: list[TableRow], source: str) -> list[int]:
    for labels in [*_LABELS, [r"(name|player)[ _](?!id).*"]]:  # A title may begin so too.
        found = [header.columns_matching(label) for label in labels]
        if all(len(columns) == 1 for columns in found):
            return [column for (column,) in found]
    texts = [
        column
        for column in range(len(header.cells))
        if share(row.cell(column) and not is_figure(row.cell(column)) for row in rows) > 0.5
    ]
    if len(texts) != 1:
        raise SourceError(f"{source}: several columns could hold names. Head one of them `name`.")
    return texts
