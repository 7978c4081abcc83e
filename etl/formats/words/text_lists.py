"""Finds the entries of a word list that is text, below any comments, title, licence or header."""

import re
from itertools import groupby

from etl.formats.tables import DELIMITERS, cells, join_quoted_lines, share
from etl.formats.words import layouts
from etl.formats.words.headers import read_table
from etl.formats.words.layouts import DEFINED, HUNSPELL, MARKS, WORD_LABEL, Layout, is_ascending
from etl.formats.words.limits import LINE_LIMIT, AmbiguousError, limit_lengths, limit_size

_TOP = 1000  # Lines in which to look for the end of a licence.
_CLIP = 2000  # Characters of a line that are enough to judge it by.

_BLOCK_COMMENT = re.compile(r"\A\s*/\*.*?\*/", re.S)
_COMMENT = re.compile(r'[\s"]*+(#|//|;[;\s]*\s\w|%|--|!)|[\s,;|"]*+$|sep=.$')
_LICENCE = re.compile(r"copyright|©|licen[cs]e|permission|warrant|redistribut|public domain", re.I)
_TITLE = re.compile(r"\bwords?\b|wordlist|dictionary|lexicon|edition|version|http|©|\d{4}", re.I)
_TITLE_WORD = re.compile(rf"{WORD_LABEL}|csw|dictionary|licen[cs]e|nwl|sowpods|twl", re.I)
_WORD_LIKE = re.compile(r"[^\W\d_]{2}")
_RULER = re.compile(r"[-=*_~]{3,}")


def entries_in_text(
    text: str, name: str, column: str | None
) -> tuple[list[str], str, dict[str, list[str]]]:
    """The entries, a description of the layout, and by reason, the text that is left out."""
    lines, comments = _lines(text)
    start, layout = _find_words(lines, name, column)
    left_out = {"comments": comments, "above the words": list(filter(None, lines[:start]))}
    lines = list(filter(None, lines[start:]))
    if layout.separator:
        limit_size(pieces=text.count(layout.separator))
    elif layout.split:
        limit_lengths(lines, LINE_LIMIT, "a line")
    entries = layout.entries(lines)
    if layout.split and not layout.separator and layout != HUNSPELL:
        rests = (line.replace(entry, "", 1) for line, entry in zip(lines, entries, strict=True))
        notes = (rest.strip(' \t,;|:"')[:30] for rest in rests if _WORD_LIKE.search(rest))
        left_out["notes beside the words"] = list(notes)
    return entries, layout.description, left_out


def _find_words(lines: list[str], name: str, column: str | None) -> tuple[int, Layout]:
    """The index of the first line that holds an entry, and the layout from there on."""
    first = list(map(_clipped, lines[:_TOP]))
    if column and not column.isdecimal():
        delimiter, header, _ = read_table(first, re.escape(column), delimiters=DELIMITERS + " ")
        if not header or not (found := header.columns_matching(re.escape(column))):
            raise AmbiguousError(f"no header has --words-column {column!r}")
        return header.number, layouts.column_layout(delimiter, found[0])

    delimiter, header, _ = read_table(first, WORD_LABEL, label_is_data=True)
    sample = list(map(_clipped, _sample(lines[header.number :] if header else lines)))
    if column:
        wide = share(len(cells(line, delimiter)) >= max(2, int(column)) for line in sample) > 0.5
        layout = layouts.column_layout(delimiter if wide else " ", int(column) - 1)
        if sample and not any(layout.entries(sample)):
            raise AmbiguousError(f"lines like {sample[0][:60]!r} have no --words-column {column}")
    elif (start := _hunspell_start(first, sample, name)) is not None:
        return start, HUNSPELL
    elif header and (found := header.columns_matching(WORD_LABEL)):
        layout = layouts.column_layout(delimiter, found[0])
    else:
        layout = layouts.decide_layout(sample) if sample else layouts.PLAIN
    return header.number if header else _first_entry(first, layout, sample, name), layout


