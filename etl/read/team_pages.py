"""What `team` and the report show of a team."""

from collections.abc import Sequence
from dataclasses import dataclass

from etl.core.errors import SettingError
from etl.core.records import Row
from etl.core.seasons import label
from etl.read.moves import team_moves
from etl.read.ranking_kinds import KINDS
from etl.read.rankings import lineup_size, roster_of
from etl.read.scope import Scope, choose_scope
from etl.read.teams import best_match, find_team, team_names

# Two teams fit side by side in a terminal.
_MOST_TEAMS = 2
_RANK_COLUMNS = ("league_rank", "average_rank", "lineup_rank")


@dataclass(frozen=True)
class TeamPage:
    """A team in one season."""

    standing: Row
    roster: list[Row]  # Best first, each with `is_in_lineup`.
    moves: list[Row]
    tied_ranks: list[str]  # The columns of `standing` whose rank another team has too.

    @property
    def lineup_size(self) -> int:
        return lineup_size(self.roster)


def choose_teams(
    scope: Scope, words: Sequence[str], is_season_given: bool
) -> tuple[Scope, list[str], list[str]]:
    """The one or two teams that were typed, with the scope to show them in, and notes on that.

    A team that is not in the season is shown in its last stored one. If the season was given, or
    the team has none stored, its franchise's team of that season is shown instead.
    """
    names = team_names(scope.reader.connection)
    names_in_season = [name for name in names if name.season == scope.season]
    phrase = " ".join(words)  # The words of one name need no quotes.
    is_one_name = best_match(names_in_season, phrase) or best_match(names, phrase)
    texts = [phrase] if is_one_name else words
    matches = [best_match(names_in_season, text) or find_team(names, text) for text in texts]

    notes = []
    former_teams = [match for match in matches if match.season and match.season < scope.season]
    if former_teams and not is_season_given:
        oldest = min(former_teams, key=lambda match: match.season)
        notes.append(f"{label(oldest.season)} is the last stored season of the {oldest.team_name}.")
        scope = choose_scope(scope.reader, oldest.season, scope.scoring)

    teams = []
    by_franchise = {name.franchise: name for name in names if name.season == scope.season}
    for text, match in zip(texts, matches, strict=True):
        if match.season == scope.season:
            shown = match
        elif match.franchise in by_franchise:
            shown = by_franchise[match.franchise]
        else:
            shown = find_team(names, text, scope.season)  # This says why there is none.
        if shown.team != match.team:
            season = label(scope.season)
            notes.append(f"In {season} the franchise of {match.team} was the {shown.team_name}.")
        teams.append(shown.team)

    distinct_teams = list(dict.fromkeys(teams))
    if len(distinct_teams) > _MOST_TEAMS:
        raise SettingError(f"Give one team, or two to compare, not {len(teams)}.")
    return scope, distinct_teams, notes


def team_pages(scope: Scope, teams: Sequence[str], players: list[Row]) -> list[TeamPage]:
    """A page for each team, in the order given. `players` are the season's, best first."""
    standings = {row["team"]: row for row in scope.select(KINDS["teams"].view).rows}
    for team in teams:
        if team not in standings:
            raise SettingError(f"{team} has left the standings of {label(scope.season)}.")
    moves = team_moves(scope, teams)
    return [
        TeamPage(
            standings[team], roster_of(team, players), moves[team], _tied_ranks(team, standings)
        )
        for team in teams
    ]


def _tied_ranks(team: str, standings: dict[str, Row]) -> list[str]:
    others = [row for code, row in standings.items() if code != team]
    return [
        column
        for column in _RANK_COLUMNS
        if any(other[column] == standings[team][column] for other in others)
    ]


def franchise_seasons(scope: Scope, pages: Sequence[TeamPage]) -> list[Row]:
    """The standing of the teams' franchises in every stored season."""
    franchises = {page.standing["franchise"] for page in pages}
    return scope.select(KINDS["teams"].view, any_season=True, franchise=franchises).rows
