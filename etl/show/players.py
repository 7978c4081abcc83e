"""Players, laid out for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType

from etl.core.move_wording import describe_move
from etl.core.records import Row
from etl.core.seasons import label, span
from etl.read.careers import Career, PlayerPlaces
from etl.read.scope import Scope
from etl.scoring.bag import BLANKS
from etl.scoring.tiles import Tiles
from etl.show import notes
from etl.show.spelling import spelled
from etl.show.terminal import Facts, Note, line, table, unscored_letters

# When more players than this match, each gets a row of a table and not a card.
_MOST_CARDS = 10
_HEADINGS = {
    "full_name": "Player",
    "team": "Team",
    "label": "Season",
    "league_rank": "#",
    "score": "Score",
    "best_word": "Best word",
    "id": "Id",
}
_BLANKS_IN_WORDS = {0: "no blank", 1: "1 blank", 2: "2 blanks"}


def players(scope: Scope, careers: list[Career], any_season: bool) -> Iterator[RenderableType]:
    """The players that a search found: a card for each of a few, or a table of many."""
    yield from notes.heading("Players", scope, "any season" if any_season else None)
    latest_rows = [career.latest for career in careers]
    if len(careers) > _MOST_CARDS:
        yield table(_HEADINGS, [_cells(row) for row in latest_rows])
        hint = "Give more of the name, or an id, to see the tiles."
        yield Note(f"{len(careers):,} players match.", hint)
    else:
        for number, career in enumerate(careers):
            if number > 0:
                yield line()
            yield from _card(career, scope.tiles)
    names = (row["full_name"] for row in latest_rows)
    yield from unscored_letters(names, scope.scoring, scope.tiles)
    yield from notes.footnotes(*_caveats(scope, careers, any_season))


def _caveats(scope: Scope, careers: list[Career], any_season: bool) -> Iterator[str | None]:
    has_cards = len(careers) <= _MOST_CARDS
    latest_rows = [career.latest for career in careers]
    if has_cards and any_season:
        yield notes.earlier_seasons_note(scope, (career.rows[0]["season"] for career in careers))
    if any(row["best_word"] for row in latest_rows):
        yield notes.stored_word_list_note(scope)
        yield notes.word_tiles_note(scope)
        yield notes.later_name_note(careers)
        if has_cards:
            yield notes.bag_tiles_note(scope)


def _cells(player: Row) -> Row:
    # As a number, the id would be given separators.
    return player | {"label": label(player["season"]), "id": str(player["player_id"])}


def _card(career: Career, tiles: Tiles) -> Iterator[RenderableType]:
    player = career.latest
    details = [player["position_code"], player["birth_country"], f"id {player['player_id']}"]
    known_details = ", ".join(detail for detail in details if detail)
    yield line(f"{player['full_name']} ({known_details})", "bold")

    first_name, last_name = player["first_name"], player["last_name"]
    spells = [
        f"{spell.team} {span(spell.first_season, spell.last_season)}" for spell in career.spells
    ]
    pairs = [
        ("Tiles", f"{spelled(first_name, tiles)}  +  {spelled(last_name, tiles)}"),
        ("Score", f"{player['score']} = {tiles.score(first_name)} + {tiles.score(last_name)}"),
        ("Rank", f"{_ranks(career.places)} ({label(player['season'])})"),
        ("Best word", _best_word(player)),
        ("One bag", _from_one_bag(player)),
        ("Teams", ", ".join(spells)),
        ("Also named", ", ".join(career.other_names)),
    ]
    for number, move in enumerate(career.moves):
        name = "Moves" if number == 0 else ""
        pairs.append((name, f"{describe_move(move.row)}, {notes.when_seen(move)}"))
    yield Facts([(f"  {name}", fact) for name, fact in pairs if fact])


def _ranks(places: PlayerPlaces | None) -> str:
    """His rank in the league, and on each of his teams."""
    if places is None:
        return "no longer listed"
    ranks = [notes.rank_in_words(f"{places.in_league.rank} in the league", places.in_league)]
    for team, place in places.on_teams.items():
        ranks.append(notes.rank_in_words(f"{place.rank} on {team}", place))
    return ", ".join(ranks)


def _best_word(player: Row) -> str:
    if not player["best_word"]:
        return ""
    word = f"{player['best_word']} {player['best_word_score']}"
    return f"{word}, an anagram of his whole name" if player["is_anagram"] else word


def _from_one_bag(player: Row) -> str:
    blanks = player["blanks_needed"]
    if blanks is None:
        return ""
    if blanks > BLANKS:
        return f"cannot be played: it needs {blanks} blanks"
    return f"{player['bag_score']}, with {_BLANKS_IN_WORDS[blanks]}"
