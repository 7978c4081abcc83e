"""Keeps the stored stints equal to those that the ledger gives."""

from collections.abc import Sequence

import sqlalchemy as sa

from etl.db.models import RosterStint, Team
from etl.load.rows import Differences, compare_rows, select_rows_of_players
from etl.rules.ledger import Change
from etl.rules.stints import stints


def compare_stints(
    connection: sa.Connection,
    season: int,
    ledger: Sequence[Change],
    players: set[int] | None = None,
) -> Differences:
    """Compare the stored stints of these players, or of all."""
    teams = connection.execute(sa.select(Team.team, Team.retired_at).filter_by(season=season))
    retirements = {team: retired_at.date() for team, retired_at in teams if retired_at}
    theirs = (change for change in ledger if players is None or change.player_id in players)
    wanted = (
        {
            "season": season,
            "player_id": stint.player_id,
            "team": stint.team,
            "first_day": stint.first_day,
            "last_day": stint.last_day,
            "first_name": stint.name[0],
            "last_name": stint.name[1],
        }
        for stint in stints(theirs, retirements)
    )
    stored = select_rows_of_players(connection, RosterStint, season, players)
    return compare_rows(RosterStint, stored, wanted)
