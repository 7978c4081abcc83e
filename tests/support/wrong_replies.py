"""Ways for the source to be wrong for one run. Each spoils a copy of the league, or the server."""

from datetime import date, timedelta

from tests.support.days import CLUBS, edit, full_rosters, squad
from tests.support.league import player

WRONG_REPLIES = []


def wrong_reply(spoil):
    WRONG_REPLIES.append(spoil)
    return spoil


def any_season(league, rng):
    return league.seasons[rng.choice([league.current, league.current, league.current - 10001])]


def any_roster(league, rng):
    """One team's list of players, which may be changed in place, and another team's."""
    season = any_season(league, rng)
    rosters = rng.choice([season.rosters, season.played or season.rosters])
    return [rosters[team] for team in rng.sample(sorted(rosters), 2)]


def moved(day, rng):
    days = rng.choice([-400, -90, -10, -1, 1, 2, 10, 90, 400, 13_000])
    return str(date.fromisoformat(day) + timedelta(days=days))


@wrong_reply
def a_failure(nhl, rng):
    path = rng.choice(["", "standings/now", "standings-season", "standings/2", "roster", "club"])
    path += rng.choice(["", "/TOR"]) if path == "roster" else ""
    nhl.fail(f"/v1/{path}", rng.choice([404, 500, b"{}", b"<html>", b'{"forwards": [{']))


@wrong_reply
def a_short_roster(nhl, rng):
    roster, _ = any_roster(nhl.league, rng)
    del roster[rng.choice([1, 9, 14, 15, 16, -1]) :]


@wrong_reply
def strangers(nhl, rng):
    roster, _ = any_roster(nhl.league, rng)
    roster[rng.choice([0, 9, 23]) :] = squad(rng.randrange(500, 900), rng.choice([1, 12, 30]))


@wrong_reply
def strangers_everywhere(nhl, rng):
    season = any_season(nhl.league, rng)
    season.rosters = season.played = full_rosters(first=rng.randrange(500, 900))


@wrong_reply
def another_teams_players(nhl, rng):
    roster, other = any_roster(nhl.league, rng)
    roster[rng.choice([0, 23]) :] = other[: rng.choice([3, 15, 23])]


@wrong_reply
def two_teams_swapped(nhl, rng):
    roster, other = any_roster(nhl.league, rng)
    roster[:], other[:] = other[:], roster[:]


@wrong_reply
def a_damaged_record(nhl, rng):
    roster, _ = any_roster(nhl.league, rng)
    roster[-1] = player(rng.choice([roster[-1]["id"], None]), "Mis Spelt")


@wrong_reply
def teams_missing(nhl, rng):
    teams = any_season(nhl.league, rng).teams
    for team in rng.sample(sorted(teams), rng.choice([1, 2, 3, 5])):
        del teams[team]


@wrong_reply
def teams_added(nhl, rng):
    season = any_season(nhl.league, rng)
    for number in range(rng.choice([1, 3])):
        season.teams[team := f"X{number}"] = CLUBS["TOR"]
        if rng.random() < 0.8:
            season.rosters[team] = squad(900 + number)


@wrong_reply
def standings_misdated(nhl, rng):
    day = moved(nhl.league.now.day, rng)
    if rng.random() < 0.5:
        nhl.league.now.day = day  # The calendar agrees.
    else:
        rows = lambda reply: [row | {"date": day} for row in reply["standings"]]  # noqa: E731
        edit(nhl, "/v1/standings/now", lambda reply: reply | {"standings": rows(reply)})


@wrong_reply
def request_misdated(nhl, rng):
    nhl.league.today = rng.choice([None, moved(nhl.league.today, rng)])


@wrong_reply
def calendar_misdated(nhl, rng):
    def change(reply):
        season = rng.choice(reply["seasons"])
        season["standingsEnd"] = moved(season["standingsEnd"], rng)
        reply["currentDate"] = moved(nhl.league.now.day, rng)

    edit(nhl, "/v1/standings-season", change)


@wrong_reply
def the_last_season_again(nhl, rng):
    nhl.league.current -= 10001


@wrong_reply
def the_next_season_too_soon(nhl, rng):
    league = nhl.league
    league.current += 10001
    rosters = full_rosters(first=rng.choice([1, 600]))
    day = league.today or league.seasons[league.current - 10001].day
    league.add_season(league.current, CLUBS, rosters).day = day
