"""The section with the season's best names, and the key to the tiles."""

from dataclasses import dataclass

from etl.report.parts import POSITION_NAMES, Rack, rack
from etl.report.queries import Report, SeasonPlayer
from etl.scoring.tiles import Tiles
from etl.show.spelling import letters_without_tiles

# The leaders are the players down to this rank.
_LAST_RANK_SHOWN = 5


@dataclass(frozen=True)
class Leader:
    rank: int
    name: Rack
    teams: list[str]
    position: str | None
    score: int


@dataclass(frozen=True)
class Leaders:
    players: list[Leader]
    alphabet: Rack
    folds_accents: bool
    letters_without_tiles: list[str]


def build_leaders(report: Report) -> Leaders:
    tiles = report.scope.tiles
    leaders = [player for player in report.players if player.row["league_rank"] <= _LAST_RANK_SHOWN]
    names = [player.row["full_name"] for player in report.players]
    return Leaders(
        players=[_leader(player, tiles) for player in leaders],
        alphabet=rack("".join(sorted(tiles.points)), tiles),
        folds_accents=tiles.folds,
        letters_without_tiles=letters_without_tiles(names, tiles),
    )


def _leader(player: SeasonPlayer, tiles: Tiles) -> Leader:
    row = player.row
    return Leader(
        rank=row["league_rank"],
        name=rack(row["full_name"], tiles),
        teams=player.teams,
        position=POSITION_NAMES.get(row["position_code"], row["position_code"]),
        score=row["score"],
    )
