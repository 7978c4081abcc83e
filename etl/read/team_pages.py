"""What `team` and the report show of a team."""

from collections.abc import Sequence
from dataclasses import dataclass

from etl.core.days import end_of_day
from etl.core.errors import SettingError
from etl.core.records import Row
from etl.core.seasons import label
from etl.db import catalog
from etl.db.reader import Rows
from etl.read.history import dated_team_ranking
from etl.read.moves import MoveFilter, TeamSide, team_sides
from etl.read.ranking_kinds import KINDS
from etl.read.rankings import AskedDay
from etl.read.rosters import RosterPlayer, roster_of, short_lineup_size
from etl.read.scope import Scope, choose_scope
from etl.read.standings import TeamStanding, team_standings
from etl.read.teams import best_match, find_team, team_names

# Two teams fit side by side in a terminal.
_MOST_TEAMS = 2


@dataclass(frozen=True)
class TeamPage:
    """A team in one season."""

    standing: TeamStanding
    roster: list[RosterPlayer]  # Best first.
    moves: list[TeamSide]

    @property
    def short_lineup_size(self) -> int | None:
        return short_lineup_size(self.roster)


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
    standings = team_standings(scope.select(KINDS["teams"].view).rows)
    for team in teams:
        if team not in standings:
            raise SettingError(f"{team} has left the standings of {label(scope.season)}.")
    moves = team_sides(scope, teams)
    return [TeamPage(standings[team], roster_of(team, players), moves[team]) for team in teams]


def past_team_pages(
    scope: Scope, teams: Sequence[str], players: list[Row], day: AskedDay
) -> list[TeamPage]:
    """As `team_pages`, at the end of a day. `players` are those of that day."""
    franchises = {name.team: name.franchise for name in team_names(scope.reader.connection)}
    not_in_history = dict.fromkeys(catalog.PUBLIC["team_rankings"].columns.split())
    table = dated_team_ranking(scope, by=None, as_of=day.loaded, since=None).rows
    standings = team_standings(
        [not_in_history | row | {"franchise": franchises[row["team"]]} for row in table]
    )
    for team in teams:
        if team not in standings:
            raise SettingError(f"{team} had no listed roster on {day.asked}.")
    moves = team_sides(scope, teams, MoveFilter(until=end_of_day(day.loaded)))
    return [
        TeamPage(standings[team], roster_of(team, players, has_lineup=False), moves[team])
        for team in teams
    ]


def rosters_to_export(pages: Sequence[TeamPage], columns: list[str], has_lineups: bool) -> Rows:
    """The teams' rows of a ranking of players with these columns, and who is in a line-up."""
    players = [player for page in pages for player in page.roster]
    if not has_lineups:
        return Rows(columns, [player.row for player in players])
    rows = [player.row | {"is_in_lineup": player.is_in_lineup} for player in players]
    return Rows([*columns, "is_in_lineup"], rows)


def franchise_seasons(scope: Scope, pages: Sequence[TeamPage]) -> list[Row]:
    """The standing of the teams' franchises in every stored season."""
    franchises = {page.standing.franchise for page in pages}
    return scope.select(KINDS["teams"].view, any_season=True, franchise=franchises).rows
