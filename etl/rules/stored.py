"""What the rules need to know of the database."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from etl.core.records import Basis, Entries, Name, Standing
from etl.rules.gaps import WHOLE_SEASON, Gap
from etl.rules.ledger import Change, listed_rosters


@dataclass(frozen=True)
class TeamState:
    """How far a team's roster has come in one season."""

    roster_basis: Basis | None = None  # None while it has no roster.
    is_final: bool = False
    missing_since: datetime | None = None  # From the standings.
    retired_at: datetime | None = None


@dataclass(frozen=True)
class StoredSeason:
    """What the planner knows of a season. By default, nothing of it is stored."""

    standings_date: date | None = None
    is_followed: bool = False  # It was once the current season, so `run` loads it until final.
    teams: Mapping[str, TeamState] = field(default_factory=dict)
    gaps: Mapping[str, Gap] = field(default_factory=dict)

    def team(self, team: str) -> TeamState:
        return self.teams.get(team) or TeamState()

    def is_final(self, team: str) -> bool:
        """Whether a team's roster is final, or for `WHOLE_SEASON`, whether every team's is."""
        if team != WHOLE_SEASON:
            return self.team(team).is_final
        states = self.active_teams.values()
        return bool(states) and all(state.is_final for state in states)

    @property
    def active_teams(self) -> dict[str, TeamState]:
        return {team: state for team, state in self.teams.items() if not state.retired_at}

    @property
    def is_in_summer(self) -> bool:
        """Its rosters have mostly turned to `played`, and no newer season has made them final."""
        played_but_not_final = TeamState("played", is_final=False)
        count = sum(state == played_but_not_final for state in self.teams.values())
        return count > 0 and count >= len(self.active_teams) / 2


@dataclass(frozen=True)
class StoredLeague:
    """Every stored season. `current_season` is 0 until one is loaded."""

    current_season: int = 0
    seasons: Mapping[int, StoredSeason] = field(default_factory=dict)

    def season(self, season: int) -> StoredSeason:
        return self.seasons.get(season) or StoredSeason()

    @property
    def latest_followed_season(self) -> int:
        """The current season, unless that was announced and has given no roster."""
        followed = [
            season
            for season, stored_season in self.seasons.items()
            if stored_season.is_followed and season <= self.current_season
        ]
        return max(followed, default=0)


@dataclass(frozen=True)
class StoredRosters:
    """What a season's replies are judged against."""

    entries: Mapping[str, Entries] = field(default_factory=dict)
    ledger: Sequence[Change] = ()
    team_count_next_season: int = 0
    standings: Mapping[str, Standing] = field(default_factory=dict)
    teams_loaded_repeatedly: Set[str] = frozenset()
    last_load_days: Mapping[str, date] = field(default_factory=dict)  # Of the listed rosters.

    @cached_property
    def last_listed(self) -> dict[str, dict[int, Name]]:
        """Each team's players when it was last loaded as listed."""
        return listed_rosters(self.ledger)
