"""Why a well-formed roster is held. Each threshold's comment gives the real figure.

A roster that is impossible stays held. One that is only surprising is held until it is confirmed.
"""

from collections.abc import Mapping, Set
from itertools import permutations
from statistics import median

from etl.core.records import Name, Roster
from etl.rules.gaps import are_alike

Players = Set[int]
Names = Mapping[int, Name]  # A listed roster, by player.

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
    replies: Mapping[str, Players], stored_players: Mapping[str, Players]
) -> dict[str, str]:
    """The teams whose replies are far too small or hold another team's players, with the reason."""
    usual_size = max(_median_size(replies), _median_size(stored_players))
    reasons = {
        team: f"it lists {len(players)} players, where the league's median is {usual_size:g}"
        for team, players in replies.items()
        if len(players) < FEWEST_PLAYERS and usual_size >= USUAL_PLAYERS
    }

    plausible = {team: players for team, players in replies.items() if team not in reasons}
    league = {team: set(players) for team, players in {**stored_players, **plausible}.items()}
    for team, other in permutations(league, 2):
        if _has_taken_over(league[team], league[other], stored_players.get(team, set())):
            shared = league[team] & league[other]
            where = "reply" if other in plausible else "stored roster"
            reasons[team] = (
                f"{len(shared)} of its {len(league[team])} players are in {other}'s {where}"
            )
    return reasons


def _median_size(league: Mapping[str, Players]) -> float:
    return median(map(len, league.values())) if league else 0


def _has_taken_over(players: Players, other_team: Players, had_before: Players) -> bool:
    """Whether a roster has newly become, for the most part, that of another team.

    Two real teams share at most 10 players in a season, which is never half of either.
    """
    shared = players & other_team
    if len(shared) < MANY_PLAYERS:
        return False
    is_most_of_one = len(shared) > min(len(players), len(other_team)) / 2
    are_mostly_new = len(shared - had_before) > len(shared) / 2
    return is_most_of_one and are_mostly_new


def listed_surprise(names: Names, last_listed: Names) -> str | None:
    """Why a listed roster is too unlike the last one to be believed at first sight.

    A player counts as the same only under the same name. A team has at most 2 renames a day.
    """
    players, last_players = names.items(), last_listed.items()
    is_comparable = len(last_players) >= MANY_PLAYERS  # No real roster is smaller.
    has_many_changes = len(players ^ last_players) >= MANY_PLAYERS
    if not is_comparable or not has_many_changes or are_alike(players, last_players):
        return None
    shared = len(players & last_players)
    renamed = len(names.keys() & last_listed.keys()) - shared
    cause = f"its {len(names)} players share only {shared} with the {len(last_listed)} last listed"
    return f"{cause}, and {renamed} more are spelled anew" if renamed else cause


def played_surprise(
    roster: Roster, removed_count: int, stored_count: int, is_final: bool
) -> str | None:
    """Why a played roster, which should mostly add players, takes too many off the stored one."""
    games_add_up = roster.games_per_start is not None and not why_incomplete(roster)
    removes_most = removed_count >= MANY_PLAYERS and removed_count > stored_count / 2
    is_more_than_a_correction = is_final and removed_count > MOST_CORRECTED and not games_add_up
    if removes_most or is_more_than_a_correction:
        return f"it would take {removed_count} of {stored_count} players off the stored roster"
    return None


def why_incomplete(roster: Roster) -> str | None:
    """Why club stats show that they lack skaters, by too few games, or goalies, by too many."""
    games = roster.games_per_start
    if games is None or abs(games - GAMES_PER_START) <= GAMES_SLACK:
        return None
    return (
        f"The club stats are incomplete: their {len(roster.entries)} players come to {games:.1f} "
        f"skaters' games for each goalie's start, not {GAMES_PER_START}."
    )
