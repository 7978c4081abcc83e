"""The section that plays the playoff seeds out to a champion."""

from dataclasses import dataclass

from etl.core.records import Row
from etl.report.parts import teams_without_rosters
from etl.report.queries import Report

_PLAYOFF_TEAMS = 16
# The top two of each division are at home in the first round.
_HOME_SEEDS = ("1", "2")


@dataclass(frozen=True)
class Entrant:
    team: str
    name: str
    division: str
    seed: str
    total: int
    league_rank: int
    average_rank: int


@dataclass(frozen=True)
class Series:
    home: Entrant
    away: Entrant

    @property
    def winner(self) -> Entrant:
        """The higher total goes through, then the higher average, then the first code."""
        return min(
            self.home,
            self.away,
            key=lambda entrant: (entrant.league_rank, entrant.average_rank, entrant.team),
        )

    @property
    def is_tied(self) -> bool:
        return self.home.total == self.away.total


@dataclass(frozen=True)
class Conference:
    name: str
    rounds: list[list[Series]]

    @property
    def champion(self) -> Entrant:
        (last_series,) = self.rounds[-1]
        return last_series.winner


@dataclass(frozen=True)
class Playoffs:
    conferences: list[Conference]
    final: Series
    missing_teams: list[str]  # Those that could not get in, because their roster is missing.

    @property
    def has_tie(self) -> bool:
        rounds = [round_ for conference in self.conferences for round_ in conference.rounds]
        return self.final.is_tied or any(series.is_tied for round_ in rounds for series in round_)


def build_playoffs(report: Report) -> Playoffs | None:
    """The bracket, or None if the season's teams cannot fill one."""
    seeds = report.playoff_seeds
    if len(seeds) != _PLAYOFF_TEAMS:
        return None
    standings = {team["team"]: team for team in report.teams}
    entrants = {seed["team"]: _entrant(seed, standings[seed["team"]]) for seed in seeds}
    first_rounds: dict[str, list[Series]] = {}
    for seed in seeds:
        if seed["seed"] in _HOME_SEEDS:
            series = Series(entrants[seed["team"]], entrants[seed["opponent"]])
            first_rounds.setdefault(seed["conference"], []).append(series)
    one, other = [Conference(name, _play_out(series)) for name, series in first_rounds.items()]
    return Playoffs(
        conferences=[one, other],
        final=Series(one.champion, other.champion),
        missing_teams=[team["team"] for team in teams_without_rosters(report.teams)],
    )


def _entrant(seed: Row, standing: Row) -> Entrant:
    return Entrant(
        team=seed["team"],
        name=seed["team_name"],
        division=seed["division"],
        seed=seed["seed"],
        total=seed["total_score"],
        league_rank=standing["league_rank"],
        average_rank=standing["average_rank"],
    )


def _play_out(first_round: list[Series]) -> list[list[Series]]:
    """Every round of a conference. The winners of each two neighbouring series meet next."""
    rounds = [first_round]
    while len(rounds[-1]) > 1:
        winners = [series.winner for series in rounds[-1]]
        neighbours = zip(winners[::2], winners[1::2], strict=True)
        rounds.append([Series(home, away) for home, away in neighbours])
    return rounds
