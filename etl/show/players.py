"""Players, laid out for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType

from etl.core.records import Row
from etl.core.seasons import label, span, unbroken_runs
from etl.read.players import Career
from etl.read.scope import Scope
from etl.scoring.bag import BLANKS
from etl.scoring.tiles import Tiles
from etl.show.moves import describe_move
from etl.show.notes import heading
from etl.show.terminal import facts, line, spelled, table, unscored_letters

_CARDS_SHOWN = 10


def players(scope: Scope, careers: list[Career], any_season: bool) -> Iterator[RenderableType]:
    yield from heading("Players", scope, "any season" if any_season else None)
    if len(careers) > _CARDS_SHOWN:
        latest = [career.rows[-1] for career in careers]
        rows = [
            row | {"label": label(row["season"]), "id": str(row["player_id"])} for row in latest
        ]
        headings = {"full_name": "Player", "team": "Team", "label": "Season", "league_rank": "#"}
        yield table(headings | {"score": "Score", "best_word": "Best word", "id": "Id"}, rows)
        hint = "Give more of the name, or an id, to see the tiles."
        yield line(f"{len(careers):,} players match. {hint}", "dim")
    else:
        for number, career in enumerate(careers):
            if number:
                yield line()
            yield from _card(career, scope.tiles)
    names = (career.rows[-1]["full_name"] for career in careers)
    yield from unscored_letters(names, scope.scoring, scope.tiles)


def _card(career: Career, tiles: Tiles) -> Iterator[RenderableType]:
    player = career.rows[-1]
    about = [player["position_code"], player["birth_country"], f"id {player['player_id']}"]
    yield line(f"{player['full_name']} ({', '.join(filter(None, about))})", "bold")
    names = player["first_name"], player["last_name"]
    pairs = [
        ("Tiles", "  +  ".join(spelled(name, tiles) for name in names)),
        ("Score", f"{player['score']} = {' + '.join(str(tiles.score(name)) for name in names)}"),
        ("Rank", f"{_ranks(career.rows)} ({label(player['season'])})"),
        ("Best word", _best_word(player)),
        ("One bag", _bag(player)),
        ("Teams", ", ".join(_spells_with_teams(career))),
        ("Also named", ", ".join(career.other_names)),
    ]
    for number, move in enumerate(career.moves):
        pairs.append(
            ("" if number else "Moves", f"{move['observed_at']:%Y-%m-%d} {describe_move(move)}")
        )
    yield facts([(f"  {name}", fact) for name, fact in pairs if fact])


def _ranks(rows: list[Row]) -> str:
    player = rows[-1]
    if not player["team"]:
        return "no longer listed"
    teams = [
        f"{row['team_rank']} on {row['team']}" for row in rows if row["season"] == player["season"]
    ]
    return f"{player['league_rank']} in the league, {', '.join(teams)}"


def _best_word(player: Row) -> str:
    anagram = ", an anagram of his whole name" if player["is_anagram"] else ""
    return (
        f"{player['best_word']} {player['best_word_score']}{anagram}" if player["best_word"] else ""
    )


def _bag(player: Row) -> str:
    if (blanks := player["blanks_needed"]) is None:
        return ""
    if blanks > BLANKS:
        return f"cannot be played: it needs {blanks} blanks"
    return f"{player['bag_score']}, with {('no blank', '1 blank', '2 blanks')[blanks]}"


def _spells_with_teams(career: Career) -> list[str]:
    """Each unbroken run of his seasons with one team, earliest first."""
    spells = [(m["season"], m[end]) for m in career.moves for end in ("from_team", "to_team")]
    spells += [(row["season"], row["team"]) for row in career.rows]
    seasons: dict[str, list[int]] = {}
    for season, team in spells:
        seasons.setdefault(team, []).append(season)
    runs = [(team, run) for team in filter(None, seasons) for run in unbroken_runs(seasons[team])]
    return [f"{team} {span(*run)}" for team, run in sorted(runs, key=lambda it: it[1][0])]
