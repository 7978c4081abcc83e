"""Plays the playoff seeds out to a champion."""

from dataclasses import dataclass

from etl.core.records import Row


@dataclass(frozen=True)
class Series:
    pair: tuple[Row, Row]
    winner: Row

    @property
    def is_tied(self) -> bool:
        return bool(self.pair[0]["total_score"] == self.pair[1]["total_score"])


@dataclass(frozen=True)
class Bracket:
    conferences: dict[str, list[list[Series]]]  # Each one's rounds.
    final: Series


def bracket(seeds: list[Row], teams: list[Row]) -> Bracket | None:
    """The higher total goes through, then the higher average, then the first code."""
    if len(seeds) != 16:
        return None
    ranks = {row["team"]: (row["league_rank"], row["average_rank"], row["team"]) for row in teams}
    by_team = {row["team"]: row for row in seeds}

    def play(entrants: list[Row]) -> list[Series]:
        pairs = zip(entrants[::2], entrants[1::2], strict=True)
        return [Series(pair, min(pair, key=lambda row: ranks[row["team"]])) for pair in pairs]

    conferences = {}
    for conference in dict.fromkeys(row["conference"] for row in seeds):
        hosts = [r for r in seeds if r["conference"] == conference and r["seed"] in ("1", "2")]
        rounds = [play([team for host in hosts for team in (host, by_team[host["opponent"]])])]
        while len(rounds[-1]) > 1:
            rounds.append(play([series.winner for series in rounds[-1]]))
        conferences[conference] = rounds
    (final,) = play([rounds[-1][0].winner for rounds in conferences.values()])
    return Bracket(conferences, final)
