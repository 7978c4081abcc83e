"""Moves, laid out for a terminal."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType

from etl.core.records import Row
from etl.read.moves import net, trades_first
from etl.read.scope import Scope
from etl.show.notes import heading
from etl.show.terminal import line, signed, table, unscored_letters


def worth(move: Row) -> int:
    """What the move did to his team's total: to the new team's, if he moved."""
    score: int = move["score"] - (move["previous_score"] or 0)
    return -score if move["move"] == "left" else score


def describe_move(move: Row) -> str:
    """A row of `roster_moves`, in a few words."""
    if move["move"] == "moved":
        return f"moved from {move['from_team']} to {move['to_team']}"
    if move["move"] == "renamed":
        return f"renamed from {move['previous_name']}"
    return f"{move['move']} {move['to_team'] or move['from_team']}"


def describe_team_move(side: Row) -> str:
    """A row of `team_moves`, in a few words."""
    if side["move"] != "moved":
        return str(side["move"])
    return f"{'from' if side['is_arrival'] else 'to'} {side['other_team']}"


def moves(scope: Scope, rows: list[Row], any_season: bool) -> Iterator[RenderableType]:
    yield from heading("Moves", scope, "any season" if any_season else None)
    shown = []
    for row in trades_first(rows):
        was = f", was {row['previous_name']}" if row["previous_name"] else ""
        cells = {"day": row["observed_at"].date(), "player": row["full_name"] + was}
        shown.append(row | cells | {"worth": signed(worth(row))})
    headings = {"day": "Seen", "move": "Move", "player": "Player", "from_team": "From"}
    if rows:
        yield table(headings | {"to_team": "To", "worth": "Worth"}, shown)
    yield from unscored_letters((row["full_name"] for row in rows), scope.scoring, scope.tiles)


def moves_of_teams(
    scope: Scope, sides: Mapping[str, list[Row]], any_season: bool
) -> Iterator[RenderableType]:
    yield from heading("Moves", scope, "any season" if any_season else None)
    for number, team in enumerate(filter(sides.get, sides)):
        if number:
            yield line()
        yield from one_teams_moves(team, sides[team])
    names = (side["full_name"] for team in sides for side in sides[team])
    yield from unscored_letters(names, scope.scoring, scope.tiles)


def one_teams_moves(team: str, sides: list[Row]) -> Iterator[RenderableType]:
    rows = [
        {
            "day": side["day"],
            "move": ("moved " if side["other_team"] else "") + describe_team_move(side),
            "player": side["full_name"],
            "worth": signed(side["score_change"]),
        }
        for side in sides
    ]
    yield table({"day": "Seen", "move": "Move", "player": "Player", "worth": f"For {team}"}, rows)
    yield line(f"Net for {team}: {signed(net(sides))}", "bold")
