"""Checks the settings about the word list, before anything is fetched."""

import codecs
import re

from etl.core.errors import SettingError
from etl.core.records import ReadingOptions
from etl.core.settings import Settings
from etl.extract.letter_values import read_letter_values
from etl.extract.words.source import remembered_as
from etl.rules.words import AUTO, WordsRequest


def words_request(settings: Settings, force: bool = False) -> WordsRequest:
    source = settings.words_source
    options = ReadingOptions(
        _encoding(settings.words_encoding),
        _column(settings.words_column),
        _pattern(settings.words_pattern),
    )
    if options.column not in (None, AUTO) and options.pattern not in (None, AUTO):
        raise SettingError("Give --words-column or --words-pattern, not both.")
    return WordsRequest(
        source=source,
        remembered_as=remembered_as(source) if source else None,
        tiles=read_letter_values(settings.word_tiles) if settings.word_tiles else None,
        options=options,
        force=force,
    )


def _encoding(name: str | None) -> str | None:
    if name is None or name.lower() == AUTO:
        return name and AUTO
    try:
        "a".encode(name)  # Unlike a lookup, this refuses the codecs that are not for text.
    except (LookupError, ValueError):
        raise SettingError(
            f"--words-encoding: {name!r} is not an encoding. Give a name such as utf-8, cp1250 "
            "or iso-8859-2."
        ) from None
    return codecs.lookup(name).name


def _column(column: str | None) -> str | None:
    if column is None:
        return None
    column = column.strip()
    is_number = re.fullmatch(r"[-+]?[0-9]+", column)
    if not column or (is_number and not re.fullmatch("[1-9][0-9]{0,5}", column)):
        raise SettingError("--words-column takes a number, counted from 1, or a header's name.")
    return column


def _pattern(pattern: str | None) -> str | None:
    try:
        re.compile(pattern or "")
    except (re.error, OverflowError, RecursionError) as error:
        raise SettingError(f"--words-pattern is not a regular expression: {error}.") from None
    return pattern
