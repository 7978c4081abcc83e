"""Reads what the rules need to know of the database."""

from collections import defaultdict
from datetime import datetime

import sqlalchemy as sa

from etl.core.records import Entry, Standing
from etl.core.seasons import following
from etl.db.models import RosterEntry, RosterLoad, Season, SeasonGap, State, Team
from etl.load.ledger import read_ledger
from etl.load.rows import count_rows, select_rows
from etl.rules.gaps import Gap
from etl.rules.plan import SeasonPlan
from etl.rules.stored import StoredLeague, StoredRosters, StoredSeason, TeamState


def stored_league(connection: sa.Connection) -> StoredLeague:
    """The state of every season and team, for the planner."""
    teams: dict[int, dict[str, TeamState]] = defaultdict(dict)
    states = Team.__table__.c["roster_basis", "is_final", "missing_since", "retired_at"]
    for season, team, *state in connection.execute(sa.select(Team.season, Team.team, *states)):
        teams[season][team] = TeamState(*state)
    gaps: dict[int, dict[str, Gap]] = defaultdict(dict)
    for row in select_rows(connection, SeasonGap):
        gaps[row["season"]][row["team"]] = Gap(
            kind=row["kind"],
            message=row["message"],
            fingerprint=row["answer"],
            first_seen_at=row["first_seen_at"],
            is_permanent=row["is_known"],
        )

    # A season may have gaps before it has a row.
    seasons = {season: StoredSeason(gaps=gaps[season]) for season in gaps}
    for row in select_rows(connection, Season):
        season = row["season"]
        seasons[season] = StoredSeason(
            row["standings_date"], row["is_followed"], teams[season], gaps[season]
        )
    return StoredLeague(current_season(connection), seasons)


def stored_rosters(connection: sa.Connection, plan: SeasonPlan) -> StoredRosters:
    """What the replies for a season are to be judged against."""
    season = plan.season
    standings = sa.select(*Team.__table__.c[Standing._fields]).where(Team.season == season)
    loads_by_team = (
        sa.select(RosterLoad.team, sa.func.count(), sa.func.max(RosterLoad.loaded_at))
        .where(RosterLoad.season == season)
        .group_by(RosterLoad.team)
    )
    loads = connection.execute(loads_by_team).all()
    in_next_season = (Team.season == following(season), Team.retired_at.is_(None))
    return StoredRosters(
        entries=stored_entries(connection, season) if plan.stored_season.teams else {},
        ledger=read_ledger(connection, season) if plan.basis == "listed" else (),
        team_count_next_season=count_rows(connection, Team, *in_next_season),
        standings={row.team: Standing(*row) for row in connection.execute(standings)},
        teams_loaded_repeatedly={team for team, count, _ in loads if count > 1},
        last_load_days={team: last_load.date() for team, _, last_load in loads},
    )


def stored_entries(connection: sa.Connection, season: int) -> dict[str, dict[int, Entry]]:
    """A season's rosters, by team and then by player."""
    entries: dict[str, dict[int, Entry]] = {}
    columns = RosterEntry.__table__.c[("team", "player_id", *Entry._fields)]
    query = sa.select(*columns).filter_by(season=season).order_by("team", "player_id")
    for team, player_id, *values in connection.execute(query).all():
        entries.setdefault(team, {})[player_id] = Entry(*values)
    return entries


def current_season(connection: sa.Connection) -> int:
    """The current season as last seen, or 0."""
    return connection.scalar(sa.select(State.current_season)) or 0


def latest_roster_load(connection: sa.Connection) -> datetime | None:
    return connection.scalar(sa.select(sa.func.max(Team.refreshed_at)))


def seasons_loaded_at(connection: sa.Connection, time: datetime) -> list[int]:
    query = sa.select(Team.season).filter_by(refreshed_at=time).distinct()
    return sorted(connection.scalars(query))
