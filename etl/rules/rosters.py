"""Why a well-formed roster is held back. Each threshold stands beside the real figure."""

from collections import Counter
from collections.abc import Mapping, Set
from statistics import median

from etl.core.records import Entries, Roster
from etl.rules.gaps import are_alike

Players = Set[int]

# A team makes at most 7 changes a day in season, and two teams share at most 8 in a whole one.
MANY_PLAYERS = 8
# A listed roster has 19 to 37 players.
FEWEST_LISTED, USUAL_LISTED = 15, 20
# A final roster is corrected by a player or two.
MOST_CORRECTED = 2
# A team dresses 18 skaters, so whole club stats come to between 17.9 and 18 games for each start.
GAMES_PER_START = 18
GAMES_SLACK = 0.5


def too_small(replies: Mapping[str, Players], last_listed: Mapping[str, Players]) -> dict[str, str]:
    """The listed rosters that are far below the league's size, each with the reason."""
    leagues = filter(None, (replies, last_listed))
    usual = max((median(map(len, league.values())) for league in leagues), default=0)
    return {
        team: f"it lists {len(players)} players, where the league's median is {usual:g}"
        for team, players in replies.items()
        if len(players) < FEWEST_LISTED and usual >= USUAL_LISTED
    }


def duplicated(replies: Mapping[str, Players], stored: Mapping[str, Players]) -> dict[str, str]:
    """The replies that are mostly another team's players, each with the reason."""
    league = {**stored, **replies}
    teams_of: dict[int, list[str]] = {}
    for team, players in league.items():
        for player in players:
            teams_of.setdefault(player, []).append(team)
    as_before = {team for team in replies if are_alike(replies[team], stored.get(team, set()))}

    reasons: dict[str, str] = {}
    for team, players in replies.items():
        shared = Counter(other for id in players for other in teams_of[id] if other != team)
        for other, count in shared.most_common():
            is_most = count >= MANY_PLAYERS and 2 * count > len(players)
            is_believed = team in as_before and other in replies and other not in as_before
            if is_most and not is_believed:
                where = "reply" if other in replies else "stored roster"
                reasons[team] = f"{count} of its {len(players)} players are in {other}'s {where}"
                break
    return reasons


def large_change(players: Players, last_listed: Players) -> str | None:
    """Why a listed roster is too unlike the last to be believed at first sight."""
    if len(last_listed) < MANY_PLAYERS:  # No real roster is so small, so it is no yardstick.
        return None
    if are_alike(players, last_listed) or len(players ^ last_listed) < MANY_PLAYERS:
        return None
    shared = len(players & last_listed)
    return f"its {len(players)} players share only {shared} with the {len(last_listed)} last listed"


def large_loss(roster: Roster, entries: Entries, stored: Entries, is_final: bool) -> str | None:
    """Why a played roster takes too much off the stored one."""
    if abs((roster.games_per_start or 0) - GAMES_PER_START) <= GAMES_SLACK:
        return None
    removed = stored.keys() - entries.keys()
    if is_final and len(removed) > MOST_CORRECTED:
        return f"it would take {len(removed)} of {len(stored)} players off a final roster"
    skaters = _skaters(stored)
    is_wholesale = len(skaters) >= MANY_PLAYERS or not _skaters(entries)
    if skaters and skaters <= removed and is_wholesale:
        return f"it would take all {len(skaters)} skaters off the roster"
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


def _skaters(entries: Entries) -> set[int]:
    return {id for id, entry in entries.items() if entry.position_code != "G"}
