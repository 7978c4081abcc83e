"""Larger inputs, made from the recorded ones."""

import json
import random
from datetime import UTC, datetime, timedelta

from etl.jobs.job import open_database

from etl.extract.nhl import open_nhl
from etl.load.rosters import save_season
from etl.records import Entry, SeasonRosters
from tests.support.program import SHARED

NHL = SHARED / "nhl-2026-05"
WORDS = SHARED / "words/letterpress-en.txt"


def ten_times_the_seasons(folder):
    """The 25 seasons, and nine copies set 26 years apart, each with players of its own."""

    def write(path, reply):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(json.dumps(reply))

    def read(path):
        return json.loads((NHL / path).read_bytes())

    calendar, seasons = read("v1/standings-season.json"), []
    for copy in range(10):
        for season in calendar["seasons"]:
            id, end = season["id"], season["standingsEnd"]
            new_id, new_end = id - copy * 26 * 10001, f"{int(end[:4]) - copy * 26}{end[4:]}"
            seasons.append({"id": new_id, "standingsEnd": new_end})
            rows = read(f"v1/standings/{end}.json")["standings"]
            write(
                f"v1/standings/{new_end}.json",
                {"standings": [row | {"seasonId": new_id} for row in rows]},
            )
            for team in (row["teamAbbrev"]["default"] for row in rows):
                roster = read(f"v1/roster/{team}/{id}.json")
                if not any(roster.values()) and copy:  # Without club stats, it would be a problem.
                    roster = read(f"v1/roster/{team}/{id - 10001}.json")
                for record in (record for records in roster.values() for record in records):
                    record["id"] += copy * 10_000_000
                    record["firstName"]["default"] += " abcdefghi"[copy].strip()
                write(f"v1/roster/{team}/{new_id}.json", roster)
    write("v1/standings-season.json", calendar | {"seasons": seasons})
    write("v1/standings/now.json", read("v1/standings/now.json"))
    (folder / "v1/club-stats").symlink_to(NHL / "v1/club-stats")
    return folder


def ten_times_the_words(file):
    words = WORDS.read_text().split()
    file.write_text("".join(f"{start}{word[:14]}\n" for start in "abcdefghij" for word in words))
    return file


def play_a_season(database, days=250, changes=10):
    """Daily loads of the current season, each with that many trades, signings and releases."""
    nhl, rng = open_nhl(str(NHL), 0), random.Random(1)
    standings, _ = nhl.current()
    teams = [team.code for team in standings.teams]
    rosters = {
        team: reply.result() for team, reply in nhl.rosters(standings.season, teams, "listed")
    }
    with open_database(database.location) as writer:
        for day in range(1, days + 1):
            for number in range(changes):
                source, target = (rosters[team].entries for team in rng.sample(teams, 2))
                if len(source) > 15 and number % 5:
                    id = rng.choice(list(source))
                    entry = source.pop(id)
                    if number != 1:
                        target[id] = entry
                else:
                    target[day * changes + number] = Entry("New", f"Player {day} {number}", "C")
            with writer.begin() as connection:
                fetched = SeasonRosters(standings, "listed", standings.season, rosters)
                save_season(connection, fetched, datetime.now(UTC) + timedelta(days=day))
