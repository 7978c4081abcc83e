"""Decides whether a file of names is a table, and which of its columns hold the names."""

import re
from dataclasses import dataclass
from itertools import islice

from etl.formats.tables import DELIMITERS, HALF, TableRow, cells, most, share

# These stand inside names too, so they split a file only if it is plainly a table.
_LOOSE_DELIMITERS = (", ", " - ", " – ", "  ")
_SAMPLE_LINES = 200
_MOST_TITLES = 3  # Lines above the header of a list that has one column.

_FIRST = r"first|(first|given|fore|christian) ?name|vorname|prénom|förnamn|fornavn|etunimi"
_LAST = r"last|(last|family|sur) ?name|nachname|efternamn|etternavn|sukunimi"
_NAME = r"names?|nom|namn|navn"
_PLAYER = r"(player|skater|goalie|goaltender)s?|spieler|joueur|spelare"
# The labels of the columns that make up a name, the surest first.
_LABELS = [
    (_FIRST, _LAST),
    (_NAME, _LAST),
    (_FIRST, _NAME),
    (rf"(({_PLAYER})('s)? ?)?(full ?)?name|{_NAME}|{_PLAYER}",),
    (r"(?!team).* name",),
    (r"(name|player) (?!id).*",),
]
# A title such as `Player pool` matches the last of those, so it cannot show a row to be a header.
_HEADER_CELL = "|".join(label for labels in _LABELS[:-1] for label in labels)
_SECTION = r"forwards|defen[cs]e(men)?|cent(er|re)s|wingers"

_CODE = re.compile(r"([A-Z]\.?){1,3}([/,] ?[A-Z]{1,3})*")
_NO_VALUE = re.compile(r"\W*|n/?a|null|none", re.IGNORECASE)


@dataclass(frozen=True)
class NameTable:
    """Where a file's names are. A plain list has no delimiter."""

    delimiter: str | None = None
    header: TableRow | None = None
    columns: tuple[int, ...] = (0,)
    is_header_a_guess: bool = False

    @property
    def header_line(self) -> int:
        return self.header.number if self.header else 0

    def name_in(self, line: str, number: int) -> str:
        """The name on a line, or nothing if it is a title, a note or the header over again."""
        if number <= self.header_line:
            return ""
        if self.delimiter is None:
            return _name_in_list(line, number)
        row = TableRow(number, self.cells_of(line, self.delimiter))
        if self.header and row.cells == self.header.cells:
            return ""
        name = " ".join(map(row.cell, self.columns))
        if not row.is_wide and _is_note(name):
            return ""
        return name.partition("\\")[0]  # Some sites add their id, as in `Al Stone\stoneal01`.

    def cells_of(self, line: str, delimiter: str) -> list[str]:
        """Under a header, a comma with a space after it is a delimiter too, if the row fits."""
        if self.header and delimiter == ",":
            every_cell = cells(line, delimiter)
            if len(every_cell) <= len(self.header.cells):
                return every_cell
        return _split(line, delimiter)


def find_name_table(lines: list[str]) -> NameTable:
    """Judge a file by its first lines. If its names could be in several columns, raise."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if re.search(r"\w", line))
    sample = list(islice(numbered, _SAMPLE_LINES))
    rows_by_delimiter = {
        delimiter: [TableRow(number, _split(line, delimiter)) for number, line in sample]
        for delimiter in (*DELIMITERS, *_LOOSE_DELIMITERS)
    }
    for delimiter, rows in rows_by_delimiter.items():
        if header := _labelled_header(rows):
            return _table_under(header, delimiter, dict(sample))
    for delimiter, rows in rows_by_delimiter.items():
        wide = [row for row in rows if row.is_wide]
        is_table = most(row.is_wide for row in rows)
        if is_table and (delimiter in DELIMITERS or _is_plainly_a_table(wide, delimiter)):
            columns = (_only_name_column(wide),)
            return NameTable(delimiter, _unlabelled_header(wide), columns, is_header_a_guess=True)
    return NameTable(header=_header_of_list(sample))


def _header_of_list(sample: list[tuple[int, str]]) -> TableRow | None:
    """A list's first heading, if it is near the top and says `name`. Above it are titles."""
    for number, line in sample[:_MOST_TITLES]:
        text = line.strip('",;\t ')
        if is_label(text):
            is_header = re.search("name|^players?$", text, re.IGNORECASE)
            return TableRow(number, [text]) if is_header else None
    return None


