"""What several sections show: ranks, tiles and players' names. `parts.html` lays them out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from etl.core.lineups import LINEUP_SIZE
from etl.core.ranking import best
from etl.core.records import Row
from etl.read.names import COUNTRIES
from etl.read.team_pages import TeamPage
from etl.report.template_filters import ordinal
from etl.scoring.tiles import Tiles
from etl.show.spelling import spelled

COUNTRY_NAMES = {code: names[0] for code, names in COUNTRIES.items()}
POSITION_NAMES = {"C": "Centre", "L": "Left wing", "R": "Right wing", "D": "Defence", "G": "Goalie"}


@dataclass(frozen=True)
class Place:
    """A rank as the page writes it, with T- before it if it is shared."""

    rank: int | None  # A team whose roster is missing has none.
    is_tied: bool

    @property
    def number(self) -> str:
        return f"{self._tie_mark}{self.rank}" if self.rank else ""

    @property
    def ordinal(self) -> str:
        return f"{self._tie_mark}{ordinal(self.rank)}" if self.rank else ""

    @property
    def _tie_mark(self) -> str:
        return "T-" if self.is_tied else ""


@dataclass(frozen=True)
class RankedScore:
    score: float
    place: Place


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
    namesake_id: int | None  # His id, if nothing else tells him from another player.
    tile_sum: str  # Such as "J8 O1 + D2 O1 E1 = 13", which `tiles.js` draws.
    country: str | None
    best_word: str | None
    best_word_score: int | None


def place_among(rows: Sequence[Row], row: Row, rank_column: str) -> Place:
    """The place of one of the rows, by a column of ranks."""
    rank = row[rank_column]
    holders = [other for other in rows if other[rank_column] == rank]
    return Place(rank, is_tied=len(holders) > 1)


def best_by(rows: Sequence[Row], column: str, count: int = 1) -> list[Row]:
    """The `count` rows that are highest in a column, best first, and any tied with the last."""

    def score(row: Row) -> float:
        return float(row[column])

    scored = [row for row in rows if row[column] is not None]
    return sorted(best(scored, count, score), key=score, reverse=True)


def teams_without_rosters(teams: Sequence[Row]) -> list[Row]:
    return [team for team in teams if not team["player_count"]]


def short_lineup_size(page: TeamPage) -> int | None:
    """The size of the team's line-up, if it has a roster that cannot fill one."""
    return page.lineup_size if 0 < page.lineup_size < LINEUP_SIZE else None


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


def player_name(player: Row, tiles: Tiles, score_column: str = "score") -> PlayerName:
    """The name in any row of a player, with the sum that gives his "score" or his "last_score".

    Only a season's rows have his best word.
    """
    first_tiles = spelled(player["first_name"], tiles)
    last_tiles = spelled(player["last_name"], tiles)
    addends = [last_tiles] if score_column == "last_score" else [first_tiles, "+", last_tiles]
    terms = [*addends, "=", str(player[score_column])]
    country_code = player.get("birth_country") or ""
    return PlayerName(
        first_name=player["first_name"],
        last_name=player["last_name"],
        namesake_id=player["player_id"] if player.get("has_namesake") else None,
        tile_sum=" ".join(term for term in terms if term),
        country=COUNTRY_NAMES.get(country_code, country_code),
        best_word=player.get("best_word"),
        best_word_score=player.get("best_word_score"),
    )
