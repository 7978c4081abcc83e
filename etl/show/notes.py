"""What a reader should know before quoting an answer.

A note appears only if it could change what a reader would quote from the rows shown. A general
explanation belongs in a command's help. A function here gives None where its note does not apply.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from pathlib import PurePath

from rich.console import RenderableType

from etl.core.lineups import LINEUP_SIZE
from etl.core.masking import MASK, mask_source
from etl.core.records import Row
from etl.core.seasons import FIRST_SEASON, label, ranges, unbroken_runs
from etl.core.settings import DEFAULT_WORDS
from etl.read.careers import Career
from etl.read.moves import SeenMove
from etl.read.names import COUNTRIES
from etl.read.places import Place
from etl.read.rankings import FEWEST_FOR_A_COUNTRY, AskedDay
from etl.read.scope import Scope
from etl.scoring.tile_sets import TILE_SETS
from etl.show.terminal import Note, line, moment

SAMPLE_NOTE = "Sample data: the clubs are real, and the players are invented."
BASES = {"listed": "rosters as listed", "played": "everyone who played"}
HIDDEN_TIES_NOTE = "Some of these ranks are shared with rows that the filters hide."
CHANGE_NOTE = "Climb is in the rank by average, but Change is in the total."

# Writes a day: the screen has 2026-04-12, and the report 12 Apr 2026.
DayFormat = Callable[[date], str]


def heading(
    title: str, scope: Scope, seasons: str | None = None, when: str | None = None
) -> Iterator[RenderableType]:
    """The lines above an answer: what it is about, and how fresh it is.

    `seasons` names the seasons, if they are not just the scope's. `when` replaces the line that
    gives the last refresh.
    """
    refreshed = f"Refreshed {moment(scope.refreshed_at)}"
    if not seasons:
        if scope.roster_basis == "played" and not scope.is_current:
            refreshed += ", after the season"
        refreshed += f", with {BASES[scope.roster_basis]}"
    return titled(f"{title}, {seasons or label(scope.season)}", scope, when or refreshed)


def titled(title: str, scope: Scope, when: str | None = None) -> Iterator[RenderableType]:
    """A heading for an answer whose title says what time it covers."""
    yield line(f"{title}, under {scope.scoring}", "bold")
    if when:
        yield line(when, "dim")
    if scope.is_sample:
        yield line(SAMPLE_NOTE, "yellow")
    yield line()


def days_compared(as_of: AskedDay, since: AskedDay | None = None) -> str:
    """The line that dates an answer which is taken from the history."""
    against = f", against {since.loaded}" if since else ""
    return f"At the end of {as_of.loaded}{against}, with {BASES['listed']}"


def footnotes(*notes: Note | str | None) -> Iterator[Note]:
    """The lines below an answer, for those of the notes that apply."""
    return (note if isinstance(note, Note) else Note(note) for note in notes if note)


def size_note(remedy: str) -> Note:
    """For a table that is ranked by total. `remedy` says where the ranking by average is."""
    return Note("Size counts, since every player adds to a total.", f"{remedy} evens that out.")


def rank_in_words(rank: str, place: Place) -> str:
    """A rank that stands alone, with no table around it to show a tie."""
    return f"tied for {rank}" if place.is_tied else rank


def mixed_bases_note(scope: Scope, seasons: Iterable[int]) -> str | None:
    """For a table of seasons, of which some count listed rosters and some everyone who played."""
    shown = set(seasons)
    listed = shown & scope.listed_seasons
    if not listed or listed == shown:
        return None
    return (
        f"The seasons do not all compare: {ranges(listed)} counted {BASES['listed']}, "
        f"and the rest {BASES['played']}."
    )


def repeated_players_note(shown: Sequence[Row]) -> str | None:
    """For a table of players in which one has several rows, which look like a tie."""
    if len({row["player_id"] for row in shown}) == len(shown):
        return None
    return "A player has a row for each of his teams, but is ranked once."


def short_lineups_note(short_lineup_sizes: Mapping[str, int | None]) -> str | None:
    """For line-ups that have places empty. The sizes are keyed by team."""
    short = [f"{team} ({size})" for team, size in short_lineup_sizes.items() if size]
    if not short:
        return None
    return f"Short line-ups, which fill under {LINEUP_SIZE} places: {', '.join(short)}."


def uneven_groups_note(groups: Sequence[Row]) -> Note | None:
    """For divisions or conferences ranked by line-up, if some have more teams than others."""
    if len({group["team_count"] for group in groups}) == 1:
        return None
    return Note("Size counts, since every team adds a line-up.", "--by average evens that out.")


def older_seasons_note(scope: Scope) -> Note | None:
    """For a ranking of all time."""
    if not scope.lacks_older_seasons:
        return None
    return Note("Older seasons are not all stored.", "`backfill` loads them.")


def earlier_seasons_note(scope: Scope, first_seasons: Iterable[int]) -> str | None:
    """For careers that begin where the stored seasons do, and so may be cut short."""
    starts = {first for first, _last in unbroken_runs(scope.stored_seasons)} - {FIRST_SEASON}
    if scope.is_sample or starts.isdisjoint(first_seasons):
        return None
    return f"A career may have begun before the stored seasons: {ranges(scope.stored_seasons)}."


def load_note(day: AskedDay | None, written: DayFormat = str) -> str | None:
    """For a table of an earlier load than the day that was asked for."""
    if day is None or day.asked == day.loaded:
        return None
    return (
        f"The last load by {written(day.asked)} was on {written(day.loaded)}, so that day is used."
    )


def unseen_days_note(scope: Scope, until: datetime | None) -> str | None:
    """For moves in a period that ends after the last load."""
    last_load = scope.refreshed_at.date()
    if until is None or until.date() <= last_load or not scope.is_current:
        return None
    return f"The last load was on {last_load}, so later moves are not known."


def missed_days_note(moves: Iterable[SeenMove]) -> str | None:
    """For moves that were seen after days with no load."""
    waits = [move.day - move.previous_load for move in moves if move.previous_load]
    if not waits:
        return None
    return f"Days were missed, so a move may be up to {max(waits).days} days older than its date."


def when_seen(move: SeenMove) -> str:
    """The date of one move, with that of the load before if days were missed."""
    seen = f"seen {move.day}"
    return f"{seen} (previous load {move.previous_load})" if move.previous_load else seen


def small_samples_note(shown: Sequence[Row], every_country: Sequence[Row]) -> str | None:
    """For countries ranked by average, where those that are shown have too few players to go by."""
    small = [row for row in shown if row["player_count"] < FEWEST_FOR_A_COUNTRY]
    if not small:
        return None
    note = f"Small samples, with under {FEWEST_FOR_A_COUNTRY} players: {_countries(small)}"
    large = [row for row in every_country if row["player_count"] >= FEWEST_FOR_A_COUNTRY]
    if not large:
        return f"{note}."
    best_average = max(row["average_score"] for row in large)
    leaders = [row for row in large if row["average_score"] == best_average]
    verb = "leads" if len(leaders) == 1 else "lead"
    return f"{note}; without such countries, {_countries(leaders)} {verb}."


def _countries(rows: Iterable[Row]) -> str:
    codes = [row["birth_country"] for row in rows]
    return ", ".join(
        f"{COUNTRIES[code][0]} ({code})" if code in COUNTRIES else code for code in codes
    )


def word_list_note(source: str) -> str:
    """For an answer that calls a word legal, or gives a best word."""
    # The answer may be passed around, so it gives only a file's name, or else a host.
    path = mask_source(source).removesuffix(f"/{MASK}")
    name = "Letterpress" if source == DEFAULT_WORDS else PurePath(path).name
    return f"A legal word is one in the word list {name}."


def stored_word_list_note(scope: Scope) -> str | None:
    """`word_list_note` for the list in the database, if there is one."""
    return word_list_note(scope.word_list.origin.source) if scope.word_list else None


def word_tiles_note(scope: Scope) -> str | None:
    """For a best word's score, where it is not under the scoring system in the heading."""
    if scope.word_list is None or scope.word_list.origin.tile_points == scope.tiles.points:
        return None
    return f"Best words and anagrams use that list's tiles, not those of {scope.scoring}."