def is_label(text: str) -> bool:
    """Whether the text is a heading, and so no name.

    >>> is_label("Goalies:"), is_label("player_name"), is_label("Al Stone")
    (True, True, False)
    """
    label = _as_labels(TableRow(0, [text]))
    return bool(label.columns_matching(f"{_HEADER_CELL}|{_SECTION}"))


def is_code(cell: str) -> bool:
    """Whether the cell is the code of a team or a position.

    >>> is_code("NJD"), is_code("L.A"), is_code("C/LW"), is_code("Aho")
    (True, True, True, False)
    """
    return _CODE.fullmatch(cell) is not None


def is_team_code(cell: str) -> bool:
    """Whether the cell has three capitals. Two may be a player's initials."""
    return re.fullmatch("[A-Z]{3}", cell) is not None


def _is_figure(cell: str) -> bool:
    """Whether the cell is a number, a date or the like: it has digits, and at most one word.

    >>> _is_figure("Oct 5, 2024"), _is_figure("#30 Connor McDavid")
    (True, False)
    """
    words = re.findall(r"[^\W\d_]{2,}", re.sub(r"\b(ft|in|lbs?|[ap]m)\b", "", cell))
    return bool(re.search(r"\d", cell)) and len(words) <= 1


def _can_be_name(cell: str) -> bool:
    return not (_NO_VALUE.fullmatch(cell) or _is_figure(cell) or is_code(cell))


def _is_note(cell: str) -> bool:
    """Whether a row's only cell is a title or a note.

    >>> _is_note("My pool"), _is_note("Table 1"), _is_note("James van Riemsdyk")
    (True, True, False)
    """
    words = cell.split()
    is_sentence = bool(words) and words[0][0].isupper() and words[-1].islower()
    return is_sentence or _is_figure(cell) or ":" in cell


def _split(line: str, delimiter: str) -> list[str]:
    """A line's cells. With commas, one that has a space after it stays inside its cell.

    >>> _split("Crosby, Sidney,PIT", ","), _split("Sidney Crosby    PIT", "  ")
    (['Crosby, Sidney', 'PIT'], ['Sidney Crosby', 'PIT'])
    """
    if delimiter == ",":
        protected = re.sub(r', (?=\s*[^\s,"])', "\0", line)
        return [cell.replace("\0", ", ") for cell in cells(protected, ",")]
    if delimiter == ", ":
        return cells(line, ",")
    if delimiter == "  ":
        return re.split(r" {2,}", line.strip())
    return cells(line, delimiter)


def _labelled_header(rows: list[TableRow]) -> TableRow | None:
    """The first row of several cells that labels a name, if a row below is split too."""
    for index, row in enumerate(rows):
        if row.is_wide and _as_labels(row).columns_matching(_HEADER_CELL):
            below = rows[index + 1 :]
            return row if not below or any(len(other.cells) > 1 for other in below) else None
    return None


def _as_labels(header: TableRow) -> TableRow:
    """The header with spaces between its words.

    >>> _as_labels(TableRow(1, ["skaterFullName", "last_name", "Player:"])).cells
    ['skater Full Name', 'last name', 'Player']
    """
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", cell) for cell in header.cells)
    return TableRow(header.number, [cell.strip(" :") for cell in spaced])


