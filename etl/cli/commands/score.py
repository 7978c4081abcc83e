from collections.abc import Iterator
from typing import Any

import click

from etl.cli import options
from etl.cli.output import Output, output_options
from etl.core.errors import NoDataError, SettingError
from etl.core.ranking import rank_among
from etl.core.records import Row
from etl.core.settings import DatabaseSettings, read_database_settings, user_path
from etl.extract.user_files import read_names
from etl.scoring.tile_sets import SYSTEMS, TILE_SETS
from etl.scoring.tiles import Tiles
from etl.show.spelling import spelled
from etl.show.terminal import table, unscored_letters


@options.command("score Alexander Ovechkin")
@click.argument("text", nargs=-1)
@click.option(
    "--file", type=click.Path(allow_dash=True), help="Rank the names in a file; - is stdin."
)
@click.option(
    "--names-column",
    "names_columns",
    metavar="N|NAME",
    multiple=True,
    help="A column of whole names in that file, counted from 1. It may be repeated.",
)
@options.scoring
@output_options
@options.database_settings
def score(
    text: tuple[str, ...],
    file: str | None,
    names_columns: tuple[str, ...],
    scoring: str,
    output: Output,
    **database: Any,
) -> None:
    """Score any text.

    The built-in systems and tile sets need no database.
    """
    if bool(text) == bool(file):
        raise click.UsageError("Give either TEXT or --file.")
    if names_columns and not file:
        raise click.UsageError("--names-column needs --file.")
    if file and output.would_replace(user_path(file)):
        raise click.UsageError("--output is the file of names, which would be lost. Give another.")
    name, tiles = _system(scoring, read_database_settings(database))
    texts = read_names(file, tiles.points, names_columns) if file else text
    rows: list[Row] = [
        {"scoring": name, "text": part, "score": tiles.score(part)} for part in texts
    ]
    if file:
        scores = sorted(row["score"] for row in rows)
        rows = [row | {"rank": rank_among(row["score"], scores)} for row in rows]
        rows.sort(key=lambda row: row["rank"])

    def for_terminal() -> Iterator[Any]:
        shown = [row | {"tiles": spelled(row["text"], tiles)} for row in rows]
        if len(rows) > 1:
            total = sum(row["score"] for row in rows)
            shown.append({"rank": None, "text": "Total", "tiles": "", "score": total})
        headings = {"rank": "#", "text": "Text", "tiles": f"Tiles ({name})", "score": "Score"}
        yield table(headings, shown)
        yield from unscored_letters(texts, name, tiles)

    columns = ["scoring", "text", "score"]
    if file:
        columns.append("rank")
    output.rows(columns, rows, for_terminal)


def _system(name: str, settings: DatabaseSettings) -> tuple[str, Tiles]:
    """The system's own name and its tiles. A stored one comes before a tile set of that name."""
    if name.lower() in SYSTEMS:
        return name.lower(), SYSTEMS[name.lower()]
    from etl.read.words import stored_systems  # The built-in systems do without SQLAlchemy.

    known = {name: Tiles(points) for name, points in TILE_SETS.items()} | SYSTEMS
    why_not_more = ""
    try:
        known |= stored_systems(settings)
    except NoDataError as error:
        why_not_more = f" {error}"
    for other in reversed(known):
        if other.casefold() == name.casefold():
            return other, known[other]
    choices = ", ".join(sorted(known))
    raise SettingError(f"Unknown scoring system {name!r}. Choose from {choices}.{why_not_more}")
