"""Turns the ledger into moves: who joined, left, moved or was renamed."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from etl.core.records import Name
from etl.rules.ledger import Change

# The NHL can list the two halves of a trade days apart.
PAIRING_WINDOW = timedelta(days=7)


@dataclass(frozen=True)
class Move:
    observed_at: datetime
    name: Name
    from_team: str | None = None
    to_team: str | None = None
    previous_name: Name | None = None
    # The names under which it counts for each team. A rename counts by itself, afterwards.
    left_as: Name | None = None
    joined_as: Name | None = None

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


@dataclass
class PlayerMoves:
    """One player's season."""

    moves: list[Move] = field(default_factory=list)
    renames: list[TeamEffect] = field(default_factory=list)  # One for each team that lists him.

    def by_team(self) -> list[TeamEffect]:
        effects = [
            effect
            for move in self.moves
            if move.kind != "renamed"
            for effect in _team_effects(move)
        ]
        return sorted(effects + self.renames, key=lambda effect: effect.observed_at)


def moves_by_player(
    ledger: Sequence[Change], players: Container[int] | None = None
) -> dict[int, PlayerMoves]:
    """The moves of these players, or of all. The ledger must be sorted."""
    first_loads: dict[str, datetime] = {}
    by_player: dict[int, list[Change]] = {}
    for change in ledger:
        first_loads.setdefault(change.team, change.observed_at)
        if players is None or change.player_id in players:
            by_player.setdefault(change.player_id, []).append(change)
    return {id: _player_moves(changes, first_loads) for id, changes in by_player.items()}


def _player_moves(changes: list[Change], first_loads: dict[str, datetime]) -> PlayerMoves:
    player, known_name = PlayerMoves(), None
    for time, group in groupby(changes, lambda change: change.observed_at):
        at_once = list(group)
        # A team's first load makes no moves.
        if new := [change for change in at_once if time != first_loads[change.team]]:
            _add_moves(player, new, known_name)
        if at_once[-1].delta > 0:
            known_name = at_once[-1].name
    return player


def _add_moves(player: PlayerMoves, changes: list[Change], known_name: Name | None) -> None:
    """Add the moves that one load's changes make for one player."""
    time = changes[0].observed_at
    off = {change.team: change.name for change in changes if change.delta < 0}
    on = {change.team: change.name for change in changes if change.delta > 0}
    present_team, new_name = next(iter(on.items()), (None, None))
    former_name = known_name if new_name and new_name != known_name else None

    departures = [
        Move(time, name, from_team=team, left_as=name)
        for team, name in off.items()
        if team not in on
    ]
    arrivals = []
    for team, name in on.items():
        came_as = off.get(team) or former_name or name
        if team not in off:
            arrivals.append(Move(time, name, to_team=team, joined_as=came_as))
        if came_as != name:
            player.renames.append(TeamEffect(time, "renamed", team, None, came_as, name))

    latest = _latest_move(player.moves, since=time - PAIRING_WINDOW)
    # He can only leave the team he has just joined after leaving the one he came from.
    departures.sort(key=lambda move: latest is not None and move.from_team == latest.to_team)
    for move in departures + arrivals:
        if latest and (paired := _paired(latest, move)):
            player.moves.remove(latest)
            move = replace(paired, name=new_name or known_name or paired.name)
        player.moves.append(move)
        latest = move
    if new_name and former_name:
        player.moves.append(Move(time, new_name, present_team, present_team, former_name))


def _latest_move(moves: list[Move], since: datetime) -> Move | None:
    recent = [move for move in moves if move.observed_at >= since and move.kind != "renamed"]
    return recent[-1] if recent else None


def _paired(earlier: Move, later: Move) -> Move | None:
    """Leaving one team and joining another, in either order."""
    if {earlier.kind, later.kind} != {"left", "joined"}:
        return None
    left, joined = (earlier, later) if earlier.kind == "left" else (later, earlier)
    if left.from_team == joined.to_team:
        return None
    return replace(
        later,
        from_team=left.from_team,
        left_as=left.left_as,
        to_team=joined.to_team,
        joined_as=joined.joined_as,
    )


def _team_effects(move: Move) -> Iterator[TeamEffect]:
    time, kind = move.observed_at, move.kind
    if move.from_team:
        yield TeamEffect(time, kind, move.from_team, move.to_team, lost=move.left_as, gained=None)
    if move.to_team:
        yield TeamEffect(time, kind, move.to_team, move.from_team, lost=None, gained=move.joined_as)
