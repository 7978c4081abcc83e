import logging
from datetime import date, datetime, timedelta
from typing import Any

import click

from etl.cli import options, times
from etl.cli.output import Output, output_options
from etl.core.days import end_of_day
from etl.core.errors import SettingError
from etl.core.records import system_clock
from etl.db.location import Location
from etl.read.database import open_reader
from etl.read.filters import filtered
from etl.read.history import dated_player_ranking, dated_team_ranking, season_on
from etl.read.ranking_kinds import KINDS
from etl.read.rankings import ranking
from etl.read.scope import choose_scope
from etl.show import rankings as layouts
from etl.show.notes import footnotes, older_seasons_note, warnings
from etl.show.ranking_tables import TABLES

log = logging.getLogger(__name__)

PLAYERS_SHOWN = 25

_BY = list(dict.fromkeys(by for kind in KINDS.values() for by in kind.measures))


@options.command("rankings players --countries FIN,SWE --top 10")
@click.argument(
    "kind", type=click.Choice(KINDS, case_sensitive=False), default="teams", metavar="[KIND]"
)
@click.option(
    "--by",
    type=click.Choice(_BY, case_sensitive=False),
    metavar="MEASURE",
    help="total, average or lineup for teams, divisions and conferences; score, first or last for "
    "players and all-time; word, bag or last for words. Default: the first of those. With "
    "--since, change orders the teams by what their totals gained.",
)
@options.season()
@options.scoring
@click.option(
    "--as-of",
    type=times.day,
    metavar="DATE",
    help="The teams or the players at the end of that UTC day.",
)
@click.option(
    "--since",
    type=times.time_or_age,
    metavar="DATE",
    help="Add each team's change from that day on, or in an age such as 7d.",
)
@options.comma_list("--teams", "Only these teams, such as TOR,Montreal,bruins.")
@options.comma_list("--exclude-teams", "All but these teams.")
@options.comma_list("--divisions", "Only these divisions.")
@options.comma_list("--conferences", "Only these conferences.")
@options.comma_list("--countries", "Only these birth countries, such as CAN,Finland.")
@options.comma_list("--positions", "Only these positions, of C,L,R,D,G, or F for forwards.")
@click.option("--min-score", type=int, metavar="N", help="Only players worth at least this.")
@click.option("--max-score", type=int, metavar="N", help="Only players worth at most this.")
@options.top
@click.option("--bottom", type=click.IntRange(1), metavar="N", help="The worst N, with ties.")
@output_options
@options.database
def rankings(
    kind: str,
    by: str | None,
    season: int | None,
    scoring: str,
    as_of: date | None,
    since: datetime | timedelta | None,
    top: int | None,
    bottom: int | None,
    output: Output,
    location: Location,
    **filters: Any,
) -> None:
    """Print a ranking.

    KIND is teams (the default), divisions, conferences, players, playoffs, countries, positions,
    all-time or words. `words --by last` lists the last names that are legal words. Filters hide
    rows and never change a rank; in all-time, a team means its franchise. A table of players shows
    the top 25 unless --top is given; an export is whole.
    """
    if kind == "all-time" and season:
        raise SettingError("--season does not apply: this ranking covers every season.")
    if as_of and kind not in ("teams", "players"):
        raise SettingError("--as-of applies only to the rankings of teams and of players.")
    if since is not None and kind != "teams":
        raise SettingError("--since applies only to the ranking of teams.")
    if by == "change" and since is None:
        raise SettingError("--by change needs --since, such as --since 7d.")
    if top and bottom:
        raise SettingError("Give --top or --bottom, not both.")
    filters = {option: value for option, value in filters.items() if value not in (None, [])}
    until = end_of_day(as_of) if as_of else system_clock()
    start = None if since is None else _start_of_period(since, until)

    with open_reader(location) as reader:
        if as_of and not season:
            season = season_on(reader, as_of)
        scope = choose_scope(reader, season, scoring)
        if kind == "players" and as_of:
            whole = dated_player_ranking(scope, by, as_of)
        elif as_of or start:
            whole = dated_team_ranking(scope, by, as_of, start)
        else:
            whole = ranking(scope, kind, by)
        found = filtered(scope, whole, filters)
        is_table_of_players = output.is_as_shown and whole.is_of_players
        if bottom:
            shown = found.bottom(bottom)
        elif top:
            shown = found.top(top)
        elif is_table_of_players:
            shown = found.top(PLAYERS_SHOWN)
        else:
            shown = found
        if kind == "all-time":
            notes = list(footnotes(*shown.notes, older_seasons_note(scope)))
        else:
            notes = warnings(scope)
        output.rows(
            shown.columns,
            shown.rows,
            lambda: layouts.ranking(scope, shown, found),
            notes,
        )

    if not found.rows:
        why = "Nothing matches those filters." if whole.rows else TABLES[kind].why_empty
        log.warning(why)
    elif not top and not bottom and len(shown.rows) < len(found.rows):
        log.info("The top %d of %d; --top N shows more.", len(shown.rows), len(found.rows))


def _start_of_period(since: datetime | timedelta, until: datetime) -> datetime:
    """A date is itself counted. An age goes by whole days, so 7d is the last seven."""
    if isinstance(since, datetime):
        return since
    return end_of_day(times.counted_from(until, since).date())