def _table_under(header: TableRow, delimiter: str, sample: dict[int, str]) -> NameTable:
    """The table whose header has labels. A label above figures, such as ids, does not count."""
    table = NameTable(delimiter, header)
    below = {number: line for number, line in sample.items() if number > header.number}
    rows = [TableRow(number, table.cells_of(line, delimiter)) for number, line in below.items()]
    labels = _as_labels(header)

    def columns_called(label: str) -> list[int]:
        return [
            column
            for column in labels.columns_matching(label)
            if not most(_is_figure(row.cell(column)) for row in rows)
        ]

    for parts in _LABELS:
        found = [columns_called(label) for label in parts]
        if all(len(columns) == 1 for columns in found):
            chosen = tuple(column for (column,) in found)
            # Beside `Surname`, a `Name` that is already whole is not joined to it.
            whole = [column for column in chosen if _repeats_the_others(rows, column, chosen)]
            return NameTable(delimiter, header, tuple(whole) or chosen)
        if all(found):  # Several columns have the label, so a weaker one cannot settle it.
            break
    return NameTable(delimiter, header, (_only_name_column(rows or [header]),))


def _repeats_the_others(rows: list[TableRow], column: int, columns: tuple[int, ...]) -> bool:
    def repeats(row: TableRow) -> bool:
        others = [row.cell(other) for other in columns if other != column]
        return all(cell in row.cell(column) and cell != row.cell(column) for cell in others)

    return most(map(repeats, rows))


def _name_columns(rows: list[TableRow]) -> list[int]:
    """The columns in which most cells can be names. An unknown header has no say."""
    data = rows[1:] if _unlabelled_header(rows) else rows
    columns = range(max(len(row.cells) for row in data))
    return [it for it in columns if share(_can_be_name(row.cell(it)) for row in data) >= HALF]


def _only_name_column(rows: list[TableRow]) -> int:
    columns = _name_columns(rows)
    if len(columns) != 1:
        cause = "several columns could hold names" if columns else "no column holds names"
        cure = "Head one of them `name`, or put one name on each line."
        raise ValueError(f"line {rows[0].number}: {cause}. {cure}")
    return columns[0]


def _is_plainly_a_table(rows: list[TableRow], delimiter: str) -> bool:
    """Whether a loose delimiter has team codes or figures after it.

    That is so of `Sidney Crosby, PIT`, but not of `Crosby, Sidney` or `Eriksson Ek, J.`.
    """
    has_teams = share(any(map(is_team_code, row.cells[1:])) for row in rows) >= HALF
    is_in_capitals = all(cell == cell.upper() for row in rows for cell in row.cells)
    if has_teams and not is_in_capitals:
        return True
    has_first_names = share(row.cell(1)[:1].isalpha() for row in rows) >= HALF
    if delimiter == ", " and has_first_names:
        return False
    return share(any(cell.isdigit() for cell in row.cells[1:]) for row in rows) >= HALF


def _unlabelled_header(rows: list[TableRow]) -> TableRow | None:
    """The first row, if it is a header in another language: it has words above figures or codes.

    >>> _unlabelled_header([TableRow(1, ["Hráč", "G"]), TableRow(2, ["Al Stone", "3"])]).number
    1
    >>> _unlabelled_header([TableRow(1, ["Bo Quick", "DNP"]), TableRow(2, ["Al Stone", "3"])])
    """
    first, *below = rows
    has_word_above_data = False
    for column, cell in enumerate(first.cells):
        filled = [row.cell(column) for row in below if not _NO_VALUE.fullmatch(row.cell(column))]
        if most(map(_is_figure, filled)):
            has_word_above_data |= not _is_figure(cell) and not _NO_VALUE.fullmatch(cell)
        elif most(map(is_code, filled)):
            has_word_above_data |= _can_be_name(cell)
        elif _is_full_name(cell):
            return None
    return first if has_word_above_data else None


def _is_full_name(cell: str) -> bool:
    """True of `Bo Quick`, but not of the label `Nom du joueur`."""
    words = cell.split()
    return len(words) > 1 and words[0][0].isupper() and words[-1][0].isupper()


def _name_in_list(line: str, number: int) -> str:
    """The line, or if it is a stray row of a table, its one cell that can be a name."""
    for delimiter in DELIMITERS:
        if delimiter not in line:
            continue
        row = TableRow(number, _split(line, delimiter))
        if row.is_wide:
            return row.cell(_only_name_column([row])) if any(map(_can_be_name, row.cells)) else ""
    return line
