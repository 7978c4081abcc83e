"""The section that lists every player, and that the search box filters."""

from dataclasses import dataclass

from etl.report.parts import PlayerName, player_name, position_code
from etl.report.queries import Report, SeasonPlayer
from etl.scoring.tiles import Tiles
from etl.show.notes import stored_word_list_note


@dataclass(frozen=True)
class ListedPlayer:
    rank: int
    name: PlayerName
    teams: list[str]
    position: str
    country_code: str | None
    score: int


@dataclass(frozen=True)
class Players:
    players: list[ListedPlayer]
    count_on_several_teams: int
    word_list_note: str | None


def build_players(report: Report) -> Players:
    return Players(
        players=[_listed_player(player, report.scope.tiles) for player in report.players],
        count_on_several_teams=sum(len(player.teams) > 1 for player in report.players),
        word_list_note=stored_word_list_note(report.scope),
    )


def _listed_player(player: SeasonPlayer, tiles: Tiles) -> ListedPlayer:
    row = player.row
    return ListedPlayer(
        rank=row["league_rank"],
        name=player_name(row, tiles, player.has_namesake),
        teams=player.teams,
        position=position_code(row),
        country_code=row["birth_country"],
        score=row["score"],
    )
