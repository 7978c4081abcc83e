"""A small made-up league that answers as the NHL's API does, with every field that it has."""

import json
from dataclasses import dataclass, field

from tests.sample.make_sample import club_stats, roster
from tests.support import fields

SEASON = 20252026
TEAMS = {
    "BOS": ("Eastern", "Atlantic"),
    "TOR": ("Eastern", "Atlantic"),
    "MIN": ("Western", "Central"),
    "VAN": ("Western", "Pacific"),
}


def player(id, name, position="C", country="CAN"):
    first, last = name.split(" ", 1) if isinstance(name, str) else name
    record = {"id": id, "firstName": {"default": first}, "lastName": {"default": last}}
    return record | {"positionCode": position} | ({"birthCountry": country} if country else {})


def line_up(number):
    """Four players, with ids from 100 times `number`."""
    names = ["Al Stone", "Bo Quick", "Cy Marsh", "Ed Wall"]
    return [
        player(100 * number + index, name + "e" * number, position)
        for index, (name, position) in enumerate(zip(names, "CLDG", strict=True))
    ]


def with_games(stats, season):
    """Club stats whose games add up: 18 for each skater, and a start for each by one goalie."""
    skaters = [fields.SKATER | record | {"gamesPlayed": 18} for record in stats["skaters"]]
    goalies = [
        fields.GOALIE | record | {"gamesStarted": 0 if number else len(skaters)}
        for number, record in enumerate(stats["goalies"])
    ]
    return {"season": season, "gameType": 2, "skaters": skaters, "goalies": goalies}


@dataclass
class Season:
    day: str
    teams: dict
    rosters: dict
    played: dict = field(default_factory=dict)  # Club stats, where they differ from the roster.
    team_names: dict = field(default_factory=dict)


class League:
    def __init__(self):
        self.seasons = {}
        self.today = None  # The day of the request. With None, the replies give no such date.
        self.start_season(SEASON)

    def add_season(self, season, teams=TEAMS, rosters=None):
        rosters = rosters or {team: line_up(number) for number, team in enumerate(teams, 1)}
        self.seasons[season] = Season(f"{season % 10000}-04-10", dict(teams), rosters)
        return self.seasons[season]

    def start_season(self, season, **details):
        self.current = season
        self.today = self.add_season(season, **details).day

    @property
    def now(self):
        return self.seasons[self.current]

    def sign(self, team, record):
        self.now.rosters[team].append(record)

    def release(self, team, id):
        (record,) = (record for record in self.now.rosters[team] if record["id"] == id)
        self.now.rosters[team].remove(record)
        return record

    def trade(self, id, source, target):
        self.sign(target, self.release(source, id))

    def rosters(self, season, basis):
        """What `Database.rosters` should give."""
        stored = self.seasons[season]
        records = stored.rosters | (stored.played if basis == "played" else {})
        return {
            team: {
                record["id"]: f"{record['firstName']['default']} {record['lastName']['default']}"
                for record in records[team]
            }
            for team in stored.teams
        }

    def reply(self, path):
        """The body at a path, or None."""
        try:
            return json.dumps(self._reply(*path.strip("/").split("/")[1:])).encode()
        except (KeyError, StopIteration):
            return None

    def write(self, folder, without=()):
        """The replies as a folder, without some teams' current rosters."""
        paths = {"v1/standings/now", "v1/standings-season"}
        for season_id, season in self.seasons.items():
            paths |= {f"v1/standings/{season.day}"}
            paths |= {f"v1/roster/{team}/{season_id}" for team in season.rosters}
            paths |= {f"v1/club-stats/{team}/{season_id}/2" for team in season.rosters}
        for path in paths - {f"v1/roster/{team}/{self.current}" for team in without}:
            (file := folder / f"{path}.json").parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(self.reply(path))
        return folder

    def _reply(self, endpoint, key=None, season=None, _game_type=None):
        if endpoint == "standings-season":
            seasons = [
                fields.SEASON | {"id": season_id, "standingsEnd": s.day}
                for season_id, s in self.seasons.items()
            ]
            # The NHL's currentDate is the last day with standings, however long ago that was.
            return {"seasons": seasons} | ({"currentDate": self.now.day} if self.today else {})
        if endpoint == "standings":
            days = (season_id for season_id, stored in self.seasons.items() if stored.day == key)
            return self._standings(self.current if key == "now" else next(days))
        stored = self.seasons[int(season)]
        if endpoint == "roster":
            return roster([fields.PLAYER | record for record in stored.rosters[key]])
        return with_games(club_stats(stored.played.get(key) or stored.rosters[key]), season)

    def _standings(self, season):
        stored = self.seasons[season]
        requested = {"standingsDateTimeUtc": f"{self.today}T10:00:00Z"} if self.today else {}
        return (
            fields.STANDINGS
            | requested
            | {
                "standings": [
                    fields.STANDING
                    | {"seasonId": season, "date": stored.day, "points": 90}
                    | {"teamAbbrev": {"default": team}}
                    | {"teamName": {"default": stored.team_names.get(team, f"Team {team}")}}
                    | ({} if conference is None else {"conferenceName": conference})
                    | {"divisionName": division}
                    for team, (conference, division) in stored.teams.items()
                ]
            }
        )
