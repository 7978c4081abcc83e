"""Rankings, moves and players, laid out for a terminal."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType

from etl.db.reader import Row
from etl.read.players import Career
from etl.read.scope import Scope
from etl.scoring.tiles import Tiles
from etl.seasons import label
from etl.show.terminal import Signed, facts, line, moment, spelled, table

SAMPLE_NOTE = "Sample data: the clubs are real, and the players are invented."

_CARDS_SHOWN = 10
_RANK = {"league_rank": "#"}
_SUMS = {
    "player_count": "Players",
    "total_score": "Total",
    "average_score": "Avg",
    "average_rank": "Avg #",
}
_HEADINGS = {
    "teams": _RANK | {"club": "Team", "division": "Division"} | _SUMS | {"nhl_points": "Pts"},
    "divisions": _RANK
    | {"division": "Division", "conference": "Conference", "team_count": "Teams"}
    | _SUMS,
    "conferences": _RANK | {"conference": "Conference", "team_count": "Teams"} | _SUMS,
    "countries": _RANK | {"birth_country": "Country"} | _SUMS,
    "positions": _RANK | {"position_code": "Position"} | _SUMS,
    "players": _RANK
    | {"full_name": "Player", "team": "Team", "position_code": "Pos", "birth_country": "Born"}
    | {"first_score": "First", "last_score": "Last", "score": "Score"},
    "all-time": _RANK | {"full_name": "Player", "seasons": "Seasons", "score": "Score"},
}


def heading(title: str, scope: Scope, season: str | None = None) -> Iterator[RenderableType]:
    yield line(f"{title}, {season or label(scope.season)}, under {scope.scoring}", "bold")
    yield line(f"Refreshed {moment(scope.refreshed_at)}", "dim")
    if scope.is_sample:
        yield line(SAMPLE_NOTE, "yellow")
    yield line()


def ranking(scope: Scope, kind: str, rows: list[Row]) -> Iterator[RenderableType]:
    if kind == "all-time":
        yield from heading("Players", scope, "all time")
        rows = [row | {"seasons": _span(row["first_season"], row["last_season"])} for row in rows]
    else:
        yield from heading(kind.capitalize(), scope)
    if kind == "teams":
        rows = [row | {"club": f"{row['team']} {row['team_name']}"} for row in rows]
    if rows:
        yield _matchups(scope, rows) if kind == "playoffs" else table(_HEADINGS[kind], rows)


def _matchups(scope: Scope, shown: list[Row]) -> RenderableType:
    """A line for each series that has a team in `shown`, with the higher seed on the left."""
    seeds = {row["team"]: row for row in scope.select("season_playoff_seeds").rows}
    teams = {row["team"] for row in shown}
    series = [
        row
        | {"versus": "v", "away": row["opponent"]}
        | {f"away_{column}": away.get(column) for column in ("seed", "total_score")}
        for row in seeds.values()
        for away in [seeds.get(row["opponent"], {})]
        if teams & {row["team"], row["opponent"]} and row["seed"] < away.get("seed", "Z")
    ]
    home = {"conference": "Conference", "division": "Division", "seed": "Seed", "team": "Team"}
    away = {"versus": "", "away_seed": "Seed", "away": "Team", "away_total_score": "Total"}
    return table(home | {"total_score": "Total"} | away, series)


def worth(move: Row) -> int:
    """What the move did to his team's total: to the new team's, if he moved."""
    score: int = move["score"] - (move["previous_score"] or 0)
    return -score if move["move"] == "left" else score


def moves(scope: Scope, rows: list[Row], any_season: bool) -> Iterator[RenderableType]:
    yield from heading("Moves", scope, "any season" if any_season else None)
    headings = {"day": "Seen", "move": "Move", "player": "Player", "from_team": "From"}
    shown = [
        row
        | {"day": str(row["observed_at"].date()), "worth": Signed(worth(row))}
        | {"player": row["full_name"] + (f", was {was}" if (was := row["previous_name"]) else "")}
        for row in rows
    ]
    if rows:
        yield table(headings | {"to_team": "To", "worth": "Worth"}, shown)


def players(
    scope: Scope, careers: list[Career], tiles: Tiles, any_season: bool
) -> Iterator[RenderableType]:
    yield from heading("Players", scope, "any season" if any_season else None)
    if len(careers) > _CARDS_SHOWN:
        latest = [
            career.rows[-1] | {"label": label(career.rows[-1]["season"])} for career in careers
        ]
        headings = {"full_name": "Player", "team": "Team", "label": "Season", "league_rank": "#"}
        yield table(headings | {"score": "Score", "best_word": "Best word"}, latest)
        yield line(
            f"{len(careers):,} players match. Give more of the name to see the tiles.", "dim"
        )
        return
    for number, career in enumerate(careers):
        if number:
            yield line()
        yield from _card(career, tiles)


def _card(career: Career, tiles: Tiles) -> Iterator[RenderableType]:
    him = career.rows[-1]
    about = [him["position_code"], him["birth_country"], f"id {him['player_id']}"]
    yield line(f"{him['full_name']} ({', '.join(filter(None, about))})", "bold")
    names = him["first_name"], him["last_name"]
    ranks = [
        f"{row['team_rank']} on {row['team']}"
        for row in career.rows
        if row["season"] == him["season"]
    ]
    rank = (
        f"{him['league_rank']} in the league, {', '.join(ranks)}"
        if him["team"]
        else "no longer listed"
    )
    pairs = [
        ("Tiles", "  +  ".join(spelled(name, tiles) for name in names)),
        ("Score", f"{him['score']} = {' + '.join(str(tiles.score(name)) for name in names)}"),
        ("Rank", f"{rank} ({label(him['season'])})"),
        ("Best word", him["best_word"] and f"{him['best_word']} {him['best_word_score']}"),
        ("Teams", ", ".join(_stints(career.rows)) if him["team"] else None),
        ("Also named", ", ".join(career.other_names)),
    ]
    yield facts([(f"  {name}", fact) for name, fact in pairs if fact])


def _stints(rows: list[Row]) -> list[str]:
    """Each unbroken run of his seasons with one team, earliest first."""
    order = {season: n for n, season in enumerate(sorted({row["season"] for row in rows}))}
    entries = enumerate(sorted((row["team"], row["season"]) for row in rows))
    runs = groupby(entries, lambda item: (item[1][0], order[item[1][1]] - item[0]))
    stints = [([season for _, (_, season) in run], team) for (team, _), run in runs]
    return [f"{team} {_span(seasons[0], seasons[-1])}" for seasons, team in sorted(stints)]


def _span(first: int, last: int) -> str:
    return label(first) if first == last else f"{label(first)} to {label(last)}"
