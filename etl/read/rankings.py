"""A ranking's rows, with some hidden. Hiding never changes a rank."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from etl.db.reader import Row, Rows
from etl.errors import SettingError
from etl.read.scope import Scope, one_of

log = logging.getLogger(__name__)

VIEWS = {
    "teams": "season_team_rankings",
    "divisions": "season_division_rankings",
    "conferences": "season_conference_rankings",
    "players": "season_player_rankings",
    "playoffs": "season_playoff_seeds",
    "countries": "season_country_rankings",
    "positions": "season_position_rankings",
}

_FILTER_COLUMNS = {
    "teams": "team",
    "exclude_teams": "team",
    "divisions": "division",
    "conferences": "conference",
    "countries": "birth_country",
    "positions": "position_code",
    "min_score": "score",
    "max_score": "score",
}


def ranking(scope: Scope, kind: str) -> Rows:
    if kind == "all-time":
        return scope.select("all_time_rankings", any_season=True)
    return scope.select(VIEWS[kind])


def filtered(scope: Scope, found: Rows, filters: Mapping[str, Sequence[str] | int]) -> Rows:
    """`filters` is keyed by option, such as `exclude_teams`."""
    rows = found.rows
    for option, wanted in filters.items():
        column = _FILTER_COLUMNS[option]
        if column not in found.columns:
            flag = option.replace("_", "-")
            raise SettingError(f"--{flag} does not apply: this ranking has no {column} column.")
        if isinstance(wanted, int):
            low, high = (wanted, inf) if option == "min_score" else (-inf, wanted)
            rows = [row for row in rows if low <= row[column] <= high]
        else:
            values = stored_values(scope, column, wanted, found.rows)
            rows = [row for row in rows if (row[column] in values) != (option == "exclude_teams")]
    return replace(found, rows=rows)


def stored_values(scope: Scope, column: str, typed: Sequence[str], rows: list[Row]) -> set[str]:
    """The values typed, as they are stored. An unknown one is an error that lists the valid."""
    if column == "birth_country":  # Any country is valid, though it may have no player.
        countries = {text.upper() for text in typed}
        if absent := countries - {row[column] for row in rows}:
            log.warning("No player was born in %s (codes are like CAN).", ", ".join(sorted(absent)))
        return countries
    if column == "position_code":
        valid = {row[column] for row in rows} | set("CLRDG")
    else:
        valid = {team[column] for team in scope.select(VIEWS["teams"]).rows}
    return {one_of(valid, text, column.removesuffix("_code")) for text in typed}


def top(found: Rows, count: int) -> Rows:
    """The best `count` rows, and any that tie with the last of them."""
    if len(found.rows) <= count:
        return found
    cutoff = sorted(map(_place, found.rows))[count - 1]
    return replace(found, rows=[row for row in found.rows if _place(row) <= cutoff])


def _place(row: Row) -> float:
    """Playoff seeds have no rank, and go by their totals."""
    return float((row["league_rank"] or inf) if "league_rank" in row else -row["total_score"])
