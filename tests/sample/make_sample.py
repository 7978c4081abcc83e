"""Writes the demo's replies: the real clubs, with players invented from a seed."""

import json
import random
from datetime import date, timedelta

from etl import sample

CLUBS = {
    ("Eastern", "Atlantic"): "BOS Boston Bruins, BUF Buffalo Sabres, DET Detroit Red Wings, "
    "FLA Florida Panthers, MTL Montréal Canadiens, OTT Ottawa Senators, "
    "TBL Tampa Bay Lightning, TOR Toronto Maple Leafs",
    ("Eastern", "Metropolitan"): "CAR Carolina Hurricanes, CBJ Columbus Blue Jackets, "
    "NJD New Jersey Devils, NYI New York Islanders, NYR New York Rangers, "
    "PHI Philadelphia Flyers, PIT Pittsburgh Penguins, WSH Washington Capitals",
    ("Western", "Central"): "CHI Chicago Blackhawks, COL Colorado Avalanche, DAL Dallas Stars, "
    "MIN Minnesota Wild, NSH Nashville Predators, STL St. Louis Blues, UTA Utah Mammoth, "
    "WPG Winnipeg Jets",
    ("Western", "Pacific"): "ANA Anaheim Ducks, CGY Calgary Flames, EDM Edmonton Oilers, "
    "LAK Los Angeles Kings, SEA Seattle Kraken, SJS San Jose Sharks, VAN Vancouver Canucks, "
    "VGK Vegas Golden Knights",
}
TEAMS = {
    club[:3]: (club[4:], conference, division)
    for (conference, division), clubs in CLUBS.items()
    for club in clubs.split(", ")
}

# By birth country: its share of the league, first names, and the two halves of a surname.
NAMES = {
    "CAN": (
        16,
        "Abel Clive Émile Felix Gord Hugh Jean-Loup Léo Otis Rex Wade Zeke",
        "Frost Glove Maple Puck Rink Skate Sleet Slush Toque",
        "bert court ette ley more wick",
    ),
    "USA": (
        12,
        "Amos Buck Cal Duke Ezra Hank Ike Jeb Knox Milo Ned Vic",
        "Blade Board Deke Net Slap Snipe Tape Twine",
        "berry by field ford ridge worth",
    ),
    "SWE": (
        4,
        "Åke Björn Ebbe Göte Nils Sören",
        "Isbane Klubb Målbur Puck",
        "blad gren qvist ström",
    ),
    "FIN": (3, "Aimo Eino Ilpo Jouko Toivo Väinö", "Kaukalo Kiekko Luistin", "la mäki nen vaara"),
    "CZE": (1, "Bořek Čeněk Hynek Ivo Radim Vít", "Brusl Led Mantinel", "áček ecký ovský"),
    "DEU": (1, "Benno Jörg Lutz Uwe Veit", "Bully Eisstock Kufen", "bäcker hügel weiß"),
}
LINE_UP = "CCCCLLLRRRDDDDDDGG"
OPENING_NIGHT = date(2025, 10, 7)
LAST_SEASON_ENDED = date(2025, 4, 17)


def replies():
    """Yields (day, path, reply) whenever a path's reply is new or has changed."""
    rng = random.Random(1917)
    ids = iter(range(9_000_001, 10_000_000))
    taken = set()

    def invent(position, name=None, country=None):
        while not name or name in taken:
            country = rng.choices(list(NAMES), [parts[0] for parts in NAMES.values()])[0]
            first, stem, ending = (rng.choice(part.split()) for part in NAMES[country][1:])
            name = first, stem + ending
        taken.add(name)
        first, last = name
        return {
            "id": next(ids),
            "firstName": {"default": first},
            "lastName": {"default": last},
            "positionCode": position,
            "birthCountry": country,
        }

    rosters = {
        team: [invent(position) for position in LINE_UP + "CDL"[: rng.randint(1, 3)]]
        for team in TEAMS
    }
    served = {
        f"v1/standings/{LAST_SEASON_ENDED}": standings(20242025, LAST_SEASON_ENDED, OPENING_NIGHT)
    }
    for team, players in rosters.items():
        served[f"v1/roster/{team}/20242025"] = roster(players)
        served[f"v1/club-stats/{team}/20242025/2"] = club_stats(players)
        for index in rng.sample(range(len(players)), 3):
            players[index] = invent(players[index]["positionCode"])
    # The two best names tie.
    rosters["MTL"].append(invent("C", ("Jean-Jacques", "Quizzeau"), "CAN"))
    rosters["SEA"].append(invent("D", ("Zeke", "Jazzwick-Cox"), "USA"))

    sent = {}
    for week in [*range(0, 16, 2), *range(15, 27)]:
        day = OPENING_NIGHT + timedelta(weeks=week)
        if week:
            for _ in range(3):
                source, target = (rosters[team] for team in rng.sample(list(TEAMS), 2))
                target.append(source.pop(rng.randrange(6)))
            rng.choice(list(rosters.values())).append(invent("L"))
            rng.choice(list(rosters.values())).pop(0)
        if week == 14:
            rosters["TOR"][0] = rosters["TOR"][0] | {"firstName": {"default": "Maximilián"}}
        # A morning's request gets the standings of the night before, except on opening day.
        last_games = max(OPENING_NIGHT, day - timedelta(days=1))
        served["v1/standings/now"] = standings(20252026, last_games, day)
        ends = {20242025: LAST_SEASON_ENDED, 20252026: last_games}
        served["v1/standings-season"] = {
            "currentDate": str(last_games),
            "seasons": [{"id": season, "standingsEnd": str(end)} for season, end in ends.items()],
        }
        served |= {f"v1/roster/{team}/20252026": roster(rosters[team]) for team in TEAMS}
        yield from ((day, path, reply) for path, reply in served.items() if sent.get(path) != reply)
        sent = dict(served)


def standings(season, day, requested_on):
    renamed = {"UTA": "Utah Hockey Club"} if season == 20242025 else {}
    return {
        "standingsDateTimeUtc": f"{requested_on}T10:00:00Z",
        "standings": [
            {
                "seasonId": season,
                "date": str(day),
                "teamAbbrev": {"default": team},
                "teamName": {"default": renamed.get(team, name)},
                "conferenceName": conference,
                "divisionName": division,
            }
            for team, (name, conference, division) in TEAMS.items()
        ],
    }


def roster(players):
    lists = {"forwards": "CLR", "defensemen": "D", "goalies": "G"}
    return {
        name: [player for player in players if player["positionCode"] in positions]
        for name, positions in lists.items()
    }


def club_stats(players):
    reply = {"skaters": [], "goalies": []}
    for player in players:
        record = {"playerId": player["id"]} | {k: player[k] for k in ("firstName", "lastName")}
        if player["positionCode"] == "G":
            reply["goalies"].append(record)
        else:
            reply["skaters"].append(record | {"positionCode": player["positionCode"]})
    return reply


def text():
    lines = (json.dumps(r, ensure_ascii=False, separators=",:", default=str) for r in replies())
    return "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    sample.REPLIES.write_text(text(), "utf-8")
