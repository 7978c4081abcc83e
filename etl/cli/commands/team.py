import click

from etl.cli import options
from etl.cli.output import Output, output_options
from etl.db.location import Location
from etl.read.database import open_reader
from etl.read.ranking_kinds import KINDS
from etl.read.scope import choose_scope
from etl.read.team_pages import choose_teams, franchise_seasons, rosters_to_export, team_pages
from etl.show.notes import warnings
from etl.show.teams import teams as layout


@options.command("team leafs Montreal")
@click.argument("names", nargs=-1, required=True, metavar="TEAM [TEAM]")
@options.season()
@options.scoring
@output_options
@options.database
def team(
    names: tuple[str, ...],
    season: int | None,
    scoring: str,
    output: Output,
    location: Location,
) -> None:
    """Show a team, or two side by side.

    It gives the ranks, roster, and the ten latest moves and seasons. TEAM is a code, a city or a
    nickname. A former team is shown in its last stored season. An export holds the roster.
    """
    with open_reader(location) as reader:
        scope = choose_scope(reader, season, scoring)
        scope, teams, notes = choose_teams(scope, names, is_season_given=season is not None)
        players = scope.select(KINDS["players"].view, team=set(teams))
        pages = team_pages(scope, teams, players.rows)
        rosters = rosters_to_export(pages, players.columns)
        seasons = franchise_seasons(scope, pages)
    output.rows(
        rosters.columns,
        rosters.rows,
        lambda: layout(scope, pages, seasons),
        notes + warnings(scope),
    )
