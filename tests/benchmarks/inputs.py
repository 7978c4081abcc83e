"""Larger inputs, made from the recorded ones."""

import gzip
import json
import random
from datetime import date, timedelta
from pathlib import Path
from zipfile import ZipFile

from tests.support.league import player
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
            season_id, end = season["id"], season["standingsEnd"]
            new_id, new_end = season_id - copy * 26 * 10001, f"{int(end[:4]) - copy * 26}{end[4:]}"
            seasons.append({"id": new_id, "standingsEnd": new_end})
            rows = read(f"v1/standings/{end}.json")["standings"]
            write(
                f"v1/standings/{new_end}.json",
                {"standings": [row | {"seasonId": new_id} for row in rows]},
            )
            for team in (row["teamAbbrev"]["default"] for row in rows):
                roster = read(f"v1/roster/{team}/{season_id}.json")
                if not any(roster.values()) and copy:  # Without club stats, it would be a problem.
                    roster = read(f"v1/roster/{team}/{season_id - 10001}.json")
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


def a_season_of_days(folder, days=250, changes=10):
    """Daily snapshots of the current season, each with that many trades, signings and releases."""
    rng, start = random.Random(1), date(2026, 9, 8) - timedelta(days=days)
    rosters = {
        file: json.loads(file.read_bytes()) for file in NHL.glob("v1/roster/*/20252026.json")
    }
    forwards = [rosters[file]["forwards"] for file in sorted(rosters)]
    folder.mkdir()
    for day in range(days):
        for number in range(changes if day else 0):
            source, target = rng.sample(forwards, 2)
            if len(source) > 11 and number % 5:
                record = source.pop(rng.randrange(len(source)))
                target += [record] * (number != 1)
            else:
                target.append(player(day * changes + number, f"New Player {day} {number}"))
        with ZipFile(folder / f"{start + timedelta(days=day)}.zip", "w") as snapshot:
            snapshot.write(NHL / "v1/standings/now.json", "v1/standings/now.json")
            calendar = {"seasons": [{"id": 20252026, "standingsEnd": "2026-04-10"}]}
            snapshot.writestr("v1/standings-season.json", json.dumps(calendar))
            for file, roster in rosters.items():
                snapshot.writestr(str(file.relative_to(NHL)), json.dumps(roster))
    return folder


def past_the_limits():
    """By what each is, the command that reads it."""
    Path("line.txt").write_text("a" * 20_000_000)
    Path("words.txt").write_text("aa " * 6_700_000)
    Path("short.gz").write_bytes(gzip.compress(b"aa\n" * 60_000_000))
    Path("values.csv").write_text("A,1\nB," + "1" * 16_000 + "x\n")
    Path("cell.csv").write_text("ant,1\nbee," + "1" * 16_000 + "x\n")
    words = ["run", "words", "--words-source"]
    return {
        "one word of 20 MB": [*words, "line.txt"],
        "one line of 20 MB of words": [*words, "words.txt"],
        "a 175 kB gzip of short words": [*words, "short.gz"],
        "a cell of 16,000 digits in a list": [*words, "cell.csv"],
        "a cell of 16,000 digits in letter values": ["scoring", "add", "mine", "values.csv"],
    }
