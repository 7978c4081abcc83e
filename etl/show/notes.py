"""What a reader should know before quoting an answer.

Each note is written once, here, for the screen, Markdown and the report. A function gives None
where its note does not apply.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from pathlib import PurePath

from rich.console import RenderableType

from etl.core.records import Row
from etl.core.seasons import label
from etl.core.settings import DEFAULT_WORDS
from etl.read.names import COUNTRIES
from etl.read.rankings import FEWEST_FOR_A_COUNTRY, AskedDay
from etl.read.scope import Scope
from etl.show.terminal import line, moment

SAMPLE_NOTE = "Sample data: the clubs are real, and the players are invented."
BASES = {"listed": "rosters as listed", "played": "everyone who played"}
TEAM_SEASONS_NOTE = "The seasons are his stored ones with those teams, and not his whole career."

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
        refreshed += f", with {BASES[scope.roster_basis]}"
    yield line(f"{title}, {seasons or label(scope.season)}, under {scope.scoring}", "bold")
    yield line(when or refreshed, "dim")
    if scope.is_sample:
        yield line(SAMPLE_NOTE, "yellow")
    yield line()


def footnotes(*notes: str | None) -> Iterator[RenderableType]:
    """The lines below an answer, for those of the notes that apply."""
    return (line(note, "dim") for note in notes if note)


def size_note(remedy: str) -> str:
    """For a table that is ranked by total. `remedy` says where the ranking by average is."""
    return f"Size counts, since every player adds to a total; {remedy} evens that out."


def load_note(day: AskedDay | None, written: DayFormat = str) -> str | None:
    """For a table of an earlier load than the day that was asked for."""
    if day is None or day.asked == day.loaded:
        return None
    return (
        f"The last load by {written(day.asked)} was on {written(day.loaded)}, so that day is used."
    )


def missed_days_note(moves: Iterable[Row], written: DayFormat = str) -> str | None:
    """For moves that were seen after days with no load, and so may be much older."""
    loads_before = defaultdict(list)
    for move in moves:
        if move["loaded_before"]:
            loads_before[move["observed_at"].date()].append(move["loaded_before"])
    if not loads_before:
        return None
    days = ", ".join(
        f"{written(seen)} (previous load {written(min(before))})"
        for seen, before in sorted(loads_before.items())
    )
    return f"Days were missed, so a move may be older than the day when it was seen: {days}."


def when_seen(move: Row) -> str:
    """The date of one move, with that of the load before if days were missed."""
    seen = f"seen {move['observed_at']:%Y-%m-%d}"
    return f"{seen} (previous load {move['loaded_before']})" if move["loaded_before"] else seen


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
    # The answer may be passed around, so it gives no folder and no query string.
    path, _, _query = source.partition("?")
    name = "Letterpress" if source == DEFAULT_WORDS else PurePath(path).name
    return f"A legal word is one in the word list {name}."


def stored_word_list_note(scope: Scope) -> str | None:
    return word_list_note(scope.word_list.origin.source) if scope.word_list else None


def word_tiles_note(scope: Scope) -> str | None:
    """For a best word's score, where it is not under the scoring system in the heading."""
    if scope.word_list is None or scope.word_list.origin.tile_points == scope.tiles.points:
        return None
    return f"Best words and anagrams use that list's tiles, not those of {scope.scoring}."


def bag_note(subject: str) -> str:
    """For a best word beside figures from one bag. `subject` names those, with a verb."""
    return f"{subject} about the name; a best word may need more of a letter than one bag has."


def warnings(scope: Scope) -> list[str]:
    """A sentence on the season's gaps and one on its stale teams, if it has any."""
    notes = []
    if scope.gaps:
        notes.append(f"{label(scope.season)} has gaps: {gap_list(scope)}.")
    if stale := stale_note(scope):
        notes.append(stale)
    return [f"{note} `status` says why." for note in notes]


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
