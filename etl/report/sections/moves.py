"""The section with the league's moves: those between teams, and the rest."""

from dataclasses import dataclass

from etl.read.moves import Move
from etl.report.queries import Report
from etl.rules.moves import PAIRING_WINDOW
from etl.show.notes import missed_days_note

# Each list shows this many, and the earlier ones unfold.
_MOVES_SHOWN = 10

_BETWEEN_TEAMS_MEANING = (
    f"A player counts here if he joined a team within {PAIRING_WINDOW.days} days of leaving "
    "another. After a longer gap, he is listed as having left and then joined."
)
_OTHERS_MEANING = "“Left” means that he is off the roster: he may be injured or sent down."


@dataclass(frozen=True)
class MoveList:
    title: str
    meaning: str
    latest: list[Move]
    earlier: list[Move]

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
    between_teams = [move for move in report.moves if move.kind == "moved"]
    others = [move for move in report.moves if move.kind != "moved"]
    return Moves(
        lists=[
            _move_list("From one team to another", _BETWEEN_TEAMS_MEANING, between_teams),
            _move_list("Joined, left or renamed", _OTHERS_MEANING, others),
        ],
        missed_days_note=missed_days_note(report.moves),
    )


def _move_list(title: str, meaning: str, moves: list[Move]) -> MoveList:
    return MoveList(title, meaning, latest=moves[:_MOVES_SHOWN], earlier=moves[_MOVES_SHOWN:])
