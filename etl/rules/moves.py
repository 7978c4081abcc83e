"""Turns the ledger into moves: who joined, left, moved or was renamed."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby
from typing import NamedTuple

from etl.core.records import Name
from etl.rules.ledger import OFF, ON, Change

# The NHL can list the two halves of a trade days apart.
PAIRING_WINDOW = timedelta(days=7)


class Side(NamedTuple):
    """When a move touched one team, and under which name. A rename counts by itself, afterwards."""

    observed_at: datetime
    name: Name


@dataclass(frozen=True)
class Move:
    """One event in a player's season. Which teams and names it has tells its kind."""

    observed_at: datetime
    name: Name
    from_team: str | None = None
    to_team: str | None = None
    previous_name: Name | None = None
    departure: Side | None = None
    arrival: Side | None = None

    @property
    def kind(self) -> str:
        if self.from_team and self.to_team:
            return "renamed" if self.previous_name else "moved"
        return "left" if self.from_team else "joined"


class TeamEffect(NamedTuple):
    """What a move did to one team. A team's moves add up to its changes in the ledger."""

    observed_at: datetime
    kind: str
    team: str
    other_team: str | None
    lost: Name | None
    gained: Name | None
    moved_at: datetime  # The time of the whole move, which for a trade is that of its later side.


@dataclass
class PlayerMoves:
    """One player's season."""

    moves: list[Move] = field(default_factory=list)
    renames: list[TeamEffect] = field(default_factory=list)  # One for each team that lists him.

    def by_team(self) -> list[TeamEffect]:
        """What his moves and renames did to each team, in time order."""
        effects: list[TeamEffect] = []
        for move in self.moves:
            if move.kind != "renamed":
                effects += _team_effects(move)
        return sorted(effects + self.renames, key=lambda effect: effect.observed_at)


def moves_by_player(
    ledger: Sequence[Change], players: Container[int] | None = None
) -> dict[int, PlayerMoves]:
    """The moves of these players, or of all. The ledger must be sorted."""
    first_loads: dict[str, datetime] = {}
    changes_by_player: dict[int, list[Change]] = {}
    for change in ledger:
        first_loads.setdefault(change.team, change.observed_at)
        if players is None or change.player_id in players:
            changes_by_player.setdefault(change.player_id, []).append(change)
    return {
        player_id: _player_moves(changes, first_loads)
        for player_id, changes in changes_by_player.items()
    }


def _player_moves(changes: list[Change], first_loads: dict[str, datetime]) -> PlayerMoves:
    """Go through one player's changes, a load at a time."""
    player = PlayerMoves()
    last_listed_name = None
    for time, group in groupby(changes, lambda change: change.observed_at):
        of_this_load = list(group)
        # A team's first load makes no moves.
        movements = [change for change in of_this_load if time != first_loads[change.team]]
        if movements:
            _add_moves(player, movements, last_listed_name)
        if of_this_load[-1].delta == ON:
            last_listed_name = of_this_load[-1].name
    return player


def _add_moves(player: PlayerMoves, changes: list[Change], last_listed_name: Name | None) -> None:
    """Add the moves that one load's changes make for one player."""
    time = changes[0].observed_at
    taken_off = {change.team: change.name for change in changes if change.delta == OFF}
    put_on = {change.team: change.name for change in changes if change.delta == ON}
    present_team = next(iter(put_on), None)
    new_name = put_on[present_team] if present_team else None
    is_renamed = new_name is not None and new_name != last_listed_name
    former_name = last_listed_name if is_renamed else None

    departures = [
        Move(time, name, from_team=team, departure=Side(time, name))
        for team, name in taken_off.items()
        if team not in put_on
    ]
    arrivals = []
    for team, name in put_on.items():
        came_as = taken_off.get(team) or former_name or name
        if team not in taken_off:
            arrivals.append(Move(time, name, to_team=team, arrival=Side(time, came_as)))
        if came_as != name:
            rename = TeamEffect(
                time, "renamed", team, other_team=None, lost=came_as, gained=name, moved_at=time
            )
            player.renames.append(rename)

    latest = _latest_move(player.moves, since=time - PAIRING_WINDOW)
    # He can only leave the team he has just joined after leaving the one he came from.
    team_just_joined = latest.to_team if latest else None
    departures.sort(key=lambda move: move.from_team == team_just_joined)
    for move in departures + arrivals:
        trade = _paired(latest, move) if latest else None
        if latest and trade:
            player.moves.remove(latest)
            latest = replace(trade, name=new_name or last_listed_name or trade.name)
        else:
            latest = move
        player.moves.append(latest)

    if new_name and former_name:
        player.moves.append(
            Move(time, new_name, present_team, present_team, previous_name=former_name)
        )


def _latest_move(moves: list[Move], since: datetime) -> Move | None:
    recent = [move for move in moves if move.observed_at >= since and move.kind != "renamed"]
    return recent[-1] if recent else None


def _paired(earlier: Move, later: Move) -> Move | None:
    """The two as one move, if they are leaving one team and joining another, in either order."""
    if {earlier.kind, later.kind} != {"left", "joined"}:
        return None
    left, joined = (earlier, later) if earlier.kind == "left" else (later, earlier)
    if left.from_team == joined.to_team:
        return None
    return replace(
        later,
        from_team=left.from_team,
        departure=left.departure,
        to_team=joined.to_team,
        arrival=joined.arrival,
    )


def _team_effects(move: Move) -> Iterator[TeamEffect]:
    """Each side has its own time, so that a team's moves add up to its change on every day."""
    effect = partial(TeamEffect, kind=move.kind, moved_at=move.observed_at)
    if move.from_team and move.departure:
        time, name = move.departure
        yield effect(time, team=move.from_team, other_team=move.to_team, lost=name, gained=None)
    if move.to_team and move.arrival:
        time, name = move.arrival
        yield effect(time, team=move.to_team, other_team=move.from_team, lost=None, gained=name)
