"""Decides, once for a whole file, where in a line the word is."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, pairwise

from etl.formats.tables import DELIMITERS, cells, is_figure, share, unquoted
from etl.formats.words.limits import AmbiguousError

WORD_LABEL = "entry|headword|lemma|mot|term|word|wordlist|words|wort"
MARKS = "%!#+$"  # What tournament lists and 12dicts put after a word.

_BEFORE_NOTES = (" - ", " – ", " — ", ":", "=", "/", " #", " (")
_NUMBER_OR_BULLET = re.compile(r"[-+#(]?\d[\d.,'e%+-]*[.):]?|[-*•]", re.I)
_WORD = re.compile(rf"[^\W\d_](?:[^\W\d_]|[-'’.\u0300-\u036f])*+[{MARKS}]*")
_SENTENCE = re.compile(r"\b(an?|the|of|to|or|in|for|with|that|see)\b|[(\[<{.,;:]", re.I)
_PARTS_OF_SPEECH = {"n", "v", "adj", "adv", "noun", "verb", "adjective", "adverb"}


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

    def share_of_words(self, lines: list[str]) -> float:
        return share(map(is_word, self.entries(lines)))


PLAIN = Layout("one word a line")
COUNTED = Layout("words with a number", lambda line: [" ".join(_without_numbers(line))])
DEFINED = Layout("words with definitions", lambda line: _without_numbers(line)[:1])
HUNSPELL = Layout(
    "a Hunspell dictionary, which holds only stems and no inflected forms",
    lambda line: [] if line[0] in "\t/" else re.split(r"/|\t| [a-z]{2}:| #", line)[:1],
)


def column_layout(delimiter: str, column: int) -> Layout:
    description = f"column {column + 1} of lines split at {delimiter.strip(' ') or delimiter!r}"
    return Layout(description, lambda line: cells(line, delimiter)[column : column + 1] or [""])


def decide_layout(sample: list[str]) -> Layout:
    """The layout of a file, from lines that are typical of it."""
    columns = {
        column_layout(delimiter, _first_text(sample, delimiter)): delimiter
        for delimiter in (*DELIMITERS, *_BEFORE_NOTES)
        if delimiter == "\t" or share(delimiter in line for line in sample) >= 0.2
    }
    best = max([PLAIN, COUNTED, *columns], key=lambda layout: layout.share_of_words(sample))
    spaced = [entry for entry in best.entries(sample) if " " in entry]
    is_defined = _has_definition if len(spaced) * 5 >= len(sample) else _stands_out
    if len(spaced) * 2 > len(sample) or (len(spaced) > 1 and share(map(is_defined, spaced)) > 0.5):
        layout = _spaced_layout(sample)
        doubt = "could be prose, phrases or definitions"
    else:
        delimiter = columns.get(best, " ")
        layout = _delimited_layout(sample, delimiter, best) if delimiter in DELIMITERS else best
        doubt = "have more than one column that could hold the words"
    if share(map(_has_alphagram_first, sample)) > 0.8:
        layout, doubt = None, "begin with alphagrams, not with the words"
    if layout is None:
        raise AmbiguousError(
            f"lines such as {sample[0][:60]!r} {doubt}. Say where the words are with "
            "--words-column, or take every one with --words-pattern '\\w+'"
        )
    return layout


def is_ascending(words: list[str]) -> bool:
    """Nearly, since lists are sorted under many collations."""
    return share(a.lower() <= b.lower() for a, b in pairwise(words)) >= 0.9


def is_word(entry: str) -> bool:
    """Shaped like a word, though it may not be legal."""
    return _WORD.fullmatch(entry) is not None


def _first_text(sample: list[str], delimiter: str) -> int:
    """The first column of words that follows only figures, or with tabs, definitions too."""
    columns = list(zip(*(cells(line, delimiter) for line in sample), strict=False))
    texts = [n for n, cs in enumerate(columns) if share(not c or is_figure(c) for c in cs) < 0.5]
    words = [n for n in texts if delimiter == "\t" and share(map(is_word, columns[n])) > 0.5]
    return (words or texts or [0])[0]


def _every_cell(delimiter: str) -> Layout:
    description = f"words separated by {delimiter!r}"
    return Layout(description, lambda line: list(filter(None, cells(line, delimiter))), delimiter)


def _delimited_layout(sample: list[str], delimiter: str, first_column: Layout) -> Layout | None:
    """Keep to the first column of words only if the next is plainly a note on it."""
    rows = [[c for c in cells(line, delimiter) if c and not is_figure(c)] for line in sample]
    firsts, seconds = [row[0] for row in rows if row], [row[1] for row in rows if len(row) > 1]
    are_notes = (
        share(map(is_word, firsts)) <= 0.5
        or share(map(is_word, seconds)) < 0.8
        or len(set(seconds)) * 2 <= len(seconds)
        or set(seconds) <= _PARTS_OF_SPEECH
        or share(map(str.isupper, firsts)) - share(map(str.isupper, seconds)) >= 0.5
    )
    if are_notes:
        return first_column
    if is_ascending(list(chain(*rows))) or len(rows) == 1 or share(row[4:] for row in rows) > 0.5:
        return _every_cell(delimiter)
    is_glossary = delimiter == "\t" and "".join(firsts).islower() and all(map(str.istitle, seconds))
    is_index = len(set(firsts)) > 4 and is_ascending(firsts)
    # In a grid that is sorted down its columns, the second column goes on from the first.
    is_index &= seconds[0] < firsts[-1] and (delimiter == "\t" or not is_ascending(seconds))
    return first_column if is_glossary or is_index else None


def _spaced_layout(sample: list[str]) -> Layout | None:
    words, firsts = _every_cell(" ").entries(sample), DEFINED.entries(sample)
    if all(map(is_word, words)) and len(words) > 3 and is_ascending(words):
        return _every_cell(" ")
    spaced = [line for line in sample if " " in line]
    is_index = len(set(firsts)) > 4 and is_ascending(firsts)
    # Lines of prose also start with a word, but with the same few, and in no order.
    are_distinct = all(map(str.islower, firsts)) and len(set(firsts)) >= 0.95 * len(firsts)
    are_headwords = is_index or are_distinct or all(map(str.isupper, firsts))
    are_glosses = is_index and share(line.count(" ") > 1 for line in spaced) > 0.8
    defined = sum(map(_has_definition, spaced))  # One line may hold `to` or `in` by chance.
    are_defined = are_glosses or defined >= max(0.3 * len(spaced), min(2, len(spaced)))
    if DEFINED.share_of_words(sample) >= 0.8 and are_headwords and are_defined:
        return DEFINED
    is_wide = share(line.count(" ") > 3 for line in sample) > 0.5
    is_plain = all(map(is_word, words)) and not _SENTENCE.search(" ".join(words))
    return _every_cell(" ") if is_wide and is_plain else None


def _has_alphagram_first(line: str) -> bool:
    """A study list puts a word's letters, in order, before the word."""
    first, second, *_ = [*re.findall(r"[^\W\d_]+", line), "", ""]
    return first != second and sorted(first) == sorted(second)


def _stands_out(line: str) -> bool:
    """An upper-case word, and then text that is not."""
    word, *rest = _without_numbers(line)
    return unquoted(word).isupper() and any(part != part.upper() for part in rest)


def _has_definition(line: str) -> bool:
    _, *rest = _without_numbers(line)
    return _stands_out(line) or (len(rest) > 1 and bool(_SENTENCE.search(" ".join(rest))))


def _without_numbers(line: str) -> list[str]:
    return [part for part in line.split() if not _NUMBER_OR_BULLET.fullmatch(part)] or [""]
