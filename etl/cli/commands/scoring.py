import logging
from typing import Any

import click

from etl.cli import options
from etl.cli.output import Output, output_options, say
from etl.core.errors import NoDataError
from etl.core.settings import read_database_settings
from etl.db.location import Location
from etl.jobs.systems import add_system, remove_system
from etl.read.words import stored_systems
from etl.scoring.tile_sets import SYSTEMS, TILE_SETS
from etl.scoring.tiles import Tiles
from etl.show.terminal import table

log = logging.getLogger(__name__)


@options.command("scoring list", name="list")
@output_options
@options.database_settings
def list_systems(output: Output, **database: Any) -> None:
    """List the stored systems, and the tile sets that can be added."""
    try:
        stored = stored_systems(read_database_settings(database))
    except NoDataError as error:
        log.info("%s", error)
        stored = SYSTEMS
    available = {name: Tiles(points) for name, points in TILE_SETS.items() if name not in stored}
    added = {name: tiles for name, tiles in sorted(stored.items()) if name not in SYSTEMS}
    by_state = {"built in": SYSTEMS, "added": added, "available": available}
    rows = [
        {"scoring": name, "state": state, "letter_values": tiles.describe()}
        for state, systems in by_state.items()
        for name, tiles in systems.items()
    ]
    headings = {"scoring": "System", "state": "State", "letter_values": "Values"}
    output.rows(list(headings), rows, lambda: [table(headings, rows)])


@options.command("scoring add house-rules values.csv")
@click.argument("name")
@click.argument("file", type=click.Path(), required=False)
@options.database
def add(name: str, file: str | None, location: Location) -> None:
    """Add or change a system, and score every name.

    NAME alone adds a built-in tile set, such as swedish. FILE holds letter values.
    """
    say(*add_system(location, name, file))


@options.command("scoring remove house-rules")
@click.argument("name")
@options.database
def remove(name: str, location: Location) -> None:
    """Remove a system that was added."""
    say(remove_system(location, name))


@click.group(
    commands=[list_systems, add, remove],
    epilog="\b\nExample:\n  nhl-scrabble-etl scoring add swedish",
)
def scoring() -> None:
    """Manage scoring systems."""
