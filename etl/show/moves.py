"""Moves, laid out for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import time

from rich.console import RenderableType

from etl.core.days import TICK
from etl.core.records import Row
from etl.core.seasons import label
from etl.read.moves import Move, MoveFilter, SeenMove, TeamSide, net
from etl.read.scope import Scope
from etl.show.notes import footnotes, heading, missed_days_note, titled, unseen_days_note
from etl.show.terminal import line, moment, signed, table, unscored_letters

_HEADINGS = {
    "day": "Seen",
    "move": "Move",
    "player": "Player",
    "from_team": "From",
    "to_team": "To",
    "worth": "Worth",
}


def moves(scope: Scope, found: list[Move], wanted: MoveFilter) -> Iterator[RenderableType]:
    """The whole league's moves, in one table."""
    yield from _heading(scope, wanted)
    in_order = found if wanted.top else sorted(found, key=Move.trades_first)
    yield table(_HEADINGS, [_move_cells(move) for move in in_order])
    yield from _notes(scope, found, wanted)


def moves_of_teams(
    scope: Scope, sides_by_team: Mapping[str, list[TeamSide]], wanted: MoveFilter
) -> Iterator[RenderableType]:
    """A table for each of the teams that has any moves, and what those did to its total."""
    yield from _heading(scope, wanted)
    teams_with_moves = [team for team, sides in sides_by_team.items() if sides]
    which = " from these" if wanted.top or wanted.omits_kinds else ""
    for number, team in enumerate(teams_with_moves):
        if number > 0:
            yield line()
        yield sides_table(team, sides_by_team[team])
        yield line(f"Net for {team}{which}: {signed(net(sides_by_team[team]))}", "bold")
    every_side = [side for sides in sides_by_team.values() for side in sides]
    yield from _notes(scope, every_side, wanted)


def sides_table(team: str, sides: list[TeamSide]) -> RenderableType:
    headings = {"day": "Seen", "move": "Move", "player": "Player", "worth": f"For {team}"}
    return table(headings, [_side_cells(side) for side in sides])


def _heading(scope: Scope, wanted: MoveFilter) -> Iterator[RenderableType]:
    limits = [f"({', '.join(wanted.kinds)})"] if wanted.omits_kinds else []
    if wanted.since:
        # An age that goes back from the end of a day begins as the next day does.
        first = wanted.since + TICK if wanted.since.time() == time.max else wanted.since
        is_whole_day = first.time() == time.min
        limits.append(f"from {first.date() if is_whole_day else moment(first)}")
    if wanted.until:
        limits.append(f"to {wanted.until.date()}")
    title = " ".join(["Largest moves" if wanted.top else "Moves", *limits])
    if not wanted.until:
        return heading(title, scope, "any season" if wanted.any_season else None)
    return titled(title if wanted.any_season else f"{title}, {label(scope.season)}", scope)


def _notes(scope: Scope, shown: Sequence[SeenMove], wanted: MoveFilter) -> Iterator[RenderableType]:
    yield from unscored_letters((move.player for move in shown), scope.scoring, scope.tiles)
    yield from footnotes(missed_days_note(shown), unseen_days_note(scope, wanted.until))


def _move_cells(move: Move) -> Row:
    return {
        "day": move.day,
        "move": move.kind,
        "player": f"{move.player}, was {move.previous_name}" if move.previous_name else move.player,
        "from_team": move.from_team,
        "to_team": move.to_team,
        "worth": signed(move.worth),
    }


def _side_cells(side: TeamSide) -> Row:
    return {
        "day": side.day,
        "move": f"moved {side.description}" if side.other_team else side.description,
        "player": side.player,
        "worth": signed(side.worth),
    }
