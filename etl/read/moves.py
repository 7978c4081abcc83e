"""Who joined, left, moved or was renamed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from etl.db.reader import Rows
from etl.read.rankings import stored_values
from etl.read.scope import Scope


def moves(
    scope: Scope, since: datetime | None = None, teams: Sequence[str] = (), any_season: bool = False
) -> Rows:
    """Oldest first."""
    found = scope.select("roster_moves", any_season)
    rows = [row for row in found.rows if since is None or row["observed_at"] >= since]
    if teams:
        codes = stored_values(scope, "team", teams, rows)
        rows = [row for row in rows if codes & {row["from_team"], row["to_team"]}]
    return replace(found, rows=rows)
