"""Hides some of a ranking's rows. That never changes a rank."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import sqlalchemy as sa

from etl.core.errors import SettingError
from etl.core.lineups import role_of
from etl.core.records import Row
from etl.db.models import Person, RosterEntry
from etl.read.names import country_code
from etl.read.ranking_kinds import KINDS
from etl.read.rankings import Ranking
from etl.read.scope import Scope, one_of
from etl.read.sightings import sightings
from etl.read.teams import find_team, find_teams, team_names

log = logging.getLogger(__name__)

_COLUMNS = {
    "teams": "team",
    "exclude_teams": "team",
    "divisions": "division",
    "conferences": "conference",
    "countries": "birth_country",
    "positions": "position_code",
    "min_score": "score",
    "max_score": "score",
}
_OF_A_CAREER = {"birth_country": Person.__table__, "position_code": RosterEntry.__table__}


def filtered(scope: Scope, ranking: Ranking, filters: Mapping[str, Any]) -> Ranking:
    """The rows that pass every filter. `filters` is keyed by option, such as `exclude_teams`."""
    rows = ranking.rows
    hidden_rows = []
    notes = []
    for option, typed in filters.items():
        column = _COLUMNS[option]
        if ranking.kind == "all-time" and column == "team":
            teams = _teams_of_franchises(scope, typed)
            notes.append(f"A team stands for its whole franchise here: {', '.join(sorted(teams))}.")
            seasons = _seasons_with(scope, teams)
            matches = [row["player_id"] in seasons for row in rows]
            if option == "teams":
                ranking = replace(ranking, seasons_with_teams=seasons)
        elif ranking.kind == "all-time" and column in _OF_A_CAREER:
            players = _players_who_ever_matched(scope, option, typed)
            matches = [row["player_id"] in players for row in rows]
        elif column in ranking.columns:
            fits = _filter_for(scope, option, typed, ranking.rows)
            matches = [fits(row[column]) for row in rows]
        else:
            flag = option.replace("_", "-")
            raise SettingError(f"--{flag} does not apply: this ranking has no {column} column.")
        if option == "exclude_teams":
            matches = [not is_match for is_match in matches]
        hidden_rows += [row for row, is_match in zip(rows, matches, strict=True) if not is_match]
        rows = list(compress(rows, matches))
    return replace(ranking, rows=rows, hidden_rows=hidden_rows, notes=tuple(notes))


def _teams_of_franchises(scope: Scope, typed: Sequence[str]) -> set[str]:
    names = team_names(scope.reader.connection)
    franchises = {find_team(names, text).franchise for text in typed}
    return {name.team for name in names if name.franchise in franchises}


def _seasons_with(scope: Scope, teams: set[str]) -> dict[int, set[int]]:
    """The seasons that each player spent with any of the teams."""
    seasons = defaultdict(set)
    for row in sightings(scope.reader, "team", teams):
        seasons[row["player_id"]].add(row["season"])
    return seasons


def _players_who_ever_matched(scope: Scope, option: str, typed: Any) -> set[int]:
    """The ids of the players who were born there, or have had that position on any roster."""
    column = _COLUMNS[option]
    table = _OF_A_CAREER[column]
    rows = scope.reader.rows(sa.select(table.c.player_id, table.c[column]).distinct())
    fits = _filter_for(scope, option, typed, rows)
    return {row["player_id"] for row in rows if fits(row[column])}


def _filter_for(
    scope: Scope, option: str, typed: Any, rows: Sequence[Row]
) -> Callable[[Any], bool]:
    """A test of one column's value. An unknown value is an error that lists the valid ones."""
    column = _COLUMNS[option]
    if option == "min_score":
        return lambda score: bool(score >= typed)
    if option == "max_score":
        return lambda score: bool(score <= typed)
    if column == "team":
        teams = find_teams(team_names(scope.reader.connection), typed, scope.season)
        return lambda team: team in teams
    if column == "birth_country":  # Any country is valid, though it may have no player.
        countries = set(map(country_code, typed))
        if absent := countries - {row[column] for row in rows}:
            names = ", ".join(sorted(absent))
            log.warning("No player was born in %s, if that is a country's name or code.", names)
        return lambda country: country in countries
    if column == "position_code":
        valid = {row[column] for row in rows} | set("CLRDG")
        codes = {_position(valid, text) for text in typed}
        return lambda code: code in codes or role_of(code) in codes
    valid = {team[column] for team in scope.select(KINDS["teams"].view).rows}
    groups = {one_of(valid, text, column) for text in typed}  # Divisions or conferences.
    return lambda group: group in groups


def _position(valid: set[str | None], typed: str) -> str:
    if typed.upper() == "F":
        return "F"
    try:
        return one_of(valid, typed, "position")
    except SettingError as error:
        raise SettingError(f"{error} F is any forward.") from None
