"""The commands that show what the database holds."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from etl.cli import logs, options
from etl.cli.output import Output, file_option, formats, say
from etl.errors import EtlError, SettingError

if TYPE_CHECKING:
    from etl.read.scope import Scope

log = logging.getLogger(__name__)

KINDS = [
    "teams",
    "divisions",
    "conferences",
    "players",
    "playoffs",
    "countries",
    "positions",
    "all-time",
]
PLAYERS_SHOWN = 25

_WHY_EMPTY = {
    "divisions": "This season had no divisions.",
    "conferences": "This season had no conferences.",
    "playoffs": "Only seasons with two conferences of two divisions have playoff seeds.",
    "countries": "No birth country is known in this season.",
}


@contextmanager
def _reading(database_url: str | None, season: int | None, scoring: str) -> Iterator["Scope"]:
    from etl.db.location import locate
    from etl.db.reader import read_database
    from etl.read.scope import choose_scope

    with read_database(locate(database_url)) as reader:
        yield choose_scope(reader, season, scoring)


@options.command("rankings players --countries FIN,SWE --top 10")
@click.argument(
    "kind", type=click.Choice(KINDS, case_sensitive=False), default="teams", metavar="[KIND]"
)
@options.scope
@options.comma_list("--teams", "Only these teams, such as TOR,MTL.")
@options.comma_list("--exclude-teams", "All but these teams.")
@options.comma_list("--divisions", "Only these divisions.")
@options.comma_list("--conferences", "Only these conferences.")
@options.comma_list("--countries", "Only these birth countries, such as CAN,FIN.")
@options.comma_list("--positions", "Only these positions, of C,L,R,D,G.")
@click.option("--min-score", type=int, metavar="N", help="Only players worth at least this.")
@click.option("--max-score", type=int, metavar="N", help="Only players worth at most this.")
@options.top
@formats
@options.database
def rankings(
    kind: str,
    season: int | None,
    scoring: str,
    top: int | None,
    output: Output,
    database_url: str | None,
    **filters: Any,
) -> None:
    """Print a ranking.

    KIND is teams (the default), divisions, conferences, players, playoffs, countries, positions or
    all-time. Filters hide rows and never change a rank. A table of players shows the top 25 unless
    --top is given; an export is whole.
    """
    from etl.read import rankings
    from etl.show import rankings as layouts

    if kind == "all-time" and season:
        raise SettingError("--season does not apply: this ranking covers every season.")
    filters = {option: value for option, value in filters.items() if value not in (None, [])}
    with _reading(database_url, season, scoring) as scope:
        whole = rankings.ranking(scope, kind)
        found = shown = rankings.filtered(scope, whole, filters)
        is_long_table = output.format == "table" and kind in ("players", "all-time")
        if top or is_long_table:
            shown = rankings.top(found, top or PLAYERS_SHOWN)
        output.rows(shown.columns, shown.rows, lambda: layouts.ranking(scope, kind, shown.rows))
    if not found.rows:
        log.warning(
            "Nothing matches those filters." if whole.rows else _WHY_EMPTY.get(kind, "No rows.")
        )
    elif not top and len(shown.rows) < len(found.rows):
        log.info("The top %d of %d; --top N shows more.", len(shown.rows), len(found.rows))


@options.command("player stutzle")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@options.scope
@formats
@options.database
def player(
    name: tuple[str, ...],
    season: int | None,
    scoring: str,
    output: Output,
    database_url: str | None,
) -> None:
    """Find players by part of a name.

    Case and accents do not matter, and former names count. An export has a row for each of a
    player's seasons and teams.
    """
    from etl.read.players import find_players
    from etl.read.words import scoring_systems
    from etl.show import rankings as layouts

    with _reading(database_url, season, scoring) as scope:
        found, careers = find_players(scope, " ".join(name), in_season_only=season is not None)
        tiles = scoring_systems(scope.reader)[scope.scoring]
        output.rows(
            found.columns, found.rows, lambda: layouts.players(scope, careers, tiles, not season)
        )


@options.command("moves --since 7d --teams VAN,MIN")
@click.option(
    "--since",
    type=options.date_or_age,
    metavar="DATE",
    help="A date (UTC) or an age such as 7d. Looks in every season, unless --season is given.",
)
@options.comma_list("--teams", "Only moves to or from these teams.")
@options.scope
@formats
@options.database
def moves(
    since: datetime | None,
    teams: list[str],
    season: int | None,
    scoring: str,
    output: Output,
    database_url: str | None,
) -> None:
    """Show who joined, left, moved or was renamed.

    A move is worth what it did to the team's total: to the new team's, if he moved.
    """
    from etl.read.moves import moves
    from etl.show import rankings as layouts

    any_season = since is not None and season is None
    with _reading(database_url, season, scoring) as scope:
        found = moves(scope, since, teams, any_season)
        output.rows(found.columns, found.rows, lambda: layouts.moves(scope, found.rows, any_season))
    if not found.rows:
        why = (
            "match those filters"
            if since or teams
            else "yet: they are seen between one run and the next"
        )
        log.info("No moves %s.", why)


@options.command("report --output league.html")
@file_option("The page to write.", default="nhl_scrabble.html", show_default=True)
@options.scope
@options.database
def report(output: Path, season: int | None, scoring: str, database_url: str | None) -> None:
    """Write the season as one self-contained HTML page."""
    from etl.show.report import render_report

    with _reading(database_url, season, scoring) as scope:
        page = render_report(scope)
    is_stdout = output in (Path("-"), Path("/dev/stdout"))
    Output("html", None if is_stdout else output).write(page)
    if not is_stdout:
        say(f"Wrote {output.absolute()}")


@options.command("status --quiet --max-age 26h")
@click.option(
    "--max-age",
    type=options.age,
    metavar="AGE",
    help="Exit 1 unless every team of the current season was refreshed within this, such as 26h.",
)
@formats
@options.database
def status(max_age: timedelta | None, output: Output, database_url: str | None) -> None:
    """Show what is loaded, and how the last runs went.

    JSON is one object with everything; the other exports hold the runs. With --quiet and
    --max-age, nothing is printed while all is well.
    """
    from etl.db.location import locate
    from etl.db.reader import read_database
    from etl.read.status import status
    from etl.show import status as layouts
    from etl.show.exports import to_json

    with read_database(locate(database_url)) as reader:
        found = status(reader)
    if output.format == "json":
        output.write(to_json(layouts.as_object(found, max_age)))
    elif output != Output() or max_age is None or not logs.is_quiet():
        output.rows(found.runs.columns, found.runs.rows, lambda: layouts.as_text(found))
    if max_age is not None:
        if not found.teams:
            raise EtlError("The current season is not loaded. `nhl-scrabble-etl run` loads it.")
        if stale := found.stale_teams(max_age):
            who = "Every team" if len(stale) == len(found.teams) else ", ".join(stale)
            raise EtlError(
                f"{who}: stale, not refreshed within {max_age}. Check that the job runs."
            )


COMMANDS = [rankings, player, moves, report, status]
