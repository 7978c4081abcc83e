"""What several sections show: tiles and players' names. `parts.html` lays them out."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from etl.core.ranking import best
from etl.core.records import Row
from etl.read.names import COUNTRIES
from etl.scoring.tiles import Tiles
from etl.show.spelling import spelled

Item = TypeVar("Item")

COUNTRY_NAMES = {code: names[0] for code, names in COUNTRIES.items()}
POSITION_NAMES = {"C": "Centre", "L": "Left wing", "R": "Right wing", "D": "Defence", "G": "Goalie"}


@dataclass(frozen=True)
class Tile:
    letter: str
    points: int


@dataclass(frozen=True)
class Rack:
    """Text as tiles. A line of them breaks only between its words."""

    text: str
    words: list[list[Tile]]

    @property
    def longest_word(self) -> int:
        """How many tiles must fit on a line."""
        return max((len(word) for word in self.words), default=1)


@dataclass(frozen=True)
class PlayerName:
    """A name that opens to show how it scores."""

    first_name: str
    last_name: str
    tile_sum: str  # Such as "J8 O1 + D2 O1 E1 = 13", which `tiles.js` draws.
    namesake_id: int | None = None  # His id, if nothing else tells him from another player.
    country: str | None = None
    best_word: str | None = None
    best_word_score: int | None = None


def best_by(
    items: Sequence[Item], score: Callable[[Item], float | None], count: int = 1
) -> list[Item]:
    """The `count` items that score highest, best first, and any tied with the last."""

    def points(item: Item) -> float:
        return score(item) or 0

    scored = [item for item in items if score(item) is not None]
    return sorted(best(scored, count, points), key=points, reverse=True)


def teams_without_rosters(teams: Sequence[Row]) -> list[Row]:
    return [team for team in teams if not team["player_count"]]


def position_code(player: Row) -> str:
    """A player whose position is not given counts as a forward."""
    return player["position_code"] or "F"


def rack(text: str, tiles: Tiles, blanks: Collection[int] = ()) -> Rack:
    """The text as tiles. `blanks` has the indexes, among all the tiles, of any that are blanks."""
    words = []
    index = 0
    for part in text.replace("-", " ").split():
        word = []
        for letter in tiles.spell(part):
            word.append(Tile(letter, 0 if index in blanks else tiles.total(letter)))
            index += 1
        if word:
            words.append(word)
    return Rack(text, words)


def tile_sum(player: Row, tiles: Tiles, score_column: str = "score") -> str:
    """The sum that gives a player's "score" or his "last_score"."""
    first_tiles = spelled(player["first_name"], tiles)
    last_tiles = spelled(player["last_name"], tiles)
    addends = [last_tiles] if score_column == "last_score" else [first_tiles, "+", last_tiles]
    terms = [*addends, "=", str(player[score_column])]
    return " ".join(term for term in terms if term)


def player_name(player: Row, tiles: Tiles, has_namesake: bool = False) -> PlayerName:
    """The name in a season's row of a player, which has his best word."""
    country_code = player["birth_country"] or ""
    return PlayerName(
        first_name=player["first_name"],
        last_name=player["last_name"],
        tile_sum=tile_sum(player, tiles),
        namesake_id=player["player_id"] if has_namesake else None,
        country=COUNTRY_NAMES.get(country_code, country_code),
        best_word=player["best_word"],
        best_word_score=player["best_word_score"],
    )
