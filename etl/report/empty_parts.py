"""The rule that the page has no empty column or card, so that no template has to check for one.

It works on the templates' own HTML, in which every value is escaped and every tag is closed. No
table is inside another, no cell spans two columns, and a `<tbody>` has no attributes. A card is a
`div` whose first attribute is a class that begins with `card` or `table-box`.
"""

import re

_TABLE = re.compile(r"<table\b.*?</table>", re.DOTALL)
_ROW = re.compile(r"(<tr\b[^>]*>)(.*?)</tr>", re.DOTALL)
_CELL = re.compile(r"<t[dh]\b.*?</t[dh]>", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")

_DIV_TAG = re.compile(r"(<div\b[^>]*>|</div>)")
_CARD_TAG = re.compile(r'<div class="(card|table-box)\b')
_EMPTY_PAIR = re.compile(r'<div class="pair">\s*</div>')
_LIST_TAG = re.compile(r"<(table|ul|ol)\b")
_ENTRY_TAG = re.compile(r"<(td|li)\b")


def without_empty_parts(html: str) -> str:
    """The HTML without the columns that have no values, or the cards that have no entries."""
    with_full_columns = _TABLE.sub(lambda table: _without_empty_columns(table[0]), html)
    return _without_empty_cards(with_full_columns)


def _without_empty_columns(table: str) -> str:
    """The table without any column that has no text under its heading.

    >>> _without_empty_columns("<tbody><tr><th>Fox</th><td> </td><td>0</td></tr></tbody>")
    '<tbody><tr><th>Fox</th><td>0</td></tr></tbody>'
    """
    _head, _, body = table.partition("<tbody>")
    rows = [_CELL.findall(cells) for _start_tag, cells in _ROW.findall(body)]
    columns = zip(*rows, strict=True)
    empty = {index for index, cells in enumerate(columns) if not any(map(_has_text, cells))}
    if not empty:
        return table

    def without_empty_cells(row: re.Match[str]) -> str:
        start_tag, cells = row.groups()
        kept = [cell for index, cell in enumerate(_CELL.findall(cells)) if index not in empty]
        return f"{start_tag}{''.join(kept)}</tr>"

    return _ROW.sub(without_empty_cells, table)


def _has_text(html: str) -> bool:
    return bool(_TAG.sub("", html).strip())


def _without_empty_cards(html: str) -> str:
    """The HTML without its empty cards, or a pair that held only those.

    >>> _without_empty_cards('<div class="pair"><div class="card">Trades<ul></ul></div></div><p>')
    '<p>'
    """
    # The pieces of the page so far, and then those of each div that is still open.
    levels: list[list[str]] = [[]]
    for piece in _DIV_TAG.split(html):
        if piece.startswith("<div"):
            levels.append([])
        levels[-1].append(piece)
        if piece == "</div>":
            div = "".join(levels.pop())
            if not (_is_empty_card(div) or _EMPTY_PAIR.fullmatch(div)):
                levels[-1].append(div)
    (page,) = levels
    return "".join(page)


def _is_empty_card(div: str) -> bool:
    """Whether it is a card for a table or a list, and has no row or item."""
    return bool(_CARD_TAG.match(div) and _LIST_TAG.search(div) and not _ENTRY_TAG.search(div))
