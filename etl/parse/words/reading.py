"""From a word list's bytes to its legal words, with an account of what was decided and skipped."""

import re
from itertools import islice

from etl.core.errors import SourceError
from etl.core.records import ReadingOptions
from etl.parse.packing import unpack
from etl.parse.text import EncodingError, decode, refuse_markup
from etl.parse.words.account import Reading
from etl.parse.words.code_lists import entries_in_code, is_code
from etl.parse.words.json_lists import entries_in_json, is_json
from etl.parse.words.legal import keep_the_legal
from etl.parse.words.limits import (
    ENTRY_LIMIT,
    WORD_LIST_LIMIT,
    AmbiguousError,
    limit_lengths,
    limit_size,
)
from etl.parse.words.text_lists import entries_in_text
from etl.scoring.tiles import Tiles


def read_word_list(data: bytes, name: str, tiles: Tiles, options: ReadingOptions) -> Reading:
    reading = Reading()
    try:
        entries = _entries(unpack(data, name, WORD_LIST_LIMIT), name, tiles, options, reading)
        limit_size(entries=len(entries))
        limit_lengths(entries)
        keep_the_legal(entries, tiles, reading)
    except AmbiguousError as error:
        raise SourceError(f"Cannot read {name} as a word list: {error}.") from None
    except EncodingError as error:
        raise SourceError(f"{error} Name its encoding with --words-encoding.") from None
    except MemoryError:
        raise SourceError(f"{name} is too large for the memory that this job may use.") from None

    if not _is_word_list(reading):
        raise SourceError(
            f"{name} is not a word list for these tiles: it has {len(reading.words):,} legal words "
            f"({reading.account()}). Check --words-source and --word-tiles, or say where the "
            "words are with --words-column or --words-pattern."
        )
    return reading


def _is_word_list(reading: Reading) -> bool:
    """Whether there is more than one legal word for every two entries that are not all letters.

    >>> reading = Reading(words=["PUCK"])
    >>> _is_word_list(reading)
    True
    >>> reading.skip("not all letters", ["0x1f", "<p>"])
    >>> _is_word_list(reading)
    False
    """
    legal = len(reading.words) + reading.skipped["repeated"]
    return legal > reading.skipped["not all letters"] / 2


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
    """What --words-pattern finds: each match's first group, or else the whole match."""
    entries: list[str] = []
    group = 1 if pattern.groups else 0
    for line in filter(None, text.split("\n")):
        matches = filter(None, (match[group] for match in pattern.finditer(line)))
        found = list(map(str.strip, islice(matches, ENTRY_LIMIT + 1)))
        if not found:
            reading.skip("lines with no match", [line])
        entries += found
        limit_size(entries=len(entries))
    return entries
