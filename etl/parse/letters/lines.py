"""Reads letter values from lines of text, by the rules that docs/scoring.md states."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from etl.parse.letters.runs import spell_out_runs
from etl.parse.letters.tables import delimiter_of, table_of, values_in_table
from etl.parse.letters.tiles import is_double_tile, is_no_letter
from etl.parse.letters.tokens import (
    Kind,
    Line,
    Value,
    number_in,
    tokens_in,
    with_groups_split,
    with_prose_as_words,
)
from etl.parse.tables import HALF, cells, most, share

_COMMENT = re.compile(
    r"""  ^ [\s"]*+ ( \# (?! [,;\t] ) | // ) .*  # A whole line, but not a header's cell `#`.
        | \s ( \# | // ) \s .*                   # The end of a line.
        | ^ sep=. $                              # Excel's note of the delimiter.
    """,
    re.VERBOSE,
)
_RANGE = re.compile(r"(?<![\w-])[^\W\d_](-|–|\.\.| to )[^\W\d_](?![\w-])")
_WORDS_IN_CAPITALS = {"AND", "ARE", "EACH", "IS", "LETTER", "LETTERS", "OR", "TILE", "TILES"}
_IF_A_NOTE = "If it is a note, begin it with #."


def values_in_lines(text: str) -> Iterator[Value]:
    """Read the text as a table if it is one, and else as letters and points that take turns."""
    texts = [_COMMENT.sub("", line) for line in unicodedata.normalize("NFC", text).split("\n")]
    texts = spell_out_runs(texts)
    delimiter = delimiter_of(texts)
    lines = _tokenized(texts, delimiter)
    in_capitals = share(line.letters[0].isupper() for line in lines if line.gives_points) >= HALF
    if in_capitals:
        lines = [with_prose_as_words(line) for line in lines]
    plainly_valued = _valued_letters(line for line in lines if not line.begins_with(Kind.WORD))
    titles = list(takewhile(lambda line: _is_title(line, plainly_valued, in_capitals), lines))
    valued = _valued_letters(lines)
    body = [line for line in lines[len(titles) :] if not _is_note(line, valued, in_capitals)]

    giving_points = [line for line in body if line.gives_points]
    if not giving_points:
        return
    table = table_of(titles, body, delimiter)
    has_several_numbers = most(not _pairs(line) for line in giving_points)
    if has_several_numbers or table.has_full_header or table.has_only_counts:
        yield from values_in_table(table)
    else:
        for line in body:
            yield from _values_in_line(line)


def _tokenized(texts: list[str], delimiter: str | None) -> list[Line]:
    lines = []
    for number, text in enumerate(texts, 1):
        # In CSV, `A,1,9` has two numbers. Anywhere else, 1,9 is one.
        parts = cells(text, delimiter) if delimiter else [text]
        lines.append(Line(number, text, tokens_in("\t".join(parts))))
    return [with_groups_split(line) for line in lines if line.tokens]


def _valued_letters(lines: Iterable[Line]) -> set[str]:
    return {letter.upper() for line in lines if line.gives_points for letter in line.letters}


def _is_title(line: Line, valued: set[str], in_capitals: bool) -> bool:
    """Whether a line at the top is a title or a header, such as `2024` or `Values from A to Z`.

    One that has letters and a number is a title only if those letters are `valued` elsewhere.
    """
    if not line.letters:
        return not line.texts(Kind.BLANK) and not _is_run_of_letters(line, in_capitals)
    loses_no_value = not line.numbers or all(letter.upper() in valued for letter in line.letters)
    return line.begins_with(Kind.WORD) and loses_no_value


def _is_note(line: Line, valued: set[str], in_capitals: bool) -> bool:
    """Whether a line below the titles is prose, such as `Vowels` or `Q and Z are rare`."""
    if not line.words:
        return False
    if not line.letters:
        return not _is_run_of_letters(line, in_capitals)
    return not line.numbers and all(letter.upper() in valued for letter in line.letters)


def _is_run_of_letters(line: Line, in_capitals: bool) -> bool:
    """Whether a line gives points to letters written together, as `CH 5` and `AEIOU 1` do.

    Such a word has two letters, or is in the case of the file's letters. `Table 1` is neither.
    """
    spellings = {word.upper() for word in line.words}
    if len(spellings) != 1 or not line.numbers or line.texts(Kind.BLANK):
        return False
    word = line.words[0]
    is_cased_like_letters = word.isupper() or (word.islower() and not in_capitals)
    return not is_no_letter(word) and (is_double_tile(word) or is_cased_like_letters)


def _values_in_line(line: Line) -> Iterator[Value]:
    if not line.letters:
        yield from _value_without_letter(line)
        return
    if found := _RANGE.search(line.text):
        raise ValueError(f"line {line.number}: {found[0]!r} could be a range. List its letters.")
    pairs = _pairs(line)
    if len(line.letters) == 1 and not line.numbers:
        yield Value(line.number, line.letters[0], " ".join(line.words))  # It will be refused.
        return
    if not pairs:
        cause = f"{line.text[:30]!r} does not give each letter one number"
        raise ValueError(f"line {line.number}: {cause}. Write it as `A, E 1`. {_IF_A_NOTE}")
    for letter, points in pairs:
        yield Value(line.number, letter, points)
    for word in line.words:  # It may be a tile such as CH, which is left out with a warning.
        if word.isupper() and word not in _WORDS_IN_CAPITALS:
            yield Value(line.number, word, pairs[0][1])


def _value_without_letter(line: Line) -> Iterator[Value]:
    """The value of `CH 5` or `,5`, which is checked later. The blank's line has none."""
    is_blank = line.texts(Kind.BLANK) or any(number_in(number) == 0 for number in line.numbers)
    if line.numbers and not is_blank:
        yield Value(line.number, "".join(line.words[:1]), line.numbers[0])


def _pairs(line: Line) -> list[tuple[str, str]]:
    """Each letter with its points, if letters and single numbers take turns on the line.

    >>> _pairs(Line(1, "", tokens_in("A, E = 1, blank = 0, B = 3")))
    [('A', '1'), ('E', '1'), ('B', '3')]
    >>> _pairs(Line(1, "", tokens_in("3 B"))), _pairs(Line(1, "", tokens_in("A 9 1")))
    ([('B', '3')], [])
    """
    tokens = [token for token in line.tokens if token.kind is not Kind.WORD]
    if tokens[0].kind is Kind.NUMBER:  # The points come first.
        tokens.reverse()
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.kind is Kind.NUMBER)]
    if all(token.kind is Kind.BLANK for token in runs[-1]):  # It is only mentioned.
        runs.pop()
    tiles, numbers = runs[::2], runs[1::2]
    if len(tiles) != len(numbers) or any(len(run) > 1 for run in numbers):
        return []
    return [
        (tile.text, points.text)
        for run, (points,) in zip(tiles, numbers, strict=True)
        for tile in run
        if tile.kind is Kind.LETTER
    ]
