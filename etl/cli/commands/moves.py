import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import click

from etl.cli import options, times
from etl.cli.output import Output, formats
from etl.core.records import system_clock
from etl.core.seasons import label
from etl.db.location import Location
from etl.read import moves as queries
from etl.read.database import open_reader
from etl.read.scope import Scope, choose_scope
from etl.read.teams import find_teams, team_names
from etl.show import moves as layouts
from etl.show.notes import footnotes, since_note, warnings

log = logging.getLogger(__name__)


@options.command("moves --since 7d --teams VAN,MIN")
@click.option(
    "--since",
    type=times.time_or_age,
    metavar="DATE",
    help="A date (UTC) or an age such as 7d. Looks in every season, unless --season is given.",
)
@options.comma_list("--teams", "Only moves to or from these teams.")
@options.season()
@options.scoring
@formats
@options.database
def moves(
    since: datetime | timedelta | None,
    teams: list[str],
    season: int | None,
    scoring: str,
    output: Output,
    location: Location,
) -> None:
    """Show who joined, left, moved or was renamed.

    A move is worth what it did to the team's total: to the new team's, if he moved. With --teams,
    the table shows each team's own side, and its net.
    """
    any_season = since is not None and season is None
    start = None if since is None else times.counted_from(system_clock(), since)
    with open_reader(location) as reader:
        scope = choose_scope(reader, season, scoring)
        names = team_names(scope.reader.connection)
        codes = find_teams(names, teams, None if any_season else scope.season)
        found = queries.moves(scope, start, codes, any_season)

        def for_terminal() -> Iterable[Any]:
            if codes:
                sides = queries.team_moves(scope, codes, start, any_season)
                yield from layouts.moves_of_teams(scope, sides, any_season)
            else:
                yield from layouts.moves(scope, found.rows, any_season)
            yield from footnotes(since_note(start))

        notes = [] if any_season else warnings(scope)
        output.rows(found.columns, found.rows, for_terminal, notes)
    if not found.rows:
        why = "match those filters" if start or teams else _why_none(scope)
        log.info("No moves %s.", why)


def _why_none(scope: Scope) -> str:
    if scope.is_current and scope.roster_basis == "listed":
        return "yet: they are seen between one run and the next"
    return f"were seen in {label(scope.season)}: that takes runs while a season is being played"
