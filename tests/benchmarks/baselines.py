"""Loads the same roster rows and words into a database, and scores nothing.

python baselines.py floor|dlt NHL_FOLDER WORD_LIST DATABASE

DATABASE is a SQLite file, or for dlt, a Postgres URL.
"""

import json
import os
import sqlite3
import sys
import tempfile
from pathlib import Path

COLUMNS = ["season", "team", "player_id", "first_name", "last_name", "position", "country"]


def roster_rows(folder):
    seasons = json.loads((folder / "v1/standings-season.json").read_bytes())["seasons"]
    for season in seasons:
        season_id, end = season["id"], season["standingsEnd"]
        for standing in json.loads((folder / f"v1/standings/{end}.json").read_bytes())["standings"]:
            team = standing["teamAbbrev"]["default"]
            players = records(folder / f"v1/roster/{team}/{season_id}.json")
            countries = {player["id"]: player.get("birthCountry") for player in players}
            if season_id >= 20232024 and season is not seasons[-1]:
                players = records(folder / f"v1/club-stats/{team}/{season_id}/2.json")
            for player in players:
                key = player.get("id") or player["playerId"]
                names = player["firstName"]["default"], player["lastName"]["default"]
                yield (
                    season_id,
                    team,
                    key,
                    *names,
                    player.get("positionCode", "G"),
                    countries.get(key),
                )


def records(file):
    lists = (value for value in json.loads(file.read_bytes()).values() if isinstance(value, list))
    return [record for players in lists for record in players]


def legal_words(file):
    return (word.upper() for word in file.read_text().split() if 2 <= len(word) <= 15)


def floor(folder, words, database):
    with sqlite3.connect(database) as db:
        db.execute(
            f"create table rosters ({', '.join(COLUMNS)}, primary key (season, team, player_id))"
        )
        db.execute("create table words (word text primary key)")
        db.executemany(
            "insert or replace into rosters values (?, ?, ?, ?, ?, ?, ?)", roster_rows(folder)
        )
        db.executemany("insert into words values (?)", zip(legal_words(words)))


def with_dlt(folder, words, database):
    os.environ["RUNTIME__DLTHUB_TELEMETRY"] = "false"
    os.environ["DLT_DATA_DIR"] = tempfile.mkdtemp(dir=Path.cwd())
    import dlt

    rosters = [dict(zip(COLUMNS, row, strict=True)) for row in roster_rows(folder)]
    if "://" in database:
        destination, dataset = dlt.destinations.postgres(database), "public"
    else:
        destination, dataset = dlt.destinations.sqlalchemy(f"sqlite:///{database}"), "main"
    dlt.pipeline("baseline", destination=destination, dataset_name=dataset).run(
        [
            dlt.resource(
                [rosters], name="rosters", write_disposition="merge", primary_key=COLUMNS[:3]
            ),
            dlt.resource(
                [[{"word": word} for word in legal_words(words)]],
                name="words",
                write_disposition="replace",
            ),
        ]
    )


if __name__ == "__main__":
    name, folder, words, database = sys.argv[1:]
    {"floor": floor, "dlt": with_dlt}[name](Path(folder), Path(words), database)
