"""The season and scoring system that a reading command is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from etl.db.reader import Reader, Rows
from etl.errors import NoDataError, SettingError
from etl.seasons import label


@dataclass(frozen=True)
class Scope:
    reader: Reader
    season: int
    scoring: str
    roster_basis: str
    refreshed_at: datetime
    is_sample: bool

    def select(self, view: str, any_season: bool = False) -> Rows:
        """This system's rows of a view, in the view's order: this season's, unless `any_season`."""
        in_season = "" if any_season else " and season = :season"
        return self.reader.select(
            f"select * from {view} where scoring = :scoring{in_season}",
            season=self.season,
            scoring=self.scoring,
        )


def choose_scope(reader: Reader, season: int | None, scoring: str) -> Scope:
    """With no season given, the newest stored."""
    seasons = {row["season"]: row for row in reader.rows("select * from seasons")}
    if not seasons:
        raise NoDataError(
            f"The database {reader.location} has no rosters yet. `nhl-scrabble-etl run` loads them."
        )
    if season is not None and season not in seasons:
        raise SettingError(
            f"Season {label(season)} is not stored. Choose from {', '.join(map(label, seasons))}, "
            "or load it with `backfill`."
        )
    row = seasons[season or max(seasons)]
    systems = reader.column("select distinct scoring from letter_values")
    return Scope(
        reader=reader,
        season=row["season"],
        scoring=one_of(systems, scoring, "scoring system"),
        roster_basis=row["roster_basis"],
        refreshed_at=row["refreshed_at"],
        is_sample=is_sample(reader),
    )


def is_sample(reader: Reader) -> bool:
    return any(reader.column("select is_sample from base_state"))


def one_of(valid: Iterable[str | None], typed: str, what: str) -> str:
    """The valid value that was typed, in any case."""
    choices = {choice.casefold(): choice for choice in valid if choice}
    if typed.casefold() not in choices:
        listed = ", ".join(sorted(choices.values()))
        advice = f"Choose from {listed}." if choices else "This season has none."
        raise SettingError(f"Unknown {what} {typed!r}. {advice}")
    return choices[typed.casefold()]
