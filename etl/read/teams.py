"""Finds a team by its code, its city, its nickname or what fans call it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import sqlalchemy as sa

from etl.core.errors import SettingError
from etl.core.seasons import label
from etl.db.models import Team
from etl.read.names import search_terms, team_words

_FRANCHISES = sa.table("base_franchises", sa.column("team"), sa.column("franchise"))


class TeamName(NamedTuple):
    season: int  # 0 for a code that is known only from the list of franchises.
    team: str
    team_name: str
    franchise: str


def team_names(connection: sa.Connection) -> list[TeamName]:
    """Every team's name in every season, newest season first."""
    franchises = {row.team: row.franchise for row in connection.execute(sa.select(_FRANCHISES))}
    has_been_seen = Team.retired_at.is_(None) | Team.refreshed_at.is_not(None)
    teams = sa.select(Team.season, Team.team, Team.team_name).where(has_been_seen)
    stored = connection.execute(teams.order_by(Team.season.desc(), Team.team))
    former = [(0, team, "") for team in sorted({*franchises, *franchises.values()})]
    return [
        TeamName(season, team, name, franchises.get(team, team))
        for season, team, name in (*stored, *former)
    ]


def find_teams(
    names: Sequence[TeamName], typed: Iterable[str], season: int | None = None
) -> list[str]:
    """The codes, in the order typed. With no season, the newest that has each one decides."""
    return list(dict.fromkeys(find_team(names, text, season).team for text in typed))


def find_team(names: Sequence[TeamName], typed: str, season: int | None = None) -> TeamName:
    """The team that was typed. With a season, it must be one of that season's."""
    if season:
        in_season = [name for name in names if name.season == season]
        if found := best_match(in_season, typed):
            return found
    if found := best_match(names, typed):
        if not season:
            return found
        last = f" Its last stored season is {label(found.season)}." if found.season else ""
        raise SettingError(f"{_full(found)} is not a team in {label(season)}.{last}")
    shown = season or max((name.season for name in names), default=0)
    codes = ", ".join(name.team for name in names if name.season == shown)
    raise SettingError(f"Unknown team {typed!r}. Give a city or a nickname, or one of {codes}.")


def best_match(names: Sequence[TeamName], typed: str) -> TeamName | None:
    """The team that the text fits best, if any.

    A code comes before whole words of a name, and those before the starts of its words.
    """
    for name in names:
        if name.team == typed.strip().upper():
            return name
    terms = search_terms(typed)
    if not terms:
        return None
    found = _newest_matches(names, terms, _is_a_word)
    if not found:
        found = _newest_matches(names, terms, _starts_a_word)
    if len(found) > 1:
        teams = " or ".join(map(_full, found))
        raise SettingError(f"{typed!r} could be {teams}. Give one of those.")
    return found[0] if found else None


def _newest_matches(
    names: Sequence[TeamName], terms: list[str], fits: Callable[[str, TeamName], bool]
) -> list[TeamName]:
    """The teams that every term fits, in the newest season that has any."""
    for _, in_season in groupby(names, lambda name: name.season):
        found = [name for name in in_season if all(fits(term, name) for term in terms)]
        if found:
            return found
    return []


def _is_a_word(term: str, name: TeamName) -> bool:
    return term in team_words(name.team, name.team_name)


def _starts_a_word(term: str, name: TeamName) -> bool:
    return any(word.startswith(term) for word in team_words(name.team, name.team_name))


def _full(name: TeamName) -> str:
    return f"{name.team} ({name.team_name})" if name.team_name else name.team
