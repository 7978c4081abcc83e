"""Decides, once for a whole file, where in a line the word is."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, pairwise

WORD_LABELS = {"entry", "headword", "lemma", "mot", "term", "word", "wordlist", "words", "wort"}
DELIMITERS = "\t,;|"
MARKS = "%!#+$"  # What tournament lists and 12dicts put after a word.

_BEFORE_NOTES = (" - ", " – ", " — ", ":", "=", "/", " #", " (")
_NUMBER = re.compile(r"[-+#(]?\d[\d.,'e%+-]*[.):]?", re.I)
_QUOTED = re.compile(r"""["'“‘„«`](.*)["'”’“»`]""")
_HUNSPELL_FIELDS = re.compile(r"/|\t| [a-z]{2}:| #")
_WORD = re.compile(rf"[^\W\d_](?:[^\W\d_]|[-'’.\u0300-\u036f])*+[{MARKS}]*")
_SENTENCE = re.compile(r"\b(an?|the|of|to|or|in|for|with|that|see)\b|[(\[<{.,;:]")


class AmbiguousError(Exception):
    """Says why a file cannot be read with confidence, and what to change."""


@dataclass(frozen=True)
class Layout:
    description: str
    split: Callable[[str], list[str]] | None = None  # None: the line is the entry.
    separator: str | None = None  # Between the entries of a line that has several.

    def entries(self, lines: Iterable[str]) -> list[str]:
        entries = chain.from_iterable(map(self.split, lines)) if self.split else lines
        return [entry if entry.isalpha() else unquoted(entry) for entry in entries]

    def first_entry(self, line: str) -> str:
        return next(iter(self.entries([line])), "")


PLAIN = Layout("one word a line")
COUNTED = Layout("words with a number", lambda line: [" ".join(_without_numbers(line.split()))])
DEFINED = Layout("words with definitions", lambda line: [_without_numbers(line.split())[0]])
SPACED = Layout("several words a line", str.split, " ")
HUNSPELL = Layout(
    "a Hunspell dictionary, which holds only stems and no inflected forms",
    lambda line: [] if line[0] in "\t/" else [_HUNSPELL_FIELDS.split(line, 1)[0]],
)


def column_layout(delimiter: str, column: int) -> Layout:
    description = f"column {column + 1} of lines split at {delimiter.strip(' ') or delimiter!r}"
    return Layout(description, lambda line: cells(line, delimiter)[column : column + 1] or [""])


def given_column(sample: list[str], column: int) -> Layout:
    """The user has said which column, which leaves only what splits them to be found."""
    fitting = [
        delimiter
        for delimiter in (*DELIMITERS, " ")
        if _share(len(cells(line, delimiter)) > max(column, 1) for line in sample) > 0.5
    ]
    if not fitting and column:
        example = sample[0][:60] if sample else ""
        raise AmbiguousError(f"lines such as {example!r} have no --words-column {column + 1}")
    layouts = [column_layout(delimiter, column) for delimiter in fitting or DELIMITERS + " "]
    return max(layouts, key=lambda layout: _share(map(is_word, layout.entries(sample))) > 0.8)


def hunspell_layout(first: list[str], sample: list[str], name: str) -> tuple[int, Layout] | None:
    """Where the stems start, below their count, if that is what the file holds."""
    has_count = re.fullmatch(r"[0-9]+\s*(#.*)?", first[0]) is not None if first else False
    lines = [line for line in (*first, *sample) if line]
    has_fields = any(re.match(r"\S+[ \t](st|po|ph|al|is):\S", line) for line in lines)
    has_flags = _share(bool(re.fullmatch(r"[^\s/]+/\S+", line)) for line in sample) >= 0.2
    is_named = re.search(r"\.dic\b", name, re.I)
    if (has_count and (has_flags or is_named)) or (
        has_fields and (has_count or has_flags or is_named)
    ):
        return int(has_count), HUNSPELL
    return None


def decide_layout(sample: list[str]) -> Layout:
    """The layout of a file, from lines that are typical of it."""
    candidates = [PLAIN, COUNTED]
    delimiters: dict[Layout, str] = {}
    for delimiter in (*DELIMITERS, *_BEFORE_NOTES):
        share = _share(delimiter in line for line in sample)
        if share >= 0.2 or (share and delimiter == "\t"):
            candidates.append(layout := column_layout(delimiter, _first_text(sample, delimiter)))
            delimiters[layout] = delimiter
    best = max(candidates, key=lambda layout: _share(map(is_word, layout.entries(sample))))
    several = [line for line in best.entries(sample) if " " in line]
    if len(several) * 2 > len(sample) or _are_definitions(several, sample):
        best = _spaced_layout(sample)
    elif best in delimiters and delimiters[best] in DELIMITERS:
        best = _checked_columns(best, sample, delimiters[best])
    if best.split and not best.separator:
        _refuse_study_aids(best, sample)
    return best


def cells(line: str, delimiter: str) -> list[str]:
    row = line.split(None if delimiter == " " else delimiter)
    if '"' in line and delimiter in DELIMITERS and len(line) < csv.field_size_limit():
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in row]


def unquoted(entry: str) -> str:
    quoted = _QUOTED.fullmatch(entry := entry.strip())
    return quoted[1].strip() if quoted else entry


def is_ascending(words: list[str]) -> bool:
    """Nearly, since lists are sorted under many collations."""
    return _share(a.lower() <= b.lower() for a, b in pairwise(words)) >= 0.9


