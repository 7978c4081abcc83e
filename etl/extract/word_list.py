"""From a word list's bytes to its legal words, with an account of what was decided and skipped."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from etl.errors import SourceError
from etl.extract.files import text_of
from etl.extract.word_json import entries_in_json, is_json
from etl.extract.word_layouts import AmbiguousError
from etl.extract.word_source import WORD_LIST_LIMIT
from etl.extract.word_text import entries_in_text
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import WORD_LENGTHS, Tiles

_BATCH = 20_000


@dataclass(frozen=True)
class WordList:
    words: list[str]  # Sorted, and spelled with the tiles.
    layout: str
    skipped: Counter[str]

    def account(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.skipped.most_common())
        return f"read as {self.layout}; skipped {reasons or 'nothing'}"


def read_word_list(data: bytes, name: str, tiles: Tiles) -> WordList:
    text = text_of(data, name, WORD_LIST_LIMIT)
    skipped = Counter[str]()
    try:
        if is_json(text):
            entries, layout = entries_in_json(text)
        else:
            is_table = re.search(r"\.[ct]sv\b", name, re.I) is not None
            entries, layout, skipped["above the words"] = entries_in_text(text, is_table)
    except AmbiguousError as error:
        raise SourceError(f"Cannot read {name} as a word list: {error}.") from None

    common = _without_names(entries, nouns_have_capitals=tiles.points == TILE_SETS["german"])
    skipped["capitalised in a lower-case list"] = len(entries) - len(common)
    entries = common
    words: list[str] = []
    while entries:  # A batch at a time, so that the list is never in memory twice.
        words += _legal(tiles.spell_words(entries[:_BATCH]), skipped)
        del entries[:_BATCH]
    words.sort()
    distinct = [word for word, _ in groupby(words)]
    skipped["repeated"] = len(words) - len(distinct)

    word_list = WordList(distinct, layout, +skipped)
    if len(words) <= skipped["not all letters"] / 2:
        raise SourceError(
            f"{name} is not a word list for these tiles: it has {len(distinct):,} legal words "
            f"({word_list.account()}). Check --words-source and --word-tiles."
        )
    return word_list


def _without_names(entries: list[str], nouns_have_capitals: bool) -> list[str]:
    """In a list that is mostly lower case, capitals mark names and abbreviations."""
    common = list(filter(str.islower, entries))
    if nouns_have_capitals:
        common = [entry for entry in entries if entry.islower() or entry.istitle()]
    if len(common) * 2 <= len(entries):
        return entries
    if len(common) < len(entries):  # What has no case at all is skipped later, for what it is.
        common += [entry for entry in entries if entry.lower() == entry.upper()]
    return common


def _legal(spelled: list[str], skipped: Counter[str]) -> list[str]:
    shortest, longest = min(WORD_LENGTHS), max(WORD_LENGTHS)
    letters = list(filter(str.isalpha, spelled))
    legal = [word for word in letters if shortest <= len(word) <= longest]
    too_short = list(map(len, letters)).count(1)
    skipped["not all letters"] += len(spelled) - len(letters)
    skipped["too short"] += too_short
    skipped["too long"] += len(letters) - len(legal) - too_short
    return legal
