"""What `team` and the report show of a team."""

from collections.abc import Sequence
from dataclasses import dataclass

from etl.core.errors import SettingError
from etl.core.records import Row
from etl.core.seasons import label
from etl.read.moves import team_moves
from etl.read.rankings import VIEWS
from etl.read.scope import Scope
from etl.read.teams import AmbiguousTeamError, find_teams, team_names
from etl.rules.players import by_role


@dataclass(frozen=True)
class TeamPage:
    standing: Row
    roster: list[Row]  # Best first, each with `is_in_lineup`.
    moves: list[Row]


def typed_teams(scope: Scope, words: Sequence[str]) -> list[str]:
    """One or two teams. The words of one name need no quotes."""
    names = team_names(scope.reader.connection)
    try:
        return find_teams(names, [" ".join(words)], scope.season)
    except AmbiguousTeamError:
        raise
    except SettingError:
        teams = find_teams(names, words, scope.season)
    if len(teams) > 2:
        raise SettingError(f"Give one team, or two to compare, not {len(teams)}.")
    return teams


def team_pages(scope: Scope, teams: Sequence[str], players: list[Row]) -> list[TeamPage]:
    """`players` are the season's, best first."""
    standings = {row["team"]: row for row in scope.select(VIEWS["teams"]).rows}
    if retired := [team for team in teams if team not in standings]:
        raise SettingError(f"{retired[0]} has left the standings of {label(scope.season)}.")
    moves = team_moves(scope, teams)
    pages = []
    for team in teams:
        theirs = [row for row in players if row["team"] == team]
        theirs.sort(key=lambda row: row["team_rank"])
        roles = by_role(theirs, lambda row: row["position_code"])
        dressed = {row["player_id"] for places, rows in roles for row in rows[:places]}
        roster = [row | {"is_in_lineup": row["player_id"] in dressed} for row in theirs]
        pages.append(TeamPage(standings[team], roster, moves[team]))
    return pages


def franchise_seasons(scope: Scope, pages: Sequence[TeamPage]) -> list[Row]:
    franchises = {page.standing["franchise"] for page in pages}
    return scope.select(VIEWS["teams"], any_season=True, franchise=franchises).rows
