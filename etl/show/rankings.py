"""Rankings, laid out for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType

from etl.core.records import Row
from etl.core.seasons import ranges, span
from etl.read.rankings import Ranking
from etl.read.scope import Scope
from etl.show import notes
from etl.show.ranking_tables import LEGAL_SURNAME_HEADINGS, MEASURE_TITLES, TABLES
from etl.show.terminal import Facts, Note, line, signed, table, unscored_letters

# A note under a table names this many players, and counts the rest.
_MOST_NAMES_IN_A_NOTE = 12
_BESIDE_THE_RANK_BY_TOTAL = ("average", "change")  # Other measures show the rank by average.


def ranking(
    scope: Scope, shown: Ranking, matching: Ranking | None = None
) -> Iterator[RenderableType]:
    """A ranking's table, with its heading and its notes.

    `matching` has the rows that the filters let through, of which `shown` may be a few.
    """
    seasons = f"all time ({ranges(scope.stored_seasons)})" if shown.kind == "all-time" else None
    when = notes.days_compared(shown.as_of, shown.since) if shown.as_of else None
    yield from notes.heading(_title(shown), scope, seasons, when)
    if not shown.rows:
        return
    if shown.kind == "playoffs":
        yield table(TABLES["playoffs"].headings, _first_round(shown))
        yield from notes.footnotes(notes.size_note("`rankings --by average`"))
        return
    yield table(_headings(shown), [_cells(shown, row) for row in shown.rows])
    if shown.is_of_players:
        names = (row["full_name"] for row in shown.rows)
        yield from unscored_letters(names, scope.scoring, scope.tiles)
    yield from notes.footnotes(notes.HIDDEN_TIES_NOTE if shown.has_hidden_ties else None)
    caveats = _player_caveats if shown.is_of_players else _group_caveats
    yield from notes.footnotes(*caveats(scope, shown))
    if shown.kind == "words" and not _is_of_legal_surnames(shown):
        yield from _word_notes((matching or shown).rows)


def _group_caveats(scope: Scope, shown: Ranking) -> Iterator[Note | str | None]:
    """The notes for a ranking of teams, or of any other groups of players."""
    yield notes.load_note(shown.as_of)
    yield notes.load_note(shown.since)
    if shown.since and shown.by == "average":
        yield notes.CHANGE_NOTE
    if shown.by in ("total", "change"):
        yield notes.size_note("--by average")
    if shown.kind == "countries" and shown.by == "average":
        yield notes.small_samples_note(shown.rows, shown.unfiltered_rows)
    if shown.by == "lineup" and shown.kind == "teams":
        teams = [row["team"] for row in shown.rows]
        yield notes.short_lineups_note({team: shown.short_lineup_sizes[team] for team in teams})
    elif shown.by == "lineup":
        yield notes.uneven_groups_note(shown.unfiltered_rows)


def _player_caveats(scope: Scope, shown: Ranking) -> Iterator[Note | str | None]:
    """The notes for a ranking of players, or of the words in their names."""
    yield notes.load_note(shown.as_of)
    yield notes.repeated_players_note(shown.rows)
    if shown.kind == "words":
        yield notes.stored_word_list_note(scope)
    if shown.kind == "words" and not _is_of_legal_surnames(shown):
        yield notes.word_tiles_note(scope)
        yield notes.bag_tiles_note(scope)


def _is_of_legal_surnames(shown: Ranking) -> bool:
    return shown.kind == "words" and shown.by == "last"


def _title(shown: Ranking) -> str:
    if _is_of_legal_surnames(shown):
        return "Last names that are legal words"
    return TABLES[shown.kind].title + MEASURE_TITLES.get(shown.by, "")


def _headings(shown: Ranking) -> dict[str, str]:
    if _is_of_legal_surnames(shown):
        return {"rank": "#", **LEGAL_SURNAME_HEADINGS}
    headings = {"rank": "#", **TABLES[shown.kind].headings}
    if shown.by in _BESIDE_THE_RANK_BY_TOTAL:
        headings["other_rank"] = "Total #"
    if shown.seasons_with_teams:
        headings["seasons"] = "Seasons there"
    return headings


def _cells(shown: Ranking, row: Row) -> Row:
    """The row, with the columns that only the screen has."""
    cells = dict(row)
    if not shown.is_of_players:
        other_rank = "league_rank" if shown.by in _BESIDE_THE_RANK_BY_TOTAL else "average_rank"
        cells["other_rank"] = row[other_rank]
    if shown.kind == "teams":
        cells["code_and_name"] = f"{row['team']} {row['team_name']}"
    if shown.since:
        cells["rank_change"] = signed(row["rank_change"])
        cells["score_change"] = signed(row["score_change"])
    if shown.seasons_with_teams:
        cells["seasons"] = ranges(shown.seasons_with_teams[row["player_id"]])
    elif shown.kind == "all-time":
        cells["seasons"] = span(row["first_season"], row["last_season"])
    if shown.kind == "words":
        cells["word"] = f"{row['best_word']}*" if row["is_anagram"] else row["best_word"]
    return cells


def _word_notes(rows: list[Row]) -> Iterator[RenderableType]:
    anagrams = [f"{row['full_name']} {row['best_word']}" for row in rows if row["is_anagram"]]
    both_words = [row["full_name"] for row in rows if row["first_is_word"] and row["last_is_word"]]
    pairs = []
    if anagrams:
        pairs.append(("* Anagrams", _first_few(anagrams)))
    if both_words:
        pairs.append(("Both names are words", _first_few(both_words)))
    if pairs:
        yield line()
        yield Facts(pairs)


def _first_few(names: list[str]) -> str:
    """The first of the names, each given once, and a count of the rest."""
    distinct = list(dict.fromkeys(names))
    listed = ", ".join(distinct[:_MOST_NAMES_IN_A_NOTE])
    left_out = distinct[_MOST_NAMES_IN_A_NOTE:]
    return f"{listed}, and {len(left_out)} more" if left_out else listed


def _first_round(shown: Ranking) -> list[Row]:
    """A row for each series that has a team in `shown`, with the higher seed at home."""
    seeds = {row["team"]: row for row in shown.unfiltered_rows}
    shown_teams = {row["team"] for row in shown.rows}
    series = []
    for home in seeds.values():
        away = seeds.get(home["opponent"], {})
        # Seeds are text, which sorts from the best: 1, 2, 3, WC1, WC2.
        is_higher_seed = not away or home["seed"] < away["seed"]
        is_shown = home["team"] in shown_teams or home["opponent"] in shown_teams
        if is_higher_seed and is_shown:
            series.append(home | {f"away_{column}": value for column, value in away.items()})
    return series
