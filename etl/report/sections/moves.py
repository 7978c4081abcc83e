"""The section with the league's moves: those between teams, and the rest."""

from dataclasses import dataclass
from datetime import date

from etl.core.records import Row
from etl.read.moves import worth
from etl.report.queries import Report
from etl.show.notes import missed_days_note

# Each list shows this many, and the earlier ones unfold.
_MOVES_SHOWN = 10


@dataclass(frozen=True)
class ListedMove:
    day: date
    player: str
    kind: str  # "moved", "joined", "left" or "renamed".
    from_team: str | None
    to_team: str | None
    previous_name: str | None
    worth: int


@dataclass(frozen=True)
class MoveList:
    title: str
    latest: list[ListedMove]
    earlier: list[ListedMove]

    @property
    def count(self) -> int:
        return len(self.latest) + len(self.earlier)


@dataclass(frozen=True)
class Moves:
    lists: list[MoveList]
    missed_days_note: str | None


def build_moves(report: Report) -> Moves | None:
    """The moves, or None if there were none."""
    if not report.moves:
        return None
    between_teams = [move for move in report.moves if move["move"] == "moved"]
    others = [move for move in report.moves if move["move"] != "moved"]
    return Moves(
        lists=[
            _move_list("From one team to another", between_teams),
            _move_list("Joined, left or renamed", others),
        ],
        missed_days_note=missed_days_note(report.moves),
    )


def _move_list(title: str, moves: list[Row]) -> MoveList:
    listed = [_listed_move(move) for move in moves]
    return MoveList(title, latest=listed[:_MOVES_SHOWN], earlier=listed[_MOVES_SHOWN:])


def _listed_move(move: Row) -> ListedMove:
    return ListedMove(
        day=move["observed_at"].date(),
        player=move["full_name"],
        kind=move["move"],
        from_team=move["from_team"],
        to_team=move["to_team"],
        previous_name=move["previous_name"],
        worth=worth(move),
    )
