"""The season and scoring system that a reading command is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from etl.core.errors import NoDataError, SettingError
from etl.core.records import Row, StoredList
from etl.core.seasons import FIRST_SEASON, LOST_SEASON, label, ranges, unbroken_runs
from etl.db.models import State, Team
from etl.db.queries import stored_list, stored_systems
from etl.db.reader import Reader, Rows
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import Tiles


@dataclass(frozen=True)
class Scope:
    reader: Reader
    season: int
    scoring: str
    tiles: Tiles
    roster_basis: str
    is_current: bool
    refreshed_at: datetime
    is_sample: bool
    stored_seasons: list[int]
    listed_seasons: set[int]  # The other stored seasons count everyone who played.
    gaps: list[Row]
    stale_teams: list[Row]  # Those of the current season that are over a day behind the rest.
    word_list: StoredList | None

    @property
    def lacks_older_seasons(self) -> bool:
        """Whether `backfill` has seasons left to load."""
        first_of_last_run, _ = unbroken_runs(self.stored_seasons)[-1]
        return not self.is_sample and first_of_last_run > FIRST_SEASON

    def select(self, view: str, any_season: bool = False, **values: Any) -> Rows:
        """This system's rows of the `_by_scoring` view: this season's, unless `any_season`."""
        season = {} if any_season else {"season": self.season}
        return self.reader.where(f"{view}_by_scoring", scoring=self.scoring, **season, **values)


def choose_scope(reader: Reader, season: int | None, scoring: str) -> Scope:
    """Check the season and system asked for. The default season is that of the plain views."""
    seasons = {row["season"]: row for row in reader.where("seasons").rows}
    if not seasons:
        raise NoDataError(
            f"The database {reader.location} has no rosters yet. `nhl-scrabble-etl run` loads them."
        )
    if season is not None and season not in seasons:
        raise SettingError(_why_not(season, list(seasons)))
    if season is None:
        season = reader.where("team_rankings").rows[0]["season"]
    row = seasons[season]
    systems = stored_systems(reader.connection)
    if scoring.lower() in TILE_SETS and scoring.lower() not in map(str.lower, systems):
        raise SettingError(
            f"The tile set {scoring.lower()} is not a stored system yet. "
            f"`nhl-scrabble-etl scoring add {scoring.lower()}` adds it."
        )
    scoring = one_of(systems, scoring, "scoring system")
    return Scope(
        reader=reader,
        season=row["season"],
        scoring=scoring,
        tiles=systems[scoring],
        roster_basis=row["roster_basis"],
        is_current=bool(row["is_current"]),
        refreshed_at=row["refreshed_at"],
        is_sample=is_sample(reader),
        stored_seasons=list(seasons),
        listed_seasons={
            stored["season"] for stored in seasons.values() if stored["roster_basis"] == "listed"
        },
        gaps=reader.where("etl_gaps", season=row["season"]).rows,
        stale_teams=_stale_teams(reader, row) if row["is_current"] else [],
        word_list=stored_list(reader.connection),
    )


def _stale_teams(reader: Reader, season: Row) -> list[Row]:
    is_behind = Team.refreshed_at < season["refreshed_at"] - timedelta(days=1)
    is_active = Team.retired_at.is_(None)
    query = sa.select(Team.team, Team.refreshed_at).order_by(Team.team)
    return reader.rows(query.where(Team.season == season["season"], is_active, is_behind))


def is_sample(reader: Reader) -> bool:
    return bool(reader.connection.scalar(sa.select(State.__table__.c.is_sample)))


def one_of(valid: Iterable[str | None], typed: str, what: str) -> str:
    """The valid value that was typed, in any case."""
    choices = {choice.casefold(): choice for choice in valid if choice}
    if typed.casefold() not in choices:
        listed = ", ".join(sorted(choices.values()))
        advice = f"Choose from {listed}." if choices else "This season has none."
        raise SettingError(f"Unknown {what} {typed!r}. {advice}")
    return choices[typed.casefold()]


def _why_not(season: int, stored: list[int]) -> str:
    choices = f"Choose from {ranges(stored)}"
    if season == LOST_SEASON:
        return f"There was no {label(season)} season: it was never played. {choices}."
    if season < FIRST_SEASON:
        return f"There was no {label(season)} season: the NHL began in 1917. {choices}."
    how = "`run` loads it once it has begun" if season > max(stored) else "load it with `backfill`"
    return f"Season {label(season)} is not stored. {choices}, or {how}."