def _first_entry(lines: list[str], layout: Layout, sample: list[str], name: str) -> int:
    """Skip a title or a licence. A word goes only if it also breaks the list's case or order."""
    typical = layout.entries(sample[1:])
    is_upper = len(typical) > 1 and all(map(str.isupper, typical))

    def is_prose(line: str) -> bool:
        entry = layout.first_entry(line)
        is_out_of_case = is_upper and entry.istitle() and not entry.isupper()
        return is_out_of_case or (" " in line and not entry.rstrip(MARKS).isalpha())

    def is_preamble(block: list[str]) -> bool:
        if len(block) == 1:
            is_title = _LICENCE.search(block[0]) or (" " in block[0] and _TITLE.search(block[0]))
            return is_prose(block[0]) or bool(is_title and not block[0].islower())
        if layout == DEFINED and _LICENCE.search(" ".join(block)):
            return len(block) < 40 and not is_ascending(layout.entries(block))
        return is_prose(block[0]) and share(map(is_prose, block)) > 0.5

    blocks = _blocks(lines)
    while len(blocks) > 1 and is_preamble(blocks[0][1]):
        del blocks[0]
    is_table = re.search(r"\.[ct]sv\b", name, re.I) is not None
    for index, line in enumerate(lines):
        if not line or index < blocks[0][0] or is_prose(line):
            continue
        entry, below = layout.first_entry(line), list(filter(None, lines[index + 1 : index + 30]))
        following = layout.entries(below)
        breaks_order = is_ascending(following) and entry.lower() > following[0].lower()
        is_heading = len(below) > 4 and not lines[index + 1] and not entry.islower()
        is_title = is_heading or (_TITLE.search(line) and not all(map(_TITLE.search, below)))
        is_label = _TITLE_WORD.fullmatch(entry)
        if not (is_label and is_table) and not ((is_label or is_title) and breaks_order):
            return index
        is_table = False  # It has only one header.
    return len(lines) if len(lines) < _TOP else 0


def _blocks(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Each run of lines between gaps, with the index of its first line."""
    runs = (list(run) for filled, run in groupby(enumerate(lines), lambda n: bool(n[1])) if filled)
    return [(run[0][0], [line for _, line in run]) for run in runs]


def _hunspell_start(first: list[str], sample: list[str], name: str) -> int | None:
    """Where the stems start, below their count, if two signs say that the file holds stems."""
    has_count = bool(first and re.fullmatch(r"[0-9]+\s*(#.*)?", first[0]))
    has_fields = any(re.match(r"\S+[ \t](st|po|ph|al|is):\S", line) for line in first + sample)
    has_flags = share(re.fullmatch(r"[^\s/]+/\S+", line) for line in sample) >= 0.2
    is_named = re.search(r"\.dic\b", name, re.I) is not None
    return int(has_count) if has_count + has_fields + (has_flags or is_named) > 1 else None


def _lines(text: str) -> tuple[list[str], list[str]]:
    """Trimmed lines, with gaps for rulers, underlined headings and comments, and those comments."""
    text = join_quoted_lines(_BLOCK_COMMENT.sub("", text))
    text = text.replace("\xa0", " ").replace("\u200b", "")
    limit_size(pieces=sum(map(text.count, "\n\v\f\x1c\x1d\x1e\x85\u2028\u2029")))
    lines, comments = text.splitlines(), []
    limit_size(entries=len(lines) - lines.count("") - _TOP)
    for index in [n for n, line in enumerate(lines) if not line.isalpha() and line]:
        line = lines[index] = lines[index].strip(" ")
        is_ruler = _RULER.fullmatch(line.strip())
        has_heading = is_ruler and (index == 1 or (index > 1 and not lines[index - 2]))
        if is_ruler or _COMMENT.match(line):
            for gone in (index - 1, index) if has_heading else (index,):
                comments += [lines[gone]] if _WORD_LIKE.search(lines[gone]) else []
                lines[gone] = ""
    return lines, comments


def _sample(lines: list[str]) -> list[str]:
    """Typical lines. In a short file those are the last, as a licence may outweigh the words."""
    if len(lines) > 2 * _TOP:
        return list(filter(None, lines[_TOP :: len(lines) // _TOP | 1]))
    sample: list[str] = []
    for _, block in reversed(_blocks(lines)):
        sample = block + sample
        if len(block) > 1 or len(sample) > 5:
            break
    return sample[len(sample) // 2 :] if len(sample) > 7 else sample


def _clipped(line: str) -> str:
    """Cut a long line between two words."""
    return line if len(line) <= _CLIP else re.split(r"[\t,;| ]+\S{0,40}$", line[:_CLIP])[0]
