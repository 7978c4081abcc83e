"""Rankings, laid out for a terminal."""

from collections.abc import Iterator
from datetime import date

from rich.console import RenderableType

from etl.core.records import Row
from etl.core.seasons import ranges, span
from etl.read.rankings import Ranking
from etl.read.scope import Scope
from etl.show.notes import BASES, heading
from etl.show.terminal import facts, line, signed, table, unscored_letters

_NAMES_LISTED = 12
_SUMS = {"player_count": "Players", "total_score": "Total", "average_score": "Avg"}
_GROUP = _SUMS | {"other_rank": "Avg #", "lineup_score": "Line-up"}
_PARTS = {"first_score": "First", "last_score": "Last", "score": "Score"}
_HEADINGS = {
    "teams": {"club": "Team", **_GROUP, "nhl_points": "NHL pts"}
    | {"rank_change": "Climb", "score_change": "Change"},
    "divisions": {"division": "Division", "conference": "Conference", "team_count": "Teams"}
    | _GROUP,
    "conferences": {"conference": "Conference", "team_count": "Teams", **_GROUP},
    "countries": {"birth_country": "Country", **_GROUP},
    "positions": {"position_code": "Position", **_GROUP},
    "players": {"full_name": "Player", "team": "Team", "position_code": "Pos"}
    | {"birth_country": "Born", **_PARTS},
    "all-time": {"full_name": "Player", "seasons": "Seasons", **_PARTS},
    "words": {"full_name": "Player", "team": "Team", "word": "Best word"}
    | {"best_word_score": "Word", "bag_score": "Bag", "blanks_needed": "Blanks"},
}
_BY = {
    "average": " by average",
    "lineup": " by line-up",
    "first": " by first name",
    "last": " by last name",
    "bag": " from one bag",
}


def ranking(
    scope: Scope,
    shown: Ranking,
    matching: Ranking | None = None,
    as_of: date | None = None,
    since: date | None = None,
) -> Iterator[RenderableType]:
    """`matching` has the rows that the filters let through, of which `shown` may be a few."""
    kind = shown.kind
    title = ("Players" if kind == "all-time" else kind.capitalize()) + _BY.get(shown.by, "")
    headings = {"rank": "#", **_HEADINGS.get(kind, {})}
    if kind == "words" and shown.by == "last":
        title = "Last names that are legal words"
        headings = {"rank": "#", "full_name": "Player", "team": "Team", "last_score": "Last"}
    seasons = f"all time ({ranges(scope.stored_seasons)})" if kind == "all-time" else None
    when = None
    if as_of or since:
        against = f", against {since}" if since else ""
        day = as_of or (shown.rows[0]["as_of"] if shown.rows else "the last change")
        when = f"At the end of {day}{against}, with {BASES['listed']}"
    yield from heading(title, scope, seasons, when)
    if kind == "playoffs" and shown.rows:
        yield _matchups(shown)
    elif shown.rows:
        if shown.by == "average":
            headings["other_rank"] = "Total #"
        yield table(headings, [row | _cells(row, shown.by) for row in shown.rows])
    if "full_name" in headings:
        names = (row["full_name"] for row in shown.rows)
        yield from unscored_letters(names, scope.scoring, scope.tiles)
    if "word" in headings:
        yield from _word_notes((matching or shown).rows)


def _cells(row: Row, by: str) -> Row:
    cells = {"other_rank": row.get("league_rank" if by == "average" else "average_rank")}
    if "team_name" in row:
        cells["club"] = f"{row['team']} {row['team_name']}"
    if "first_season" in row:
        cells["seasons"] = span(row["first_season"], row["last_season"])
    if row.get("best_word"):
        cells["word"] = row["best_word"] + "*" * row["is_anagram"]
    return cells | {change: signed(row.get(change)) for change in ("rank_change", "score_change")}


def _word_notes(rows: list[Row]) -> Iterator[RenderableType]:
    lists = {
        "* Anagrams": [f"{r['full_name']} {r['best_word']}" for r in rows if r["is_anagram"]],
        "Both names are words": [
            row["full_name"] for row in rows if row["first_is_word"] and row["last_is_word"]
        ],
    }
    pairs = []
    for title, found in lists.items():
        names = list(dict.fromkeys(found))
        more = f", and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
        pairs += [(title, ", ".join(names[:_NAMES_LISTED]) + more)] if names else []
    if pairs:
        yield line()
        yield facts(pairs)


def _matchups(shown: Ranking) -> RenderableType:
    """A line for each series that has a team in `shown`, with the higher seed on the left."""
    seeds = {row["team"]: row for row in shown.unfiltered_rows}
    teams = {row["team"] for row in shown.rows}
    series = []
    for home in seeds.values():
        away = seeds.get(home["opponent"], {})
        if teams & {home["team"], home["opponent"]} and home["seed"] < away.get("seed", "Z"):
            series.append(home | {f"away_{key}": away[key] for key in away})
    left = {"conference": "Conference", "division": "Division", "seed": "Seed", "team": "Team"}
    right = {"away_team": "Opponent", "away_seed": "Its seed", "away_total_score": "Its total"}
    return table(left | {"total_score": "Total"} | right, series)
