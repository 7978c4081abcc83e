"""Records how listed rosters change: a ledger for the score history, and moves for people."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from etl.db.models import Move, RosterChange
from etl.load.rows import delete_rows
from etl.records import Entry, Name

# A departure and an arrival this close together are one move.
PAIRING_WINDOW = timedelta(days=7)


class _Change(NamedTuple):
    player_id: int
    delta: int
    team: str
    name: Name


class _Move(NamedTuple):
    name: Name
    from_team: str | None
    to_team: str | None
    previous_name: Name | None = None
    stored_id: int | None = None

    @property
    def kind(self) -> str:
        if self.from_team and self.to_team:
            return "renamed" if self.previous_name else "moved"
        return "left" if self.from_team else "joined"


def record_changes(
    connection: sa.Connection,
    season: int,
    rosters: Mapping[str, Mapping[int, Entry]],
    now: datetime,
) -> Counter[str]:
    """Log how the rosters differ from the last listed ones. Returns the moves, counted by kind."""
    listed, known_names, last_change = _replay_ledger(connection, season)
    changes = sorted(
        change
        for team, entries in rosters.items()
        for change in _differences(team, listed.get(team, {}), entries)
    )
    if not changes:
        return Counter()
    if last_change and now <= last_change:  # The clock went back, but history must not.
        now = last_change + timedelta(microseconds=1)
    stamp = {"season": season, "observed_at": now}
    connection.execute(
        RosterChange.__table__.insert(),
        [
            stamp | _names(name) | {"team": team, "player_id": player_id, "delta": delta}
            for player_id, delta, team, name in changes
        ],
    )

    by_player: dict[int, list[_Change]] = {}
    for change in changes:
        if change.team in listed:  # A team's first load makes no moves.
            by_player.setdefault(change.player_id, []).append(change)
    halves = _unpaired_halves(connection, season, since=now - PAIRING_WINDOW)
    rows: list[dict[str, Any]] = []
    replaced = []
    for player_id, his_changes in by_player.items():
        half = halves.get(player_id)
        moves = _moves(his_changes, half, known_names.get(player_id))
        if half and half not in moves:
            replaced.append((half.stored_id,))
        rows += [stamp | _move_row(player_id, move) for move in moves if move != half]
    delete_rows(connection, Move, replaced)
    if rows:
        connection.execute(Move.__table__.insert(), rows)
    return Counter(row["move"] for row in rows)


def _replay_ledger(
    connection: sa.Connection, season: int
) -> tuple[dict[str, dict[int, Name]], dict[int, Name], datetime | None]:
    """The rosters as last listed, each player's last listed name, and the last change's time."""
    ledger = RosterChange.__table__.c
    in_season = ledger.season == season
    listed: dict[str, dict[int, Name]] = {}
    names: dict[int, Name] = {}
    for team, player_id, delta, first_name, last_name in connection.execute(
        sa.select(ledger.team, ledger.player_id, ledger.delta, ledger.first_name, ledger.last_name)
        .where(in_season)
        .order_by(ledger.observed_at, ledger.delta, ledger.team)
    ):
        if delta > 0:
            listed.setdefault(team, {})[player_id] = names[player_id] = (first_name, last_name)
        else:
            del listed[team][player_id]
    last_change = connection.scalar(sa.select(sa.func.max(ledger.observed_at)).where(in_season))
    return listed, names, last_change


def _differences(
    team: str, before: Mapping[int, Name], entries: Mapping[int, Entry]
) -> Iterable[_Change]:
    """A rename takes the old name off and puts the new one on."""
    after = {id: (entry.first_name, entry.last_name) for id, entry in entries.items()}
    yield from (_Change(id, -1, team, name) for id, name in before.items() - after.items())
    yield from (_Change(id, +1, team, name) for id, name in after.items() - before.items())


def _unpaired_halves(connection: sa.Connection, season: int, since: datetime) -> dict[int, _Move]:
    """For each player, his latest move if it is recent and only a departure or an arrival."""
    moves = Move.__table__.c
    recent = connection.execute(
        sa.select(Move.__table__)
        .where(moves.season == season, moves.observed_at >= since, moves.move != "renamed")
        .order_by(moves.observed_at, moves.id)
    )
    latest = {row.player_id: row for row in recent}
    return {
        id: _Move((row.first_name, row.last_name), row.from_team, row.to_team, stored_id=row.id)
        for id, row in latest.items()
        if row.move != "moved"
    }


def _moves(changes: list[_Change], half: _Move | None, known_name: Name | None) -> list[_Move]:
    """One player's moves, starting from his unpaired half, which is in the result if it stands."""
    off = {change.team: change.name for change in changes if change.delta < 0}
    on = {change.team: change.name for change in changes if change.delta > 0}
    new_name = next(iter(on.values()), None)
    departures = [_Move(name, team, None) for team, name in off.items() if team not in on]
    arrivals = [_Move(name, None, team) for team, name in on.items() if team not in off]
    # He can only leave the team he has just joined after leaving the one he came from.
    departures.sort(key=lambda move: half is not None and move.from_team == half.to_team)

    moves = [half] if half else []
    for move in departures + arrivals:
        if moves and (whole := _paired(moves[-1], move)):
            moves[-1] = whole._replace(name=new_name or known_name or whole.name)
        else:
            moves.append(move)
    if new_name and known_name and new_name != known_name:
        present_team = next(iter(on))
        moves.append(_Move(new_name, present_team, present_team, known_name))
    return moves


def _paired(earlier: _Move, later: _Move) -> _Move | None:
    """Leaving one team and joining another, in either order."""
    from_team, to_team = earlier.from_team or later.from_team, earlier.to_team or later.to_team
    if {earlier.kind, later.kind} == {"left", "joined"} and from_team != to_team:
        return _Move(later.name, from_team, to_team)
    return None


def _move_row(player_id: int, move: _Move) -> dict[str, Any]:
    previous_first, previous_last = move.previous_name or (None, None)
    return _names(move.name) | {
        "move": move.kind,
        "player_id": player_id,
        "from_team": move.from_team,
        "to_team": move.to_team,
        "previous_first_name": previous_first,
        "previous_last_name": previous_last,
    }


def _names(name: Name) -> dict[str, Any]:
    return {"first_name": name[0], "last_name": name[1]}
