import logging
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from etl.cli import options
from etl.cli.output import Output, output_options
from etl.core.ranking import best
from etl.core.settings import (
    DatabaseSettings,
    WordsSettings,
    read_database_settings,
    read_words_settings,
)
from etl.extract.word_lists import is_file
from etl.read.words import stored_source
from etl.scoring.lexicon import Lexicon, spell_rack
from etl.scoring.rack import BLANK, within_reach
from etl.scoring.tiles import Tiles
from etl.scrabble import find_words
from etl.show.notes import best_plays_note, footnotes, word_list_note
from etl.show.terminal import line, table

log = logging.getLogger(__name__)


@options.command("rack 'JTQHDE?' --top 10")
@click.argument("tiles")
@options.top
@output_options
@options.database_settings
@options.word_settings
def rack(tiles: str, top: int | None, output: Output, **keywords: Any) -> None:
    """List the words playable from a rack, best first.

    ? is a blank, worth 0. The list is the stored one, unless --words-source is a local file.
    """
    _spelled(tiles, Tiles({}, folds=False))  # Refuse before the list is read.
    settings = read_words_settings(keywords)
    database = read_database_settings(keywords)
    words, points = find_words(settings, database)
    held = _spelled(tiles, Tiles(points))
    if settings.tiles:  # The stored words may be spelled with other tiles.
        words = Tiles(points).spell_words(words)
    plays = Lexicon(within_reach(words, held), points).plays(tiles)
    playable = len(plays)
    if top:
        plays = best(plays, top, lambda play: play[1])

    def for_terminal() -> Iterator[Any]:
        rows = [
            {"score": score, "words": " ".join(_with_blanks(word, held) for word, _ in group)}
            for score, group in groupby(plays, lambda play: play[1])
        ]
        if rows:
            yield table({"score": "Score", "words": f"Words ({len(plays):,})"}, rows)
        if rows and BLANK in held:
            yield line("In brackets: the letters that blanks stand for.", "dim")
        if rows:
            yield from footnotes(
                best_plays_note(len(plays), playable),
                word_list_note(_source_of_words(settings, database)),
            )

    rows = [{"word": word, "score": score} for word, score in plays]
    output.rows(["word", "score"], rows, for_terminal)
    if not plays:
        log.info("No word can be played from that rack.")


def _source_of_words(settings: WordsSettings, database: DatabaseSettings) -> str:
    """The list that `find_words` has used."""
    if settings.source and is_file(settings.source):
        return settings.source
    return stored_source(database)


def _spelled(typed: str, tiles: Tiles) -> str:
    try:
        return spell_rack(typed, tiles)
    except ValueError as error:
        raise click.UsageError(f"Cannot play that: {error}.") from None


def _with_blanks(word: str, held: str) -> str:
    """The word, and in brackets any letters that blanks stand for, as in ZAP(Z)."""
    blanks = "".join((Counter(word) - Counter(held)).elements())
    return f"{word}({blanks})" if blanks else word
