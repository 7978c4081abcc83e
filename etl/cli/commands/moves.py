import logging
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any

import click

from etl.cli import options, times
from etl.cli.output import Output, output_options
from etl.core.days import end_of_day
from etl.core.errors import SettingError
from etl.core.records import system_clock
from etl.core.seasons import label
from etl.db.location import Location
from etl.read import moves as queries
from etl.read.database import open_reader
from etl.read.moves import MOVE_KINDS, MoveFilter
from etl.read.scope import Scope, choose_scope, one_of
from etl.read.teams import find_teams, team_names
from etl.show import moves as layouts
from etl.show.notes import warnings

log = logging.getLogger(__name__)


@options.command("moves --since 7d --teams VAN,MIN")
@click.option(
    "--since",
    type=times.time_or_age,
    metavar="DATE",
    help="A date (UTC) or an age such as 7d. Looks in every season, unless --season is given.",
)
@click.option(
    "--until",
    type=times.day,
    metavar="DATE",
    help="The last day to count. An age in --since goes back from it.",
)
@options.comma_list("--kinds", "Only these, of joined,left,moved,renamed.")
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help="The N largest by worth, whatever its sign, with ties.",
)
@options.comma_list("--teams", "Only moves to or from these teams.")
@options.season()
@options.scoring
@output_options
@options.database
def moves(
    since: datetime | timedelta | None,
    until: date | None,
    kinds: list[str],
    top: int | None,
    teams: list[str],
    season: int | None,
    scoring: str,
    output: Output,
    location: Location,
) -> None:
    """Show who joined, left, moved or was renamed.

    A move is only a change in who is listed, so it need not be a signing, a release or a trade. It
    is worth what it did to the team's total: to the new team's, if he moved. With --teams, the
    table shows each team's own side, dated when it touched that team, and its net. An export goes
    by the date of the whole move.
    """
    end = end_of_day(until) if until else None
    start = None if since is None else times.counted_from(end or system_clock(), since)
    if start and end and start > end:
        raise SettingError(f"--since {start.date()} is after --until {until}. Swap them.")
    wanted = MoveFilter(
        since=start,
        until=end,
        kinds=[one_of(MOVE_KINDS, kind, "kind of move") for kind in kinds] or MOVE_KINDS,
        top=top,
        any_season=bool(start or end) and season is None,
    )
    with open_reader(location) as reader:
        scope = choose_scope(reader, season, scoring)
        names = team_names(scope.reader.connection)
        codes = find_teams(names, teams, None if wanted.any_season else scope.season)
        found = queries.moves(scope, codes, wanted)

        # A side is dated apart from its move, so a period can hold the one and not the other.
        sides = queries.team_sides(scope, codes, wanted) if codes and output.is_as_shown else {}
        has_moves = any(sides.values()) if sides else bool(found)

        def for_terminal() -> Iterable[Any]:
            if sides:
                return layouts.moves_of_teams(scope, sides, wanted)
            return layouts.moves(scope, found, wanted)

        notes = [] if wanted.any_season else warnings(scope)
        export = queries.moves_to_export(found, wanted)
        output.rows(export.columns, export.rows, for_terminal, notes)
    if not has_moves:
        why = "match those filters" if start or end or kinds or teams else _why_none(scope)
        log.info("No moves %s.", why)


def _why_none(scope: Scope) -> str:
    if scope.is_current and scope.roster_basis == "listed":
        return "yet: they are seen between one run and the next"
    return f"were seen in {label(scope.season)}: that takes runs while a season is being played"
