import click

from etl.cli import options
from etl.cli.output import Output, formats
from etl.db.location import locate
from etl.read.players import find_players
from etl.read.scope import reading
from etl.show.players import players as layout


@options.command("player stutzle")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@options.season("Only this season, such as 2025-26. Default: every season.")
@options.scoring
@formats
@options.database
def player(
    name: tuple[str, ...],
    season: int | None,
    scoring: str,
    output: Output,
    database_url: str | None,
    schema: str | None,
) -> None:
    """Find players by part of a name, or by id.

    Case and accents do not matter, and former names count. An export has a row for each of a
    player's seasons and teams.
    """
    with reading(locate(database_url, schema), season, scoring) as scope:
        found, careers = find_players(scope, " ".join(name), in_season_only=season is not None)
        output.rows(found.columns, found.rows, lambda: layout(scope, careers, not season))
