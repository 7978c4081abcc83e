"""The values that the scoring API takes and returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Player:
    """A player, with the NHL API's field names.

    >>> Player(8478402, "Connor", "McDavid", "C").lastName
    'McDavid'
    >>> Player(firstName="Connor", lastName="McDavid").id is None
    True
    """

    id: int | None = None
    firstName: str = ""
    lastName: str = ""
    positionCode: str | None = None


@dataclass(frozen=True)
class PlayerScore:
    """What a player's name is worth. If `player` is left out, it is made from the names."""

    first_name: str
    last_name: str
    full_name: str
    first_score: int
    last_score: int
    full_score: int
    team: str | None = None
    division: str | None = None
    conference: str | None = None
    player: Player = Player()

    def __post_init__(self) -> None:
        if self.player == Player():
            object.__setattr__(self, "player", Player(None, self.first_name, self.last_name))

    @property
    def total(self) -> int:
        """The same as `full_score`."""
        return self.full_score
