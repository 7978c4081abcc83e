"""The report: one HTML page that asks for nothing from outside."""

from pathlib import PurePath
from typing import Any

import jinja2

from etl.core.masking import printable
from etl.core.ranking import best
from etl.core.records import Row
from etl.core.seasons import label, ranges
from etl.core.settings import DEFAULT_WORDS
from etl.read.moves import net
from etl.read.names import COUNTRIES, search_terms, searchable, team_words
from etl.read.report import FEWEST_FOR_A_COUNTRY, Report
from etl.rules.players import DRESSED
from etl.scoring.bag import BAG
from etl.scoring.tile_sets import SYSTEMS
from etl.scoring.tiles import Tiles
from etl.show.moves import describe_team_move, worth
from etl.show.notes import BASES, SAMPLE_NOTE, gap_list, stale_note
from etl.show.report import timelines
from etl.show.report.bracket import bracket

_POSITIONS = {"C": "Centre", "L": "Left wing", "R": "Right wing", "D": "Defence", "G": "Goalie"}
_BAG_TILES = SYSTEMS["scrabble-folded"]


def render_report(report: Report) -> str:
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
        "day": "{0.day} {0:%b %Y}".format,
        "describe_team_move": describe_team_move,
        "label": label,
        "net": net,
        "number": "{:,}".format,
        "ordinal": _ordinal,
        "ranges": ranges,
        "searchable": searchable,
        "spell": lambda text, tiles: tiles.spell(text),
        "worth": worth,
    }
    # The templates see the report's fields, each ranking by its kind, and the names below.
    return environment.get_template("report.html").render(vars(report) | _contents(report))


def _contents(report: Report) -> dict[str, Any]:
    scope, teams, words = report.scope, report.rankings["teams"], report.word_list
    source = words.origin.source if words else ""
    return report.rankings | {
        "label": label(scope.season),
        "basis": BASES[scope.roster_basis],
        "sample_note": SAMPLE_NOTE,
        "gaps": gap_list(scope),
        "stale_note": stale_note(scope),
        "tiles": scope.tiles,
        "word_tiles": Tiles(words.origin.tile_points if words else {}),
        # The page is passed around, so it gives neither a folder nor a query string.
        "list_name": "Letterpress"
        if source == DEFAULT_WORDS
        else PurePath(source.split("?")[0]).name,
        "bag_tiles": _BAG_TILES,
        "full_lineup": sum(DRESSED.values()),
        "fewest_for_a_country": FEWEST_FOR_A_COUNTRY,
        "position_names": _POSITIONS,
        "country_names": {code: names[0] for code, names in COUNTRIES.items()},
        "country_words": {code: search_terms(" ".join(names)) for code, names in COUNTRIES.items()},
        "team_names": {team["team"]: team["team_name"] for team in teams},
        "team_words": {team["team"]: team_words(team["team"], team["team_name"]) for team in teams},
        "totals": timelines.team_totals(report.score_history),
        "bracket": bracket(report.rankings["playoffs"], teams),
        "trend": timelines.season_averages(report.seasons) if len(report.seasons) > 1 else None,
        "race": timelines.race(report.rank_history) if report.last_week else [],
    }


def _best(rows: list[Row], column: str, count: int = 1, sign: int = 1) -> list[Row]:
    """The best `count` by a column, with ties. A `sign` of -1 gives the worst."""

    def score(row: Row) -> float:
        return float(sign * row[column])

    scored = [row for row in rows if row[column] is not None]
    return sorted(best(scored, count, score), key=score, reverse=True)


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
