"""What is stored about the players whom a search has found."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from etl.core.days import start_of_day
from etl.core.errors import NoDataError
from etl.core.records import Row
from etl.core.seasons import label, unbroken_runs
from etl.db.reader import Rows
from etl.read.moves import Move, as_moves
from etl.read.places import Place, places
from etl.read.players import Fit, find_players
from etl.read.scope import Scope
from etl.read.sightings import first_listings, sightings

_RANKINGS = "season_player_rankings_by_scoring"
_EXPORTED_WORD_COLUMNS = [
    "best_word",
    "best_word_score",
    "is_anagram",
    "blanks_needed",
    "bag_score",
]


class Spell(NamedTuple):
    """An unbroken run of seasons with one team."""

    team: str
    first_season: int
    last_season: int


class PlayerPlaces(NamedTuple):
    """Where a player ranks in one season."""

    in_league: Place
    on_teams: dict[str, Place]


@dataclass(frozen=True)
class Career:
    """One player. If he is on no stored roster, he has one row, with no team and no ranks."""

    rows: list[Row]  # As they are exported, oldest first.
    latest_name: str  # His best word is in this one, whatever the season asked for.
    other_names: list[str]
    places: PlayerPlaces | None  # In the season of his last row.
    spells: list[Spell]  # Earliest first.
    moves: list[Move]

    @property
    def latest(self) -> Row:
        return self.rows[-1]


def find_careers(scope: Scope, text: str, in_season_only: bool) -> tuple[Rows, list[Career]]:
    """The players that the text finds: their rows to export, and their careers.

    The closest matches come first, and among those the latest careers.
    """
    found = find_players(scope, text)
    seen = sightings(scope.reader, "player_id", set(found))
    if in_season_only:
        seen = [row for row in seen if row["season"] == scope.season]
    if not seen:
        raise NoDataError(f"No player matches {text!r} in {label(scope.season)}. Try no --season.")

    seen_by_player = _by_player(_in_order_of_time(scope, seen))
    ids = set(seen_by_player)
    words = {
        row["player_id"]: row for row in scope.reader.where("player_words", player_id=ids).rows
    }
    export = _with_words(_ranking_rows(scope, seen), words)
    rows_by_player = _by_player(export.rows)
    latest_places = _latest_places(scope, rows_by_player)
    move_rows = scope.select("roster_moves", any_season=not in_season_only, player_id=ids).rows
    moves = defaultdict(list)
    for move in as_moves(scope, move_rows):
        moves[move.row["player_id"]].append(move)

    careers = [
        Career(
            rows=rows,
            latest_name=words[player_id]["full_name"],
            other_names=[name for name in found[player_id].names if name != rows[-1]["full_name"]],
            places=latest_places.get(player_id),
            spells=_spells(seen_by_player[player_id]),
            moves=moves[player_id],
        )
        for player_id, rows in rows_by_player.items()
    ]

    def fit_of(row: Row) -> Fit:
        return found[row["player_id"]].fit

    export.rows.sort(key=fit_of)
    careers.sort(key=lambda career: (fit_of(career.latest), -career.latest["season"]))
    return export, careers


def _in_order_of_time(scope: Scope, seen: list[Row]) -> list[Row]:
    """Within a season, a team that the history never saw list him is taken to have come first."""
    listed_at = first_listings(scope.reader, {row["player_id"] for row in seen})

    def time_of(row: Row) -> tuple[int, datetime]:
        key = (row["player_id"], row["season"], row["team"])
        return row["season"], listed_at.get(key, start_of_day(date.min))

    return sorted(seen, key=time_of)


def _by_player(rows: Iterable[Row]) -> dict[int, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["player_id"]].append(row)
    return groups


def _ranking_rows(scope: Scope, seen: list[Row]) -> Rows:
    """The rows of `season_player_rankings` for those who were seen, or one in their place."""
    last_seasons = {row["player_id"]: row["season"] for row in seen}
    ids = set(last_seasons)
    # A season at a time: a filter on players alone would have every season ranked.
    parts = [
        scope.reader.where(_RANKINGS, season=season, scoring=scope.scoring, player_id=ids)
        for season in sorted({row["season"] for row in seen})
    ]
    columns = parts[0].columns
    rows = [row for part in parts for row in part.rows]

    if unranked := ids - {row["player_id"] for row in rows}:
        for player in scope.select("all_time_rankings", any_season=True, player_id=unranked).rows:
            row = {column: player.get(column) for column in columns}
            rows.append(row | {"season": last_seasons[player["player_id"]], "league_rank": None})
    return Rows(columns, rows)


def _with_words(found: Rows, words: dict[int, Row]) -> Rows:
    rows = [
        row | {column: words[row["player_id"]][column] for column in _EXPORTED_WORD_COLUMNS}
        for row in found.rows
    ]
    return Rows(found.columns + _EXPORTED_WORD_COLUMNS, rows)


def _latest_places(scope: Scope, rows_by_player: dict[int, list[Row]]) -> dict[int, PlayerPlaces]:
    """Each player's places in the season of his last row, if he is on a roster of it."""
    rows_by_season: dict[int, list[Row]] = defaultdict(list)
    for rows in rows_by_player.values():
        last_season = rows[-1]["season"]
        rows_by_season[last_season] += [row for row in rows if row["season"] == last_season]
    found: dict[int, PlayerPlaces] = {}
    for season, rows in rows_by_season.items():
        found |= _places_in_season(scope, season, rows)
    return found


def _places_in_season(scope: Scope, season: int, wanted: list[Row]) -> dict[int, PlayerPlaces]:
    scores = {row["score"] for row in wanted}  # Only those with the same score can share a place.
    rows = scope.reader.where(_RANKINGS, season=season, scoring=scope.scoring, score=scores).rows
    in_league: dict[int, Place] = {}
    on_teams: dict[int, dict[str, Place]] = defaultdict(dict)
    league_places, team_places = places(rows, "league_rank"), places(rows, "team_rank", "team")
    for row, league_place, team_place in zip(rows, league_places, team_places, strict=True):
        in_league[row["player_id"]] = league_place
        on_teams[row["player_id"]][row["team"]] = team_place
    ranked = in_league.keys() & {row["player_id"] for row in wanted}
    return {player: PlayerPlaces(in_league[player], on_teams[player]) for player in ranked}


def _spells(seen: list[Row]) -> list[Spell]:
    """One player's spells, in the order of the sightings that begin them."""
    seasons_by_team = defaultdict(list)
    for row in seen:
        seasons_by_team[row["team"]].append(row["season"])
    last_seasons = {
        (team, first_season): last_season
        for team, seasons in seasons_by_team.items()
        for first_season, last_season in unbroken_runs(seasons)
    }
    starts = [(row["team"], row["season"]) for row in seen]
    return [Spell(*start, last_seasons[start]) for start in starts if start in last_seasons]
