"""From a word list's bytes to its legal words, with an account of what was decided and skipped."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, groupby, islice, pairwise

from etl.core.errors import SourceError
from etl.core.records import ReadingOptions
from etl.formats.packing import unpack
from etl.formats.text import EncodingError, decode, refuse_markup
from etl.formats.words.code_lists import entries_in_code, is_code
from etl.formats.words.json_lists import entries_in_json, is_json
from etl.formats.words.layouts import MARKS
from etl.formats.words.limits import (
    ENTRY_LIMIT,
    WORD_LIST_LIMIT,
    AmbiguousError,
    limit_lengths,
    limit_size,
)
from etl.formats.words.text_lists import entries_in_text
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import WORD_LENGTHS, Tiles

_BATCH = 20_000
_SHORTEST, _LONGEST = min(WORD_LENGTHS), max(WORD_LENGTHS)


@dataclass
class Reading:
    words: list[str] = field(default_factory=list)  # Sorted, and spelled with the tiles.
    layout: str = ""
    encoding: str = ""
    skipped: Counter[str] = field(default_factory=Counter)  # By reason, as are the examples.
    examples: dict[str, str] = field(default_factory=dict)

    def skip(self, reason: str, entries: Sequence[str]) -> None:
        if entries:
            self.skipped[reason] += len(entries)
            self.examples.setdefault(reason, entries[0][:30])

    def account(self) -> str:
        reasons = ", ".join(
            f"{count:,} {reason} (such as {self.examples[reason]!r})"
            for reason, count in self.skipped.most_common()
        )
        encoding = "" if self.encoding.startswith("utf") else f", in {self.encoding}"
        return f"read as {self.layout}{encoding}; skipped {reasons or 'nothing'}"

    def some_words(self, count: int = 12) -> list[str]:
        """From the first to the last."""
        places = {round(n * (len(self.words) - 1) / (count - 1)) for n in range(count)}
        return [self.words[place] for place in sorted(places)]


def read_word_list(data: bytes, name: str, tiles: Tiles, options: ReadingOptions) -> Reading:
    reading = Reading()
    try:
        entries = _entries(unpack(data, name, WORD_LIST_LIMIT), name, tiles, options, reading)
        limit_size(entries=len(entries))
        limit_lengths(entries)
        _keep_the_legal(entries, tiles, reading)
    except AmbiguousError as error:
        raise SourceError(f"Cannot read {name} as a word list: {error}.") from None
    except EncodingError as error:
        raise SourceError(f"{error} Name its encoding with --words-encoding.") from None
    except MemoryError:
        raise SourceError(f"{name} is too large for the memory that this job may use.") from None

    if len(reading.words) + reading.skipped["repeated"] <= reading.skipped["not all letters"] / 2:
        raise SourceError(
            f"{name} is not a word list for these tiles: it has {len(reading.words):,} legal words "
            f"({reading.account()}). Check --words-source and --word-tiles, or say where the "
            "words are with --words-column or --words-pattern."
        )
    return reading


def _entries(
    data: bytes, name: str, tiles: Tiles, options: ReadingOptions, reading: Reading
) -> list[str]:
    limit_size(pieces=max(data.count(b"\n"), data.count(b"\r")))
    text, reading.encoding = decode(data, name, tiles.points, options.encoding)
    if options.pattern:
        reading.layout = "the matches of --words-pattern"
        return _matches(text, re.compile(options.pattern), reading)
    refuse_markup(text, name, "Give --words-pattern, such as '<word>(.*?)</word>'.")
    if is_json(text):
        entries, reading.layout = entries_in_json(text, options.column)
    elif not options.column and is_code(text):
        entries, reading.layout = entries_in_code(text)
    else:
        entries, reading.layout, left_out = entries_in_text(text, name, options.column)
        for reason, texts in left_out.items():
            reading.skip(reason, texts)
    return entries


def _matches(text: str, pattern: re.Pattern[str], reading: Reading) -> list[str]:
    entries: list[str] = []
    group = 1 if pattern.groups else 0
    for line in filter(None, text.split("\n")):
        matches = filter(None, (match[group] for match in pattern.finditer(line)))
        found = list(map(str.strip, islice(matches, ENTRY_LIMIT + 1)))
        reading.skip("lines with no match", [] if found else [line])
        entries += found
        limit_size(entries=len(entries))
    return entries


def _keep_the_legal(entries: list[str], tiles: Tiles, reading: Reading) -> None:
    """Uses the entries up, a batch at a time, so that the list is never in memory twice."""
    odd = (entry.rstrip(MARKS) for entry in filterfalse(str.isalpha, entries))
    marked = sum(len(word) > 1 and word.isalpha() for word in odd)
    if marked >= min(20, max(2, len(entries) / 1000)):  # More than the odd `yahoo!` would explain.
        entries[:] = [entry.rstrip(MARKS) for entry in entries]
        reading.layout += ", with marks after some words"
    _drop_names(entries, tiles, reading)
    words: list[str] = []
    while batch := entries[:_BATCH]:
        del entries[:_BATCH]
        for entry, word in zip(batch, tiles.spell_words(batch), strict=True):
            if not word.isalpha():
                reading.skip("not all letters", [entry])
            elif _SHORTEST <= len(word) <= _LONGEST:
                words.append(word)
            else:
                reading.skip("too short" if len(word) < _SHORTEST else "too long", [entry])
    words.sort()
    repeated = [word for previous, word in pairwise(words) if word == previous]
    reading.skip("repeated", repeated)
    reading.words = [word for word, _ in groupby(words)] if repeated else words


def _drop_names(entries: list[str], tiles: Tiles, reading: Reading) -> None:
    """In a list that is mostly lower case, capitals mark names and abbreviations."""
    others = list(filterfalse(str.islower, entries))
    if tiles.points == TILE_SETS["german"]:  # Its nouns have capitals too.
        others = [entry for entry in others if not entry.istitle()]
    if others and len(others) * 2 < len(entries):
        # What has no case at all is skipped later, for what it is.
        names = [entry for entry in others if entry.lower() != entry.upper()]
        reading.skip("capitalised in a lower-case list", names)
        unwanted = set(names)
        entries[:] = [entry for entry in entries if entry not in unwanted]
