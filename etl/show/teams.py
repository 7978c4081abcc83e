"""A team, or two side by side, laid out for a terminal."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table

from etl.core.records import Row
from etl.core.seasons import label
from etl.read.scope import Scope
from etl.read.team_pages import TeamPage
from etl.show.moves import one_teams_moves
from etl.show.notes import BASES, heading
from etl.show.terminal import facts, line, moment, table, unscored_letters


def teams(scope: Scope, pages: Sequence[TeamPage], seasons: list[Row]) -> Iterator[RenderableType]:
    """`seasons` holds the rankings of the teams' franchises in every season."""

    def across(part: Callable[[TeamPage], RenderableType]) -> RenderableType:
        if is_alone:
            return part(pages[0])
        grid = Table.grid(padding=(0, 3), expand=True)
        for _ in pages:
            grid.add_column(ratio=1)
        grid.add_row(*map(part, pages))
        return grid

    is_alone = len(pages) == 1
    yield from heading(
        "Team" if is_alone else "Teams", scope, when=f"With {BASES[scope.roster_basis]}"
    )
    yield across(lambda page: _standing(page.standing))
    yield line()
    yield across(lambda page: _roster(page.roster, is_alone))
    yield line("* In the line-up: the best 12 forwards, 6 defencemen and 2 goalies.", "dim")
    rows = [row for page in pages for row in page.roster + page.moves]
    yield from unscored_letters((row["full_name"] for row in rows), scope.scoring, scope.tiles)
    for page in pages:
        if page.moves:
            yield line()
            yield from one_teams_moves(page.standing["team"], page.moves)
    yield line()
    yield across(lambda page: _seasons(seasons, page.standing["franchise"], is_alone))


def _standing(team: Row) -> RenderableType:
    place = ", ".join(filter(None, (team["division"], team["conference"])))
    pairs = [("Division", place)] if place else []
    if team["player_count"]:
        pairs += [
            ("Players", str(team["player_count"])),
            ("Total", f"{team['total_score']:,}, rank {team['league_rank']}"),
            ("Average", f"{team['average_score']:.2f}, rank {team['average_rank']}"),
            ("Line-up", f"{team['lineup_score']:,}, rank {team['lineup_rank']}"),
            ("Refreshed", moment(team["refreshed_at"])),
        ]
    pairs += [("NHL points", str(team["nhl_points"]))] if team["nhl_points"] is not None else []
    return Group(line(f"{team['team']} {team['team_name']}", "bold"), facts(pairs))


def _roster(roster: list[Row], has_room: bool) -> RenderableType:
    if not roster:
        return line("No roster is stored.", "yellow")
    rows = [row | {"player": row["full_name"] + "*" * row["is_in_lineup"]} for row in roster]
    headings = {"player": "Player", "position_code": "Pos", "score": "Score"}
    wider = {"team_rank": "#", **headings, "birth_country": "Born", "league_rank": "League #"}
    return table(wider if has_room else headings, rows)


def _seasons(seasons: list[Row], franchise: str, has_room: bool) -> RenderableType:
    own = [row for row in reversed(seasons) if row["franchise"] == franchise]
    rows = [row | {"label": label(row["season"])} for row in own]
    headings = {"label": "Season", "team": "Team", "total_score": "Total", "league_rank": "#"}
    more = {"average_score": "Avg", "average_rank": "Avg #"}
    more |= {"lineup_score": "Line-up", "lineup_rank": "Line-up #"}
    return table(headings | (more if has_room else {"lineup_rank": "Line-up #"}), rows)
