import click

from etl.cli import options
from etl.cli.output import Output, output_options
from etl.db.location import Location
from etl.read.careers import find_careers
from etl.read.database import open_reader
from etl.read.scope import choose_scope
from etl.show.notes import warnings
from etl.show.players import players as layout


@options.command("player stutzle")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@options.season("Only this season, such as 2025-26. Default: every season.")
@options.scoring
@output_options
@options.database
def player(
    name: tuple[str, ...],
    season: int | None,
    scoring: str,
    output: Output,
    location: Location,
) -> None:
    """Find players by part of a name, or by id.

    Case and accents do not matter, former names count, and the closest come first. The best word
    may need more of a letter than one bag has. An export has a row for each of a player's seasons
    and teams.
    """
    with open_reader(location) as reader:
        scope = choose_scope(reader, season, scoring)
        found, careers = find_careers(scope, " ".join(name), in_season_only=season is not None)
        output.rows(
            found.columns,
            found.rows,
            lambda: layout(scope, careers, not season),
            warnings(scope) if season else [],
        )