def _first_text(sample: list[str], delimiter: str) -> int:
    """The first column that is more than numbers and gaps.

    A tab is never part of a sentence, so with tabs the words may follow their definitions.
    """
    columns = list(zip(*(cells(line, delimiter) for line in sample), strict=False))
    texts = [n for n, cs in enumerate(columns) if _share(not c or _is_number(c) for c in cs) < 0.5]
    words = [n for n in texts if delimiter == "\t" and _share(map(is_word, columns[n])) > 0.5]
    return (words or texts or [0])[0]


def _checked_columns(layout: Layout, sample: list[str], delimiter: str) -> Layout:
    """Keep to the first column of words only if no other could be the words."""
    rows = [[unquoted(cell) for cell in cells(line, delimiter)] for line in sample]
    rows = [[cell for cell in row if cell and not _is_number(cell)] for row in rows]
    firsts, others = [row[0] for row in rows if row], [row[1] for row in rows if len(row) > 1]
    could_be_words = (
        _share(map(is_word, firsts)) > 0.5
        and _share(map(is_word, others)) >= 0.8
        and len(set(others)) * 2 > len(rows)  # Unlike parts of speech, which repeat.
        and _share(map(str.isupper, firsts)) - _share(map(str.isupper, others)) < 0.5
        and not set(others) <= {"n", "v", "adj", "adv", "noun", "verb", "adjective", "adverb"}
    )
    if not could_be_words:
        return layout
    is_wide = len(rows) == 1 or _share(len(row) > 4 for row in rows) > 0.5
    if is_ascending(list(chain.from_iterable(rows))) or is_wide:
        description = f"words separated by {delimiter!r}"
        return Layout(
            description, lambda line: list(filter(None, cells(line, delimiter))), delimiter
        )
    leads = delimiter == "\t" or (is_ascending(firsts) and not is_ascending(others))
    if leads and len(others) == len(rows) and len(set(firsts)) * 2 > len(rows):
        return layout
    raise AmbiguousError(
        f"more than one column could hold the words, as in {sample[0][:60]!r}. "
        "Say which with --words-column"
    )


def _refuse_study_aids(layout: Layout, sample: list[str]) -> None:
    """An alphagram is a word's letters in order, and so are the hooks that can go before it."""
    pairs = []
    for line in sample:
        entry = layout.first_entry(line)
        following = re.search(r"[^\W\d_]+", line.partition(entry)[2]) if entry.isalpha() else None
        if following:
            pairs.append((entry, following[0]))
    are_anagrams = _share(a != b and sorted(a) == sorted(b) for a, b in pairs) > 0.8
    in_order = _share(list(a) == sorted(a, key=_plain) for a, _ in pairs) >= 0.9
    # Words such as AB and AT are in order too, but what follows them is not in capitals.
    are_hooks = (
        in_order and len(pairs) > 3 and _share(b.isupper() >= a.isupper() for a, b in pairs) > 0.8
    )
    has_words_beside = len({b for _, b in pairs}) * 2 > len(pairs)
    if are_anagrams or (are_hooks and has_words_beside and not is_ascending([a for a, _ in pairs])):
        raise AmbiguousError(
            f"lines such as {sample[0][:60]!r} begin with alphagrams or hooks, not with the words. "
            "Say where those are with --words-column"
        )


def _plain(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0].upper()


def _are_definitions(several: list[str], sample: list[str]) -> bool:
    """Whether the lines with spaces, though in the minority, are more than stray phrases."""
    if len(several) < 2:
        return False
    is_common = len(several) * 5 >= len(sample)
    return _share(map(_has_definition if is_common else _stands_out, several)) > 0.5


def _stands_out(line: str) -> bool:
    """An upper-case word, and then text that is not."""
    word, *rest = _without_numbers(line.split())
    return unquoted(word).isupper() and any(part != part.upper() for part in rest)


def _has_definition(line: str) -> bool:
    _, *rest = _without_numbers(line.split())
    return _stands_out(line) or (len(rest) > 1 and bool(_SENTENCE.search(" ".join(rest).lower())))


def _spaced_layout(sample: list[str]) -> Layout:
    words = SPACED.entries(sample)
    if all(map(is_word, words)) and len(words) > 3 and is_ascending(words):
        return SPACED
    firsts = DEFINED.entries(sample)
    # Lines of prose also start with a word, but with the same few, and in no order.
    are_headwords = _share(map(is_word, firsts)) >= 0.8 and (
        all(map(str.isupper, firsts))
        or (len(firsts) > 4 and is_ascending(firsts))
        or (all(map(str.islower, firsts)) and len(set(firsts)) >= 0.95 * len(firsts))
    )
    several = [line for line in sample if " " in line]
    are_glosses = is_ascending(firsts) and _share(line.count(" ") > 1 for line in several) > 0.8
    if are_headwords and (are_glosses or _share(map(_has_definition, several)) >= 0.3):
        return DEFINED
    raise AmbiguousError(
        f"lines such as {several[0][:60]!r} could be prose, phrases or definitions. "
        "Put one word on each line, or say where they are with --words-column or --words-pattern"
    )


def _without_numbers(parts: list[str]) -> list[str]:
    """Without counts, line numbers and bullets."""
    return [part for part in parts if not _is_number(part) and part not in "-*•"] or [""]


def _is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_word(entry: str) -> bool:
    """Shaped like a word, though it may not be legal."""
    return _WORD.fullmatch(entry) is not None


def _share(truths: Iterable[bool]) -> float:
    counted = list(truths)
    return sum(counted) / len(counted) if counted else 0
