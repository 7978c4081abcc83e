"""The report: one HTML page that asks for nothing from outside."""

from collections import Counter
from datetime import timedelta
from itertools import groupby
from typing import Any

import jinja2

from etl.core.masking import printable
from etl.core.records import Row
from etl.core.seasons import label
from etl.db.queries import stored_list
from etl.read.history import table_on, with_changes
from etl.read.moves import moves, net, trades_first
from etl.read.names import search_terms, searchable
from etl.read.rankings import VIEWS, in_order, players_with_words
from etl.read.scope import Scope
from etl.read.team_pages import team_pages
from etl.scoring.bag import BAG
from etl.scoring.tile_sets import SYSTEMS
from etl.scoring.tiles import Tiles
from etl.show import charts, timelines
from etl.show.bracket import bracket
from etl.show.countries import COUNTRIES
from etl.show.moves import told_by_team, worth
from etl.show.notes import BASES, SAMPLE_NOTE, gap_list

_POSITIONS = {"C": "Centre", "L": "Left wing", "R": "Right wing", "D": "Defence", "G": "Goalie"}
_BAG_TILES = SYSTEMS["scrabble-folded"]


def render_report(scope: Scope) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("etl.show"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
    )
    environment.filters |= {
        "best": _best,
        "blanks_in": _blanks_in,
        "day": timelines.day_label,
        "net": net,
        "number": "{:,}".format,
        "ordinal": _ordinal,
        "search_terms": search_terms,
        "searchable": searchable,
        "spell": lambda text, tiles: tiles.spell(text),
        "told_by_team": told_by_team,
        "worth": worth,
    }
    return environment.get_template("report.html").render(_contents(scope))


def _contents(scope: Scope) -> dict[str, Any]:
    rankings = {kind: scope.select(view).rows for kind, view in VIEWS.items() if kind != "players"}
    teams, players = rankings["teams"], players_with_words(scope).rows
    people = _people(players)
    every_move = trades_first(moves(scope).rows)
    newest_first = sorted(every_move, key=lambda move: move["observed_at"].date(), reverse=True)
    seasons, words = _seasons(scope), stored_list(scope.reader.connection)
    return rankings | {
        "scope": scope,
        "label": label(scope.season),
        "basis": BASES[scope.roster_basis],
        "sample_note": SAMPLE_NOTE,
        "gaps": gap_list(scope),
        "unloaded": [team for team in teams if not team["player_count"]],
        "tiles": scope.tiles,
        "word_tiles": Tiles(words.origin.tile_points if words else {}),
        "bag_tiles": _BAG_TILES,
        "people": people,
        "position_names": _POSITIONS,
        "country_names": COUNTRIES,
        "team_names": {team["team"]: team["team_name"] for team in teams},
        "pages": team_pages(scope, [team["team"] for team in teams], players),
        "totals": timelines.team_totals(scope.select("team_score_history").rows),
        "bracket": bracket(rankings["playoffs"], teams),
        "spread": charts.histogram([person["score"] for person in people]),
        "trades": [move for move in newest_first if move["move"] == "moved"],
        "other_moves": [move for move in newest_first if move["move"] != "moved"],
        "seasons": seasons,
        "trend": charts.trend(seasons) if len(seasons) > 1 else None,
        "plot": charts,
        **_race(scope),
    }


def _people(players: list[Row]) -> list[Row]:
    """One row for each player, however many teams he was on."""
    people: dict[int, Row] = {}
    for row in players:
        people.setdefault(row["player_id"], row | {"teams": []})["teams"].append(row["team"])
    looks = Counter(
        (row["full_name"], row["team"], row["position_code"]) for row in people.values()
    )
    return [
        row | {"has_twin": looks[row["full_name"], row["team"], row["position_code"]] > 1}
        for row in people.values()
    ]


def _race(scope: Scope) -> dict[str, Any]:
    history = scope.select("team_rank_history").rows
    if not history or history[0]["as_of"] == history[-1]["as_of"]:
        return {"race": None}
    last_day = history[-1]["as_of"]
    week_start = max(history[0]["as_of"], last_day - timedelta(days=7))
    now, then = (table_on(scope, history, day) for day in (last_day, week_start))
    week = with_changes(in_order(now, "teams", None).rows, then.rows, "league_rank")
    return {"race": timelines.race(history), "week": week, "week_days": (week_start, last_day)}


def _seasons(scope: Scope) -> list[Row]:
    rows = [row for row in scope.select(VIEWS["teams"], any_season=True).rows if row["league_rank"]]
    seasons = []
    for season, group in groupby(rows, lambda row: row["season"]):
        teams = list(group)
        points, players = (sum(t[key] for t in teams) for key in ("total_score", "player_count"))
        leaders = [team for team in teams if team["league_rank"] == 1]
        seasons.append(
            {"season": season, "label": label(season), "average": points / players, "top": leaders}
        )
    return seasons


def _best(rows: list[Row], column: str, count: int = 1, sign: int = 1) -> list[Row]:
    """The best `count` by a column, and any that tie with the last. A `sign` of -1 is the worst."""
    ranked = sorted((r for r in rows if r[column] is not None), key=lambda r: -sign * r[column])
    return [row for row in ranked if sign * row[column] >= sign * ranked[:count][-1][column]]


def _blanks_in(name: str) -> set[int]:
    """The places of the name's tiles that one bag has run out of."""
    tiles = _BAG_TILES.spell(name)
    return {n for n, tile in enumerate(tiles) if tiles[:n].count(tile) >= BAG.get(tile, 0)}


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def _shown(value: object) -> object:
    if type(value) is str:  # Not Markup, which is the template's own.
        return printable(value)
    return "" if value is None else value
