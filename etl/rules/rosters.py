"""Why a well-formed roster is held. Each threshold's comment gives the real figure.

A roster that is impossible stays held. One that is only surprising is held until it is confirmed.
"""

from collections.abc import Mapping, Set
from itertools import permutations
from statistics import median

from etl.core.records import Roster
from etl.rules.gaps import are_alike

Players = Set[int]

# A team makes at most 7 changes a day in season.
MANY_PLAYERS = 8
# In 108 seasons, no team had under 15 players where the league's median was 20 or more.
FEWEST_PLAYERS, USUAL_PLAYERS = 15, 20
# A final roster is corrected by a player or two.
MOST_CORRECTED = 2
# A team dresses 18 skaters, so whole club stats come to between 17.9 and 18 games for each start.
GAMES_PER_START = 18
GAMES_SLACK = 0.5


def impossible_rosters(
    replies: Mapping[str, Players], stored: Mapping[str, Players]
) -> dict[str, str]:
    """The teams whose replies are far too small or hold another team's players, with the reason."""
    sizes = [median(map(len, league.values())) for league in (replies, stored) if league]
    usual = max(sizes, default=0)
    reasons = {
        team: f"it lists {len(players)} players, where the league's median is {usual:g}"
        for team, players in replies.items()
        if len(players) < FEWEST_PLAYERS and usual >= USUAL_PLAYERS
    }
    plausible = {team: players for team, players in replies.items() if team not in reasons}
    league = {team: set(players) for team, players in {**stored, **plausible}.items()}
    for team, other in permutations(league, 2):
        # Two real teams share at most 10 players in a season, which is never half of either.
        shared = league[team] & league[other]
        if len(shared) < MANY_PLAYERS:
            continue
        is_most = 2 * len(shared) > min(len(league[team]), len(league[other]))
        has_gained_them = 2 * len(shared - stored.get(team, set())) > len(shared)
        if is_most and has_gained_them:
            where = f"{other}'s {'reply' if other in plausible else 'stored roster'}"
            reasons[team] = f"{len(shared)} of its {len(league[team])} players are in {where}"
    return reasons


def listed_surprise(players: Players, last_listed: Players) -> str | None:
    """Why a listed roster is too unlike the last one to be believed at first sight."""
    is_comparable = len(last_listed) >= MANY_PLAYERS  # No real roster is smaller.
    if not is_comparable or are_alike(players, last_listed):
        return None
    if len(players ^ last_listed) < MANY_PLAYERS:
        return None
    shared = len(players & last_listed)
    return f"its {len(players)} players share only {shared} with the {len(last_listed)} last listed"


def played_surprise(roster: Roster, removed: int, stored: int, is_final: bool) -> str | None:
    """Why a played roster, which should mostly add players, takes too many off the stored one."""
    games_add_up = abs((roster.games_per_start or 0) - GAMES_PER_START) <= GAMES_SLACK
    is_most = removed >= MANY_PLAYERS and 2 * removed > stored
    if is_most or (is_final and removed > MOST_CORRECTED and not games_add_up):
        return f"it would take {removed} of {stored} players off the stored roster"
    return None


def missing_games(roster: Roster) -> str | None:
    """Why club stats show that they lack players."""
    games = roster.games_per_start
    if games is None or games >= GAMES_PER_START - GAMES_SLACK:
        return None
    return (
        f"The club stats are incomplete: their {len(roster.entries)} players come to {games:.1f} "
        f"skaters' games for each goalie's start, not {GAMES_PER_START}."
    )
