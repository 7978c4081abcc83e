"""The section with a list of the teams to pick from, and a card for each."""

from dataclasses import dataclass

from etl.read.moves import TeamSide, net
from etl.read.places import Place
from etl.read.rosters import RosterPlayer
from etl.read.standings import TeamStanding
from etl.read.team_pages import TeamPage
from etl.report.parts import PlayerName, player_name, position_code
from etl.report.queries import Report
from etl.report.timelines import TeamLine, total_lines
from etl.scoring.tiles import Tiles
from etl.show.notes import missed_days_note


@dataclass(frozen=True)
class TeamList:
    caption: str
    teams: list[TeamStanding]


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
class TeamCard:
    standing: TeamStanding
    ranks: list[CardRank]
    roster: list[RosterLine]
    short_lineup_size: int | None
    total_line: TeamLine | None
    moves: list[TeamSide]  # The newest day first.
    net_change: int
    missed_days_note: str | None


@dataclass(frozen=True)
class Teams:
    has_divisions: bool
    lists: list[TeamList]
    cards: list[TeamCard]


def build_teams(report: Report) -> Teams:
    lines = total_lines(report.score_history)
    tiles = report.scope.tiles
    return Teams(
        has_divisions=bool(report.divisions),
        lists=_team_lists(report),
        cards=[_card(page, lines.get(page.standing.team), tiles) for page in report.team_pages],
    )


def _team_lists(report: Report) -> list[TeamList]:
    """A list for each division, and one more for any teams that are in none."""
    divisions = dict.fromkeys(row["division"] for row in report.divisions)
    caption_for_the_rest = "No division" if divisions else "The league"
    lists = []
    for division in [*divisions, None]:
        teams = [page.standing for page in report.team_pages if page.standing.division == division]
        if teams:
            lists.append(TeamList(division or caption_for_the_rest, teams))
    return lists


def _card(page: TeamPage, total_line: TeamLine | None, tiles: Tiles) -> TeamCard:
    return TeamCard(
        standing=page.standing,
        ranks=_ranks(page.standing),
        roster=[_roster_line(player, tiles) for player in page.roster],
        short_lineup_size=page.short_lineup_size,
        total_line=total_line,
        moves=sorted(page.moves, key=lambda side: side.day, reverse=True),
        net_change=net(page.moves),
        missed_days_note=missed_days_note(page.moves),
    )


def _ranks(team: TeamStanding) -> list[CardRank]:
    """Its place in the league by each measure, and then in its division and its conference."""
    figures = team.figures
    measures = {"Total": figures.total, "Average": figures.average, "Line-up": figures.lineup}
    groups = [(team.division, team.in_division), (team.conference, team.in_conference)]
    return [
        *(
            CardRank(title, ranked.place, ranked.score)
            for title, ranked in measures.items()
            if ranked
        ),
        *(CardRank(group, place) for group, place in groups if group),
    ]


def _roster_line(player: RosterPlayer, tiles: Tiles) -> RosterLine:
    return RosterLine(
        name=player_name(player.row, tiles),
        position=position_code(player.row),
        score=player.row["score"],
        is_in_lineup=player.is_in_lineup,
    )
