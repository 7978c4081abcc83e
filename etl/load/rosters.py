"""Saves a season: its teams, players and rosters, with the history and caches that follow."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

import sqlalchemy as sa

from etl.db.models import Player, RosterEntry, Season, State, Team
from etl.load.history import record_changes
from etl.load.rows import Row, insert_rows, replace_rows, save_rows, select_rows, update_rows
from etl.load.scores import cache_team_totals, score_new_names
from etl.load.state import current_season
from etl.records import Entry, SeasonRosters
from etl.seasons import label

Entries = Mapping[str, Mapping[int, Entry]]  # By team, then by player.


def save_season(connection: sa.Connection, fetched: SeasonRosters, now: datetime) -> Counter[str]:
    """Write what differs, and count it. A team with no roster in `fetched` keeps its own."""
    season = fetched.standings.season
    changes = Counter[str]()
    _save_season_itself(connection, fetched)
    changes["standings updated"] = _save_teams(connection, fetched, now)
    changes["birth countries corrected"] = _save_players(connection, fetched)

    stored_rows = select_rows(connection, RosterEntry, RosterEntry.__table__.c.season == season)
    stored = _entries(stored_rows)
    rosters = {
        # A skipped record could be anyone, so that reply removes nobody.
        team: {**stored.get(team, {}), **roster.entries} if roster.skipped else roster.entries
        for team, roster in fetched.rosters.items()
    }
    wanted_rows = _rows(season, {**stored, **rosters})
    if wanted_rows != stored_rows:
        replace_rows(connection, RosterEntry, stored_rows, wanted_rows)
        score_new_names(connection, season)
        cache_team_totals(connection, season=season)
    for team, entries in rosters.items():
        before = stored.get(team, {})
        changes["entries added"] += len(entries.keys() - before.keys())
        changes["entries removed"] += len(before.keys() - entries.keys())
        changes["entries changed"] += sum(entries.get(id, was) != was for id, was in before.items())
    if fetched.basis == "listed":
        changes += record_changes(connection, season, rosters, now)
    return +changes


def _save_season_itself(connection: sa.Connection, fetched: SeasonRosters) -> None:
    season = fetched.standings.season
    is_current = season == fetched.current_season
    seasons = Season.__table__.c
    was_followed = connection.scalar(sa.select(seasons.is_followed).where(seasons.season == season))
    row = {
        "season": season,
        "label": label(season),
        "standings_date": fetched.standings.date,
        "is_followed": is_current or bool(was_followed),
    }
    save_rows(connection, Season, [row], seasons.season == season)
    # History from an old copy of the source does not turn the current season back.
    if is_current or fetched.current_season > current_season(connection):
        save_rows(connection, State, [{"id": 1, "current_season": fetched.current_season}])


def _save_teams(connection: sa.Connection, fetched: SeasonRosters, now: datetime) -> int:
    season = fetched.standings.season
    rows = [
        {
            "season": season,
            "team": team.code,
            "team_name": team.name,
            "division": team.division,
            "conference": team.conference,
            "nhl_points": team.nhl_points,
        }
        for team in fetched.standings.teams
    ]
    updated = save_rows(connection, Team, rows, Team.__table__.c.season == season)
    refreshed = (
        {
            "season": season,
            "team": team,
            "roster_basis": fetched.basis,
            # A roster that had a record skipped is asked for again.
            "is_final": season < fetched.current_season and not roster.skipped,
            "refreshed_at": now,
        }
        for team, roster in fetched.rosters.items()
    )
    update_rows(connection, Team, refreshed)
    return updated


def _save_players(connection: sa.Connection, fetched: SeasonRosters) -> int:
    """Add new players, and keep the birth country that the newest season gives."""
    season = fetched.standings.season
    rosters = fetched.rosters.values()
    ids = {id for roster in rosters for id in roster.entries}
    countries = {
        id: country for roster in rosters for id, country in roster.birth_countries.items()
    }
    stored = select_rows(connection, Player, Player.__table__.c.player_id.in_(ids | set(countries)))
    # A country is kept even for a player on no roster yet: his club stats will not have it.
    new = (ids | set(countries)) - {id for id, _, _ in stored}
    insert_rows(
        connection,
        Player,
        [(id, countries.get(id), season if id in countries else None) for id in sorted(new)],
    )
    outdated = {
        id: country
        for id, country, as_of in stored
        if id in countries
        and (as_of or 0) <= season
        and (country, as_of) != (countries[id], season)
    }
    update_rows(
        connection,
        Player,
        (
            {"player_id": id, "birth_country": countries[id], "country_season": season}
            for id in outdated
        ),
    )
    return sum(country not in (None, countries[id]) for id, country in outdated.items())


def _entries(rows: set[Row]) -> Entries:
    entries: dict[str, dict[int, Entry]] = {}
    for _season, team, player_id, first_name, last_name, position_code, _is_primary in rows:
        entries.setdefault(team, {})[player_id] = Entry(first_name, last_name, position_code)
    return entries


def _rows(season: int, entries: Entries) -> set[Row]:
    first_teams: dict[int, str] = {}
    return {
        (season, team, player_id, *entry, first_teams.setdefault(player_id, team) == team)
        for team in sorted(entries)
        for player_id, entry in entries[team].items()
    }
