"""The players of a past day, ranked as `player_rankings` would have ranked them then."""

from collections import defaultdict
from datetime import date
from operator import itemgetter

import sqlalchemy as sa

from etl.core.ranking import rank_among
from etl.core.records import Row
from etl.db import catalog
from etl.db.models import Person, PlayerCareer, Team
from etl.db.reader import Rows
from etl.read.places import with_ranks
from etl.read.scope import Scope

_COLUMNS = ["as_of", *catalog.PUBLIC["player_rankings"].columns.split()]
_FROM_STINTS = (
    "season",
    "scoring",
    "team",
    "player_id",
    "first_name",
    "last_name",
    "full_name",
    "score",
)
_ORDER = itemgetter("league_rank", "last_name", "first_name", "player_id", "team")


def players_on(scope: Scope, day: date) -> Rows:
    """Those listed at the end of a loaded day. A position or a country is the latest known."""
    rosters = defaultdict(list)
    primary_scores: dict[int, int] = {}  # A player is ranked once, as his first team spells him.
    for row in _listed_on(scope, day):
        rosters[row["team"]].append(row)
        primary_scores.setdefault(row["player_id"], row["score"])
    scores = sorted(primary_scores.values())

    rows = []
    for roster in rosters.values():
        for row in with_ranks(roster, "score", "team_rank"):
            worked_out = {
                "as_of": day,
                "league_rank": rank_among(primary_scores[row["player_id"]], scores),
                "first_score": scope.tiles.score(row["first_name"]),
                "last_score": scope.tiles.score(row["last_name"]),
            }
            rows.append(row | worked_out)
    return Rows(_COLUMNS, sorted(rows, key=_ORDER))


def _listed_on(scope: Scope, day: date) -> list[Row]:
    """The day's stints, by team, with what else is known of the team and of the player."""
    stints = scope.reader.view("roster_stints_by_scoring")
    details = (Team.division, Team.conference, PlayerCareer.position_code, Person.birth_country)
    query = (
        sa.select(*stints.c[_FROM_STINTS], *details)
        .join(Team, (Team.season == stints.c.season) & (Team.team == stints.c.team))
        .join(PlayerCareer, PlayerCareer.player_id == stints.c.player_id)
        .join(Person, Person.player_id == stints.c.player_id)
        .where(stints.c.season == scope.season, stints.c.scoring == scope.scoring)
        .where(stints.c.first_day <= day, stints.c.last_day >= day)
    )
    return scope.reader.rows(query.order_by(stints.c.team))
