"""Fetches a file of letter values or of names, and hands its bytes to their reader."""

import io
import logging
import sys
from collections.abc import Iterable, Sequence

from etl.core.errors import NotFoundError, SettingError, SourceError
from etl.core.settings import user_path
from etl.extract.files import read_file
from etl.parse.letters.reading import LETTER_VALUES_LIMIT, parse_letter_values
from etl.parse.names import NAMES_LIMIT, parse_names
from etl.parse.packing import read_within
from etl.scoring.tile_sets import TILE_SETS

log = logging.getLogger(__name__)

_MOST_SKIPPED_SHOWN = 20
_LONGEST_LINE_SHOWN = 70


def read_letter_values(setting: str) -> tuple[str, dict[str, int]]:
    """The points of each tile in a built-in set or a file, after a name to remember them by."""
    if setting.lower() in TILE_SETS:
        return setting.lower(), TILE_SETS[setting.lower()]
    path = str(user_path(setting).absolute())
    try:
        values = parse_letter_values(read_file(path, LETTER_VALUES_LIMIT), path)
    except NotFoundError:
        raise SettingError(
            f"{setting!r} is neither a file nor a tile set. The sets are {', '.join(TILE_SETS)}."
        ) from None
    except SourceError as error:
        raise SettingError(str(error)) from None
    _log_encoding(path, values.encoding)
    if values.double_tiles:
        tiles = ", ".join(values.double_tiles)
        log.warning("%s: left out %s, because a tile here is one letter.", path, tiles)
    return path, values.points


def read_names(file: str, letters: Iterable[str], columns: Sequence[str] = ()) -> list[str]:
    """The names in a file, or on standard input for `-`. They will be scored with `letters`."""
    source = "Standard input" if file == "-" else file
    try:
        if file == "-":
            assert isinstance(sys.stdin.buffer, io.BufferedIOBase)
            data = read_within(sys.stdin.buffer, NAMES_LIMIT, source)
        else:
            data = read_file(user_path(file), NAMES_LIMIT)
        found = parse_names(data, source, letters, columns)
    except SourceError as error:
        raise SettingError(str(error)) from None
    _log_encoding(source, found.encoding)
    _log_skipped(found.skipped)
    return found.names


def _log_skipped(lines: list[str]) -> None:
    for line in lines[:_MOST_SKIPPED_SHOWN]:
        log.info("Skipped: %s", line[:_LONGEST_LINE_SHOWN])
    if len(lines) > _MOST_SKIPPED_SHOWN:
        log.info("Skipped %d more lines.", len(lines) - _MOST_SKIPPED_SHOWN)


def _log_encoding(source: str, encoding: str) -> None:
    if not encoding.startswith("utf"):
        log.info("%s was read as %s.", source, encoding)
