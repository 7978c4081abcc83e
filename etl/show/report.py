"""The report: one HTML page that asks for nothing from outside."""

from typing import Any

import jinja2
import sqlalchemy as sa

from etl.db.queries import stored_list
from etl.masking import printable
from etl.read.moves import moves
from etl.read.names import searchable
from etl.read.rankings import VIEWS, ranking
from etl.read.scope import Scope
from etl.records import Row
from etl.scoring.tiles import Tiles
from etl.seasons import label
from etl.show import charts
from etl.show.moves import worth
from etl.show.notes import SAMPLE_NOTE

_POSITIONS = {"C": "Centre", "L": "Left wing", "R": "Right wing", "D": "Defence", "G": "Goalie"}

_SEASONS = """
    select season, sum(total_score) as total_score, sum(player_count) as player_count,
        min(case when league_rank = 1 then team_name end) as leader,
        count(case when league_rank = 1 then 1 end) as leader_count, max(total_score) as best
    from season_team_rankings where scoring = :scoring group by season order by season
"""


def render_report(scope: Scope) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("etl.show"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
    )
    environment.filters |= {"number": "{:,}".format, "searchable": searchable, "worth": worth}
    environment.filters["spell"] = lambda text, tiles: tiles.spell(text)
    return environment.get_template("report.html").render(_contents(scope))


def _contents(scope: Scope) -> dict[str, Any]:
    reader = scope.reader
    rankings = {kind: ranking(scope, kind).rows for kind in VIEWS}
    names = {row["player_id"]: row for row in reader.where("player_words").rows}
    people: dict[int, Row] = {}  # One for each player, however many teams he was on.
    for row in rankings["players"]:
        # His best word comes from his latest name, so it is shown only beside that one.
        words = names[row["player_id"]]
        is_latest = words["full_name"] == row["full_name"]
        row |= {key: words[key] if is_latest else None for key in ("best_word", "best_word_score")}
        people.setdefault(row["player_id"], row | {"teams": []})["teams"].append(row["team"])
    seasons = [
        row
        | {
            "label": label(row["season"]),
            "average": float(row["total_score"] / row["player_count"]),
        }
        for row in reader.rows(sa.text(_SEASONS).bindparams(scoring=scope.scoring))
    ]
    stored_words = stored_list(reader.connection)
    with_words = [person for person in people.values() if person["best_word"]]
    return rankings | {
        "scope": scope,
        "label": label(scope.season),
        "sample_note": SAMPLE_NOTE,
        "tiles": scope.tiles,
        "word_tiles": Tiles(stored_words.origin.tile_points if stored_words else {}),
        "people": list(people.values()),
        "best_words": sorted(with_words, key=lambda person: -person["best_word_score"]),
        "position_names": _POSITIONS,
        "bracket": _bracket(rankings["playoffs"], rankings["teams"]),
        "spread": charts.histogram([person["score"] for person in people.values()]),
        "sparks": charts.sparks(scope.select("team_score_history").rows),
        "moves": moves(scope).rows[::-1],
        "seasons": seasons,
        "trend": charts.trend(seasons) if len(seasons) > 1 else None,
        "plot": charts,
    }


def _bracket(seeds: list[Row], teams: list[Row]) -> dict[str, Any] | None:
    """Each conference's rounds, and the final. The team that the view ranks higher goes through."""
    if len(seeds) != 16:
        return None
    ranks = {row["team"]: (row["league_rank"], row["average_rank"], row["team"]) for row in teams}
    by_team = {row["team"]: row for row in seeds}

    def play(entrants: list[Row]) -> list[dict[str, Any]]:
        pairs = zip(entrants[::2], entrants[1::2], strict=True)
        return [
            {"pair": pair, "winner": min(pair, key=lambda r: ranks[r["team"]])} for pair in pairs
        ]

    conferences: dict[str, list[list[dict[str, Any]]]] = {}
    for conference in dict.fromkeys(row["conference"] for row in seeds):
        hosts = [
            row for row in seeds if row["conference"] == conference and row["seed"] in ("1", "2")
        ]
        rounds = [play([team for host in hosts for team in (host, by_team[host["opponent"]])])]
        while len(rounds[-1]) > 1:
            rounds.append(play([series["winner"] for series in rounds[-1]]))
        conferences[conference] = rounds
    (final,) = play([rounds[-1][0]["winner"] for rounds in conferences.values()])
    return {"conferences": conferences, "final": final}


def _shown(value: object) -> object:
    if type(value) is str:  # Not Markup, which is the template's own.
        return printable(value)
    return "" if value is None else value
