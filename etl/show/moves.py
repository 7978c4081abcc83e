"""Moves, laid out for a terminal."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType

from etl.core.records import Row
from etl.read.moves import net, trades_first
from etl.read.scope import Scope
from etl.show.notes import footnotes, heading, listing_note, missed_days_note
from etl.show.terminal import line, signed, table, unscored_letters

_HEADINGS = {
    "day": "Seen",
    "move": "Move",
    "player": "Player",
    "from_team": "From",
    "to_team": "To",
    "worth": "Worth",
}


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
    """A row of `team_moves`, which is one team's side of a move, in a few words."""
    if side["move"] != "moved":
        return str(side["move"])
    direction = "from" if side["is_arrival"] else "to"
    return f"{direction} {side['other_team']}"


def moves(scope: Scope, rows: list[Row], any_season: bool) -> Iterator[RenderableType]:
    """The whole league's moves, in one table."""
    yield from heading("Moves", scope, "any season" if any_season else None)
    if rows:
        yield table(_HEADINGS, [_move_cells(move) for move in trades_first(rows)])
    yield from unscored_letters((row["full_name"] for row in rows), scope.scoring, scope.tiles)
    yield from footnotes(missed_days_note(rows), listing_note(rows))


def moves_of_teams(
    scope: Scope, sides_by_team: Mapping[str, list[Row]], any_season: bool
) -> Iterator[RenderableType]:
    """A table for each of the teams that has any moves."""
    yield from heading("Moves", scope, "any season" if any_season else None)
    teams_with_moves = [team for team, sides in sides_by_team.items() if sides]
    for number, team in enumerate(teams_with_moves):
        if number > 0:
            yield line()
        yield from moves_of_team(team, sides_by_team[team])
    every_side = [side for sides in sides_by_team.values() for side in sides]
    names = (side["full_name"] for side in every_side)
    yield from unscored_letters(names, scope.scoring, scope.tiles)
    yield from footnotes(listing_note(every_side))


def moves_of_team(team: str, sides: list[Row]) -> Iterator[RenderableType]:
    """One team's moves, and what they did to its total."""
    headings = {"day": "Seen", "move": "Move", "player": "Player", "worth": f"For {team}"}
    yield table(headings, [_side_cells(side) for side in sides])
    yield line(f"Net for {team}: {signed(net(sides))}", "bold")
    yield from footnotes(missed_days_note(sides))


def _move_cells(move: Row) -> Row:
    player = move["full_name"]
    if move["previous_name"]:
        player += f", was {move['previous_name']}"
    return move | {
        "day": move["observed_at"].date(),
        "player": player,
        "worth": signed(worth(move)),
    }


def _side_cells(side: Row) -> Row:
    description = describe_team_move(side)
    return {
        "day": side["day"],
        "move": f"moved {description}" if side["other_team"] else description,
        "player": side["full_name"],
        "worth": signed(side["score_change"]),
    }
