"""What is already stored, as a job needs to know it before it fetches anything."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from etl.db.models import Season, State, Team
from etl.errors import SettingError


@dataclass(frozen=True)
class StoredSeason:
    standings_date: date
    is_followed: bool
    has_played_rosters: bool
    is_final: Mapping[str, bool]  # By team.

    @property
    def is_finished(self) -> bool:
        return all(self.is_final.values())


def stored_seasons(connection: sa.Connection) -> dict[int, StoredSeason]:
    seasons, teams = Season.__table__, Team.__table__
    is_final: dict[int, dict[str, bool]] = {}
    played = set()
    for team in connection.execute(
        sa.select(teams.c.season, teams.c.team, teams.c.is_final, teams.c.roster_basis)
    ):
        is_final.setdefault(team.season, {})[team.team] = team.is_final
        if team.roster_basis == "played":
            played.add(team.season)
    return {
        row.season: StoredSeason(
            row.standings_date, row.is_followed, row.season in played, is_final[row.season]
        )
        for row in connection.execute(sa.select(seasons))
    }


def current_season(connection: sa.Connection) -> int:
    """The current season as last seen, or 0."""
    return connection.scalar(sa.select(State.__table__.c.current_season)) or 0


def refuse_to_mix(connection: sa.Connection, is_sample: bool) -> None:
    holds_sample = connection.scalar(sa.select(State.__table__.c.is_sample))
    if holds_sample is not None and holds_sample != is_sample:
        held = "the demo's invented sample" if holds_sample else "real data"
        raise SettingError(
            f"This database holds {held}, and sample and real data never mix. "
            "Give another --database-url."
        )


def claim(connection: sa.Connection, is_sample: bool) -> None:
    """Mark the database as holding sample or real data, with the first data that it gets."""
    state = State.__table__
    connection.execute(
        state.update().where(state.c.is_sample.is_(None)).values(is_sample=is_sample)
    )
