"""Removes a day or a season, and whatever followed only from it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime

import sqlalchemy as sa

from etl.db.models import (
    NameScore,
    Person,
    RosterChange,
    RosterEntry,
    RosterLoad,
    RosterMove,
    Season,
    State,
    Team,
    all_models,
)
from etl.load.careers import players_of_season, save_careers
from etl.load.derived import names_in_use
from etl.load.history import rewrite_history
from etl.load.ledger import ledger_rows, read_ledger
from etl.load.rows import (
    Differences,
    delete_rows,
    delete_where,
    is_among,
    select_rows,
    sync_rows,
    update_where,
)
from etl.load.stored import current_season
from etl.rules.ledger import without_day
from etl.rules.players import SEASON_COLUMNS


def forget_day(
    connection: sa.Connection, season: int, day: date, next_loads: Mapping[str, datetime | None]
) -> Differences:
    """Take a day out of the history of the teams in `next_loads`. Says how the moves changed."""
    ledger = without_day(read_ledger(connection, season), day, next_loads)
    with _forgetting(connection, season):
        rows = ledger_rows(season, ledger)
        sync_rows(connection, RosterChange, rows, RosterChange.season == season)
    where = (RosterLoad.season == season, RosterLoad.team.in_(next_loads))
    loads = select_rows(connection, RosterLoad, *where)
    delete_rows(connection, RosterLoad, [row for row in loads if row["loaded_at"].date() == day])
    return rewrite_history(connection, season).moves


def forget_season(connection: sa.Connection, season: int) -> tuple[int, int, int]:
    """Delete a season. Returns how many teams, roster entries and moves it had."""
    removed = {}
    with _forgetting(connection, season):
        for model in reversed(all_models()):
            if "season" in model.__table__.c:
                removed[model] = delete_where(connection, model, model.__table__.c.season == season)
    for column in SEASON_COLUMNS.values():  # Any other season may now correct what this one gave.
        update_where(connection, Person, Person.__table__.c[column] == season, **{column: None})
    newest = sa.select(sa.func.max(Season.season)).where(Season.is_followed).scalar_subquery()
    if season == current_season(connection):
        # Left open, the `played` rosters of the season before would be taken for its summer.
        played = (Team.season == newest, Team.roster_basis == "played")
        update_where(connection, Team, *played, is_final=True)
    update_where(connection, State, State.current_season == season, current_season=newest)
    return removed[Team], removed[RosterEntry], removed[RosterMove]


@contextmanager
def _forgetting(connection: sa.Connection, season: int) -> Iterator[None]:
    """After a block that takes rows out of a season, mend its players' careers and name scores."""
    names, players = names_in_use(connection), players_of_season(connection, season)
    yield
    unused = names - names_in_use(connection)
    delete_where(connection, NameScore, is_among(connection, NameScore.name, unused))
    save_careers(connection, players)
