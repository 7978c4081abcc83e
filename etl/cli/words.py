"""The commands about scores, racks and scoring systems."""

import logging
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from etl.cli import options
from etl.cli.output import Output, formats, say
from etl.errors import NoDataError, SettingError
from etl.scoring.tile_sets import SYSTEMS, TILE_SETS
from etl.scoring.tiles import Tiles

log = logging.getLogger(__name__)


@options.command("score Alexander Ovechkin")
@click.argument("text", nargs=-1, required=True)
@options.scoring
@formats
@options.database
def score(text: tuple[str, ...], scoring: str, output: Output, database_url: str | None) -> None:
    """Score any text.

    The built-in systems and tile sets need no database.
    """
    name, tiles = _system(scoring, database_url)
    rows: list[dict[str, Any]] = [
        {"scoring": name, "text": part, "score": tiles.score(part)} for part in text
    ]

    def for_terminal() -> Iterator[Any]:
        from etl.show.terminal import spelled, table

        shown = [row | {"tiles": spelled(row["text"], tiles)} for row in rows]
        total = {"text": "Total", "tiles": "", "score": sum(row["score"] for row in rows)}
        headings = {"text": "Text", "tiles": f"Tiles ({name})", "score": "Score"}
        yield table(headings, [*shown, total] if len(rows) > 1 else shown)

    output.rows(["scoring", "text", "score"], rows, for_terminal)


@options.command("rack 'JTQHDE?' --top 10")
@click.argument("tiles")
@options.top
@formats
@options.database
@options.word_settings
def rack(
    tiles: str,
    top: int | None,
    output: Output,
    database_url: str | None,
    words_source: str | None,
    word_tiles: str | None,
) -> None:
    """List the words playable from a rack, best first.

    ? is a blank, worth 0. The list is the stored one, unless --words-source is a local file.
    """
    from etl.scoring.lexicon import spell_rack
    from etl.scrabble import open_lexicon

    try:
        spell_rack(tiles, Tiles({}, folds=False))  # Refuse before the list is read.
        plays = open_lexicon(database_url, words_source, word_tiles).plays(tiles)
    except ValueError as error:
        raise click.UsageError(f"Cannot play that: {error}.") from None
    if top and len(plays) > top:
        plays = [play for play in plays if play[1] >= plays[top - 1][1]]

    def for_terminal() -> Iterator[Any]:
        from etl.show.terminal import table

        groups = groupby(plays, lambda play: play[1])
        rows = [
            {"score": score, "words": " ".join(word for word, _ in group)}
            for score, group in groups
        ]
        if rows:
            yield table({"score": "Score", "words": f"Words ({len(plays):,})"}, rows)

    output.rows(
        ["word", "score"], [{"word": word, "score": score} for word, score in plays], for_terminal
    )
    if not plays:
        log.info("No word can be played from that rack.")


@options.command("scoring list", name="list")
@formats
@options.database
def list_systems(output: Output, database_url: str | None) -> None:
    """List the stored systems, and the tile sets that can be added."""
    try:
        stored = _stored_systems(database_url)
    except NoDataError as error:
        log.info("%s", error)
        stored = SYSTEMS
    sets = {name: Tiles(points) for name, points in TILE_SETS.items() if name not in stored}
    added = {name: tiles for name, tiles in sorted(stored.items()) if name not in SYSTEMS}
    rows = [
        {"scoring": name, "state": state, "letter_values": tiles.describe()}
        for state, systems in (("built in", SYSTEMS), ("added", added), ("available", sets))
        for name, tiles in systems.items()
    ]
    headings = {"scoring": "System", "state": "State", "letter_values": "Values"}

    def for_terminal() -> Iterator[Any]:
        from etl.show.terminal import table

        yield table(headings, rows)

    output.rows(list(headings), rows, for_terminal)


@options.command("scoring add house-rules values.csv")
@click.argument("name")
@click.argument("file", type=click.Path(), required=False)
@options.database
def add(name: str, file: str | None, database_url: str | None) -> None:
    """Add or change a system, and score every name.

    NAME alone adds a built-in tile set, such as swedish. FILE holds letter values.
    """
    from etl.db.location import locate
    from etl.jobs.systems import add_system

    say(add_system(locate(database_url), name, file))


@options.command("scoring remove house-rules")
@click.argument("name")
@options.database
def remove(name: str, database_url: str | None) -> None:
    """Remove a system that was added."""
    from etl.db.location import locate
    from etl.jobs.systems import remove_system

    say(remove_system(locate(database_url), name))


@click.group(
    "scoring",
    commands=[list_systems, add, remove],
    epilog="\b\nExample:\n  nhl-scrabble-etl scoring add swedish",
)
def systems() -> None:
    """Manage scoring systems."""


def _system(name: str, database_url: str | None) -> tuple[str, Tiles]:
    """A stored system comes before a tile set of the same name."""
    if name.lower() in SYSTEMS:
        return name.lower(), SYSTEMS[name.lower()]
    from etl.read.scope import one_of

    known = {name: Tiles(points) for name, points in TILE_SETS.items()} | SYSTEMS
    try:
        known |= _stored_systems(database_url)
    except NoDataError as error:
        if name.lower() not in known:
            raise SettingError(
                f"Unknown scoring system {name!r}. Choose from {', '.join(known)}. {error}"
            ) from None
    name = one_of(known, name, "scoring system")
    return name, known[name]


def _stored_systems(database_url: str | None) -> dict[str, Tiles]:
    from etl.db.location import locate
    from etl.db.reader import read_database
    from etl.read.words import scoring_systems

    with read_database(locate(database_url)) as reader:
        return scoring_systems(reader)


COMMANDS = [score, rack, systems]
