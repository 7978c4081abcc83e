"""The section on what is in the names: surnames, words, anagrams, and averages by group."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from etl.core.records import Row
from etl.read.places import Place, places_by_score
from etl.read.rankings import FEWEST_FOR_A_COUNTRY
from etl.read.team_pages import TeamPage
from etl.report.parts import (
    COUNTRY_NAMES,
    POSITION_NAMES,
    Item,
    Rack,
    best_by,
    rack,
)
from etl.report.queries import Report, SeasonPlayer
from etl.scoring.bag import BAG
from etl.scoring.tile_sets import SYSTEMS
from etl.scoring.tiles import Tiles
from etl.show import notes

# How many of each list are on show, before any that are tied with the last. The rest unfold.
_SURNAMES_SHOWN = 6
_BAG_PLAYS_SHOWN = 4
_TEAMS_SHOWN = 3

_BAG_NOTE = "This is about the name; a best word may need more of a letter than one bag has."
_BAG_TILES = SYSTEMS["scrabble-folded"]


@dataclass(frozen=True)
class Play:
    """Tiles that come from a player's name, and what they score."""

    rack: Rack
    score: int
    first_name: str
    last_name: str
    teams: list[str]


@dataclass(frozen=True)
class ScoredName:
    first_name: str
    last_name: str
    score: int


@dataclass(frozen=True)
class PlayList:
    """Every play of one kind, best first. Only the best few are drawn as tiles."""

    best: list[Play]
    rest: list[ScoredName]

    @property
    def count(self) -> int:
        return len(self.best) + len(self.rest)

    @property
    def has_faded_tile(self) -> bool:
        words = [word for play in self.best for word in play.rack.words]
        return any(tile.points == 0 for word in words for tile in word)


@dataclass(frozen=True)
class GroupAverage:
    """The average name of a birth country or a position."""

    name: str
    place: Place
    player_count: int
    average: float


@dataclass(frozen=True)
class Tally:
    """How many players of some kind a team or a country has."""

    name: str
    count: int


@dataclass(frozen=True)
class Names:
    word_list_note: str | None  # None if no word list is loaded.
    bag_note: str | None
    surnames: PlayList
    legal_surnames: PlayList
    teams_with_most_legal_surnames: list[Tally]  # Each is named by its code.
    other_teams_with_legal_surnames: list[Tally]
    anagrams: list[Play]
    from_one_bag: PlayList
    countries: list[GroupAverage]
    small_countries: list[Tally]
    fewest_for_a_country: int
    positions: list[GroupAverage]


def build_names(report: Report) -> Names:
    players = report.players
    tiles = report.scope.tiles
    with_legal_surnames = [player for player in players if player.row["last_is_word"]]
    word_list = report.scope.word_list
    word_tiles = Tiles(word_list.origin.tile_points if word_list else {})
    legal_counts = _legal_surname_counts(report.team_pages)
    most_legal, fewer_legal = _best_and_rest(legal_counts, lambda team: team.count, _TEAMS_SHOWN)
    large_countries = [
        row for row in report.countries if row["player_count"] >= FEWEST_FOR_A_COUNTRY
    ]
    small_countries = [
        row for row in report.countries if row["player_count"] < FEWEST_FOR_A_COUNTRY
    ]
    return Names(
        word_list_note=notes.stored_word_list_note(report.scope),
        bag_note=_BAG_NOTE if word_list else None,
        surnames=_surnames(players, tiles),
        legal_surnames=_surnames(with_legal_surnames, tiles),
        teams_with_most_legal_surnames=most_legal,
        other_teams_with_legal_surnames=fewer_legal,
        anagrams=_anagrams(players, word_tiles),
        from_one_bag=_play_list(players, "bag_score", _BAG_PLAYS_SHOWN, _rack_from_one_bag),
        countries=_averages(large_countries, "birth_country", COUNTRY_NAMES),
        small_countries=[_country_tally(country) for country in small_countries],
        fewest_for_a_country=FEWEST_FOR_A_COUNTRY,
        positions=_averages(report.positions, "position_code", POSITION_NAMES),
    )


def _play(player: SeasonPlayer, played: Rack, score_column: str) -> Play:
    row = player.row
    return Play(played, row[score_column], row["first_name"], row["last_name"], player.teams)


def _best_and_rest(
    items: list[Item], score: Callable[[Item], int | None], count: int
) -> tuple[list[Item], list[Item]]:
    """The items that `best_by` gives, and then all the others that have a score, best first."""
    best = best_by(items, score, count)
    return best, best_by(items, score, len(items))[len(best) :]


def _play_list(
    players: list[SeasonPlayer], score_column: str, count: int, rack_of: Callable[[Row], Rack]
) -> PlayList:
    best, rest = _best_and_rest(players, lambda player: player.row[score_column], count)
    rows = [player.row for player in rest]
    return PlayList(
        best=[_play(player, rack_of(player.row), score_column) for player in best],
        rest=[ScoredName(row["first_name"], row["last_name"], row[score_column]) for row in rows],
    )


def _surnames(players: list[SeasonPlayer], tiles: Tiles) -> PlayList:
    return _play_list(
        players, "last_score", _SURNAMES_SHOWN, lambda row: rack(row["last_name"], tiles)
    )


def _legal_surname_counts(pages: list[TeamPage]) -> list[Tally]:
    counts = Counter(
        page.standing.team for page in pages for player in page.roster if player.row["last_is_word"]
    )
    return [Tally(team, count) for team, count in counts.items()]


def _anagrams(players: list[SeasonPlayer], word_tiles: Tiles) -> list[Play]:
    plays = [
        _play(player, rack(player.row["best_word"], word_tiles), "best_word_score")
        for player in players
        if player.row["is_anagram"]
    ]
    return sorted(plays, key=lambda play: play.score, reverse=True)


def _rack_from_one_bag(player: Row) -> Rack:
    return rack(player["full_name"], _BAG_TILES, _blanks_in(player["full_name"]))


def _blanks_in(name: str) -> set[int]:
    """The indexes of the name's tiles that one bag has run out of."""
    drawn: Counter[str] = Counter()
    blanks = set()
    for index, letter in enumerate(_BAG_TILES.spell(name)):
        drawn[letter] += 1
        if drawn[letter] > BAG.get(letter, 0):
            blanks.add(index)
    return blanks


def _averages(groups: list[Row], code_column: str, names: dict[str, str]) -> list[GroupAverage]:
    """The groups, ranked by average among themselves."""
    averages = []
    for group, place in places_by_score(groups, "average_score"):
        code: str = group[code_column]
        average = GroupAverage(
            name=names.get(code, code),
            place=place,
            player_count=group["player_count"],
            average=group["average_score"],
        )
        averages.append(average)
    return averages


def _country_tally(country: Row) -> Tally:
    code: str = country["birth_country"]
    return Tally(COUNTRY_NAMES.get(code, code), country["player_count"])