def bag_tiles_note(scope: Scope) -> str | None:
    """For a score from one bag, where it is not under the scoring system in the heading."""
    if scope.tiles.points == TILE_SETS["english"]:
        return None
    return f"A score from one bag uses English Scrabble tiles, not those of {scope.scoring}."


def later_name_note(careers: Iterable[Career]) -> str | None:
    """For a best word beside a name that the player has since changed."""
    later_names = [
        career.latest_name
        for career in careers
        if career.latest["best_word"] and career.latest_name != career.latest["full_name"]
    ]
    if not later_names:
        return None
    return f"Best words and bag scores go by a player's latest name: {', '.join(later_names)}."


def best_plays_note(shown: int, playable: int) -> str | None:
    """For a rack's words, whose heading counts only those that are shown."""
    return f"These are the best of {playable:,} playable words." if shown < playable else None


def warnings(scope: Scope) -> list[Note]:
    """A sentence on the season's gaps and one on its stale teams, if it has any."""
    notes = []
    if scope.gaps:
        notes.append(f"{label(scope.season)} has gaps: {gap_list(scope)}.")
    if stale := stale_note(scope):
        notes.append(stale)
    return [Note(note, "`status` says why.") for note in notes]


def stale_note(scope: Scope) -> str | None:
    """A sentence that names the teams whose rosters are older than the rest, if any are."""
    if not scope.stale_teams:
        return None
    teams = [f"{row['team']} ({row['refreshed_at']:%Y-%m-%d})" for row in scope.stale_teams]
    return f"Last refreshed over a day before the rest: {', '.join(teams)}."


def gap_list(scope: Scope) -> str:
    """The teams that have a gap, grouped by its kind."""
    teams_by_kind: dict[str, list[str]] = {}
    for gap in scope.gaps:
        teams_by_kind.setdefault(gap["kind"], []).append(gap["team"] or "the standings")
    return "; ".join(f"{', '.join(teams)} {kind}" for kind, teams in teams_by_kind.items())
