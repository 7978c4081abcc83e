from datetime import date
from functools import partial

import click

from etl.cli import options, times
from etl.cli.output import Output, output_options
from etl.db.location import Location
from etl.read.database import open_reader
from etl.read.history import asked_day, season_on
from etl.read.past_rosters import players_on
from etl.read.ranking_kinds import KINDS
from etl.read.scope import choose_scope
from etl.read.team_pages import (
    choose_teams,
    franchise_seasons,
    past_team_pages,
    rosters_to_export,
    team_pages,
)
from etl.show import teams as layouts
from etl.show.notes import footnotes, warnings


@options.command("team leafs Montreal")
@click.argument("names", nargs=-1, required=True, metavar="TEAM [TEAM]")
@options.season()
@click.option(
    "--as-of", type=times.day, metavar="DATE", help="The team at the end of that UTC day."
)
@options.scoring
@output_options
@options.database
def team(
    names: tuple[str, ...],
    season: int | None,
    as_of: date | None,
    scoring: str,
    output: Output,
    location: Location,
) -> None:
    """Show a team, or two side by side.

    It gives the ranks, roster, and the ten latest moves and seasons. TEAM is a code, a city or a
    nickname. A former team is shown in its last stored season. An export holds the roster. A past
    day has no line-up, NHL points or seasons, and a position is the player's latest known.
    """
    with open_reader(location) as reader:
        if as_of and not season:
            season = season_on(reader, as_of)
        scope = choose_scope(reader, season, scoring)
        scope, teams, notes = choose_teams(scope, names, is_season_given=season is not None)
        if as_of:
            day = asked_day(scope, as_of)
            players = players_on(scope, day.loaded)
            pages = past_team_pages(scope, teams, players.rows, day)
            layout = partial(layouts.past_teams, scope, pages, day)
        else:
            players = scope.select(KINDS["players"].view, team=set(teams))
            pages = team_pages(scope, teams, players.rows)
            layout = partial(layouts.teams, scope, pages, franchise_seasons(scope, pages))
    rosters = rosters_to_export(pages, players.columns, has_lineups=not as_of)
    output.rows(rosters.columns, rosters.rows, layout, [*footnotes(*notes), *warnings(scope)])
