"""Where a team, or a group of teams, stands by each measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from etl.core.records import Row
from etl.read.places import Place, places


@dataclass(frozen=True)
class RankedScore:
    score: float
    place: Place


@dataclass(frozen=True)
class Figures:
    """The scores of a team or of a group of teams. With no players, it has none."""

    player_count: int
    total: RankedScore | None
    average: RankedScore | None
    lineup: RankedScore | None

    @property
    def place(self) -> Place:
        """Its place by total."""
        return self.total.place if self.total else Place(None)

    @property
    def has_tie(self) -> bool:
        return any(
            score.place.is_tied for score in (self.total, self.average, self.lineup) if score
        )


@dataclass(frozen=True)
class TeamStanding:
    team: str
    name: str
    franchise: str
    division: str | None
    conference: str | None
    figures: Figures
    in_division: Place  # These two go by total.
    in_conference: Place
    nhl_points: int | None
    refreshed_at: datetime | None


def figures_of(rows: Sequence[Row]) -> list[Figures]:
    """The figures in each row of a whole ranking of teams, divisions or conferences."""
    totals = _ranked_scores(rows, "total_score", "league_rank")
    averages = _ranked_scores(rows, "average_score", "average_rank")
    lineups = _ranked_scores(rows, "lineup_score", "lineup_rank")
    return [
        Figures(row["player_count"], total, average, lineup)
        for row, total, average, lineup in zip(rows, totals, averages, lineups, strict=True)
    ]


def team_standings(rows: Sequence[Row]) -> dict[str, TeamStanding]:
    """Each team's standing, from all of a season's rows of `team_rankings`."""
    figures = figures_of(rows)
    in_division = places(rows, "division_rank", within="division")
    in_conference = places(rows, "conference_rank", within="conference")
    return {
        row["team"]: TeamStanding(
            team=row["team"],
            name=row["team_name"],
            franchise=row["franchise"],
            division=row["division"],
            conference=row["conference"],
            figures=figures[number],
            in_division=in_division[number],
            in_conference=in_conference[number],
            nhl_points=row["nhl_points"],
            refreshed_at=row["refreshed_at"],
        )
        for number, row in enumerate(rows)
    }


def _ranked_scores(
    rows: Sequence[Row], score_column: str, rank_column: str
) -> list[RankedScore | None]:
    return [
        RankedScore(row[score_column], place) if place.rank else None
        for row, place in zip(rows, places(rows, rank_column), strict=True)
    ]
