"""What `team` and the report show of a team."""

from collections.abc import Sequence
from dataclasses import dataclass

from etl.core.errors import SettingError
from etl.core.records import Row
from etl.core.seasons import label
from etl.read.moves import team_moves
from etl.read.rankings import VIEWS
from etl.read.scope import Scope, choose_scope
from etl.read.teams import best_match, find_team, team_names
from etl.rules.players import by_role


@dataclass(frozen=True)
class TeamPage:
    standing: Row
    roster: list[Row]  # Best first, each with `is_in_lineup`.
    moves: list[Row]


def choose_teams(
    scope: Scope, words: Sequence[str], is_season_given: bool
) -> tuple[Scope, list[str], list[str]]:
    """The one or two teams that were typed, with the scope to show them in, and notes on that.

    A team that is not in the season is shown in its last stored one. If the season was given, or
    the team has none stored, its franchise's team of that season is shown instead.
    """
    names = team_names(scope.reader.connection)
    in_season = [name for name in names if name.season == scope.season]
    whole = " ".join(words)  # The words of one name need no quotes.
    texts = [whole] if best_match(in_season, whole) or best_match(names, whole) else words
    found = [best_match(in_season, text) or find_team(names, text) for text in texts]
    notes, oldest = [], min(found, key=lambda name: name.season or scope.season)
    if not is_season_given and 0 < oldest.season < scope.season:
        notes.append(f"{label(oldest.season)} is the last stored season of the {oldest.team_name}.")
        scope = choose_scope(scope.reader, oldest.season, scope.scoring)

    teams = []
    then = {name.franchise: name for name in names if name.season == scope.season}
    for text, typed in zip(texts, found, strict=True):
        shown = typed if typed.season == scope.season else then.get(typed.franchise)
        shown = shown or find_team(names, text, scope.season)  # This says why there is none.
        if shown.team != typed.team:
            season = label(scope.season)
            notes.append(f"In {season} the franchise of {typed.team} was the {shown.team_name}.")
        teams.append(shown.team)
    if len(set(teams)) > 2:
        raise SettingError(f"Give one team, or two to compare, not {len(teams)}.")
    return scope, list(dict.fromkeys(teams)), notes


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
