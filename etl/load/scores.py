"""The scoring systems, and the caches that follow from them: name scores and team totals."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from operator import itemgetter

import sqlalchemy as sa

from etl.core.lineups import lineup
from etl.core.records import Entries, Row
from etl.db.models import LetterValue, ListedTotal, NameScore, ScoringSystem, Season, TeamTotal
from etl.db.queries import stored_systems
from etl.load.ledger import read_ledger
from etl.load.listed_totals import compare_listed_totals
from etl.load.rows import Condition, analyze, delete_where, insert_rows, is_among, sync_rows
from etl.load.stored import stored_entries
from etl.scoring.tile_sets import DEFAULT_SYSTEM
from etl.scoring.tiles import Tiles

Scores = Mapping[str, Mapping[str, int]]  # By system, then by first or last name.


def score_names(systems: Mapping[str, Tiles], names: Collection[str]) -> Scores:
    """Score each name afresh under each system."""
    return {
        system: {name: tiles.score(name) for name in names} for system, tiles in systems.items()
    }


def name_score_rows(scores: Scores, names: Collection[str]) -> Iterator[Row]:
    for system in scores:
        for name in sorted(names):
            yield {"scoring": system, "name": name, "score": scores[system][name]}


def team_total_rows(scores: Scores, season: int, rosters: Mapping[str, Entries]) -> Iterator[Row]:
    """Each roster's total, and that of its best line-up, under each system."""
    for team, entries in rosters.items():
        for system, score_of in scores.items():
            players = [
                (score_of[entry.first_name] + score_of[entry.last_name], entry.position_code)
                for entry in entries.values()
            ]
            players.sort(key=itemgetter(0), reverse=True)
            dressed = lineup(players, position_of=itemgetter(1))
            yield {
                "season": season,
                "scoring": system,
                "team": team,
                "player_count": len(entries),
                "total_score": sum(score for score, _ in players),
                "lineup_score": sum(score for score, _ in dressed),
            }


def save_scores(
    connection: sa.Connection, season: int, rosters: Mapping[str, Entries], retired: Iterable[str]
) -> None:
    """Score the new names on rosters that have changed, and replace those teams' totals."""
    names: set[str] = set()
    for entries in rosters.values():
        for entry in entries.values():
            names.update((entry.first_name, entry.last_name))
    scores = score_names(stored_systems(connection), names)
    new_names = names - _scored_names(connection, is_among(connection, NameScore.name, names))
    insert_rows(connection, NameScore, name_score_rows(scores, new_names))
    where = (TeamTotal.season == season, TeamTotal.team.in_([*rosters, *retired]))
    sync_rows(connection, TeamTotal, team_total_rows(scores, season, rosters), *where)


def save_system(connection: sa.Connection, system: str, tiles: Tiles) -> int:
    """Store a system's values and every score under it. Returns how many names were scored."""
    row = {"scoring": system, "is_folded": tiles.folds}
    sync_rows(connection, ScoringSystem, [row], ScoringSystem.scoring == system)
    values = [
        {"scoring": system, "letter": letter, "points": points}
        for letter, points in tiles.points.items()
    ]
    sync_rows(connection, LetterValue, values, LetterValue.scoring == system)

    names = _scored_names(connection)
    scores = score_names({system: tiles}, names)
    sync_rows(connection, NameScore, name_score_rows(scores, names), NameScore.scoring == system)
    for season in connection.scalars(sa.select(Season.season)).all():
        totals = team_total_rows(scores, season, stored_entries(connection, season))
        where = (TeamTotal.season == season, TeamTotal.scoring == system)
        sync_rows(connection, TeamTotal, totals, *where)
        compare_listed_totals(connection, season, read_ledger(connection, season)).write(connection)
    analyze(connection, (ScoringSystem, NameScore, TeamTotal, ListedTotal))
    return len(names)


def remove_system(connection: sa.Connection, system: str) -> None:
    """Delete a system and its scores."""
    # This goes table by table, so that an error can say whose foreign key is in the way.
    for model in (ListedTotal, TeamTotal, NameScore, LetterValue, ScoringSystem):
        delete_where(connection, model, model.__table__.c.scoring == system)


def _scored_names(connection: sa.Connection, *where: Condition) -> set[str]:
    query = sa.select(NameScore.name).where(NameScore.scoring == DEFAULT_SYSTEM, *where)
    return set(connection.scalars(query).all())
