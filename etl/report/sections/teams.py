"""The section with a list of the teams to pick from, and a card for each."""

from dataclasses import dataclass
from datetime import date, datetime
from operator import itemgetter

from etl.core.records import Row
from etl.read.moves import net
from etl.read.team_pages import TeamPage
from etl.report.parts import (
    Place,
    PlayerName,
    place_among,
    player_name,
    position_code,
    short_lineup_size,
)
from etl.report.queries import Report
from etl.report.timelines import TeamLine, total_lines
from etl.scoring.tiles import Tiles
from etl.show.moves import describe_team_move
from etl.show.notes import missed_days_note

# The title, score column and rank column of each measure on a card.
_MEASURES = [
    ("Total", "total_score", "league_rank"),
    ("Average", "average_score", "average_rank"),
    ("Line-up", "lineup_score", "lineup_rank"),
]


@dataclass(frozen=True)
class ListedTeam:
    team: str
    place: Place
    total: int | None  # None if its roster is missing.


@dataclass(frozen=True)
class TeamList:
    caption: str
    teams: list[ListedTeam]


@dataclass(frozen=True)
class CardRank:
    title: str
    place: Place
    score: float | None = None  # None within a division or a conference, which go by total.


@dataclass(frozen=True)
class RosterLine:
    name: PlayerName
    position: str
    score: int
    is_in_lineup: bool


@dataclass(frozen=True)
class CardMove:
    day: date
    player: str
    previous_name: str | None
    description: str
    score_change: int


@dataclass(frozen=True)
class TeamCard:
    team: str
    name: str
    refreshed_at: datetime | None
    ranks: list[CardRank]
    roster: list[RosterLine]
    short_lineup_size: int | None
    total_line: TeamLine | None
    moves: list[CardMove]  # The newest day first.
    net_change: int
    missed_days_note: str | None


@dataclass(frozen=True)
class Teams:
    has_divisions: bool
    lists: list[TeamList]
    cards: list[TeamCard]


def build_teams(report: Report) -> Teams:
    lines = total_lines(report.score_history)
    renamings = [move for move in report.moves if move["previous_name"]]
    return Teams(
        has_divisions=bool(report.divisions),
        lists=_team_lists(report),
        cards=[
            _card(report, page, lines.get(page.standing["team"]), renamings)
            for page in report.team_pages
        ],
    )


def _team_lists(report: Report) -> list[TeamList]:
    """A list for each division, and one more for any teams that are in none."""
    divisions = dict.fromkeys(row["division"] for row in report.divisions)
    caption_for_the_rest = "No division" if divisions else "The league"
    lists = []
    for division in [*divisions, None]:
        members = [team for team in report.teams if team["division"] == division]
        rank_column = "division_rank" if division else "league_rank"
        teams = [_listed_team(team, members, rank_column) for team in members]
        if teams:
            lists.append(TeamList(division or caption_for_the_rest, teams))
    return lists


def _listed_team(team: Row, members: list[Row], rank_column: str) -> ListedTeam:
    total = team["total_score"] if team["player_count"] else None
    return ListedTeam(team["team"], place_among(members, team, rank_column), total)


def _card(
    report: Report, page: TeamPage, total_line: TeamLine | None, renamings: list[Row]
) -> TeamCard:
    team = page.standing
    newest_first = sorted(page.moves, key=lambda side: side["day"], reverse=True)
    return TeamCard(
        team=team["team"],
        name=team["team_name"],
        refreshed_at=team["refreshed_at"],
        ranks=_ranks(team, report.teams),
        roster=[_roster_line(player, report.scope.tiles) for player in page.roster],
        short_lineup_size=short_lineup_size(page),
        total_line=total_line,
        moves=[_card_move(side, renamings) for side in newest_first],
        net_change=net(page.moves),
        missed_days_note=missed_days_note(page.moves),
    )


def _ranks(team: Row, teams: list[Row]) -> list[CardRank]:
    """Its place in the league by each measure, and then in its division and its conference."""
    ranks = [
        CardRank(title, place_among(teams, team, rank_column), team[score_column])
        for title, score_column, rank_column in _MEASURES
    ]
    for kind in ("division", "conference"):
        if group := team[kind]:
            members = [other for other in teams if other[kind] == group]
            ranks.append(CardRank(group, place_among(members, team, f"{kind}_rank")))
    return ranks


def _roster_line(player: Row, tiles: Tiles) -> RosterLine:
    return RosterLine(
        name=player_name(player, tiles),
        position=position_code(player),
        score=player["score"],
        is_in_lineup=player["is_in_lineup"],
    )


def _card_move(side: Row, renamings: list[Row]) -> CardMove:
    return CardMove(
        day=side["day"],
        player=side["full_name"],
        previous_name=_previous_name(side, renamings),
        description=describe_team_move(side),
        score_change=side["score_change"],
    )


def _previous_name(side: Row, renamings: list[Row]) -> str | None:
    """The name that the player had before this move, if the card gives him a new one."""
    identity = itemgetter("observed_at", "player_id", "full_name")
    for move in renamings:
        if identity(move) == identity(side):
            return str(move["previous_name"])
    return None
