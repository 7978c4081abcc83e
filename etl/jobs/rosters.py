"""The rosters job: which seasons and teams to load, and on which basis."""

import logging
from collections import Counter
from collections.abc import Callable, Container
from datetime import timedelta
from functools import cache, partial

from etl.db import models
from etl.errors import SettingError, SourceError
from etl.extract.nhl import NhlSource
from etl.jobs.job import Job, describe
from etl.load import state
from etl.load.rosters import save_season
from etl.load.rows import analyze
from etl.load.words import find_words_in_new_names, stored_finder
from etl.records import Basis, Problem, Roster, SeasonRosters, Standings
from etl.seasons import label

log = logging.getLogger(__name__)

# This long after the last standings, about 1 July, listed rosters start to empty out.
SUMMER_BEGINS = timedelta(days=75)

# Told the season being loaded, how many seasons are done (with a fraction), and of how many.
Progress = Callable[[int, float, int], None]

_BIG_LOAD = 500  # New roster entries, after which the planner needs fresh statistics.
_TABLES = (
    models.Season,
    models.Team,
    models.Player,
    models.RosterEntry,
    models.RosterChange,
    models.TeamTotal,
    models.ScoringSystem,
    models.NameScore,
)


def refresh_rosters(job: Job, nhl: NhlSource, force: bool = False) -> None:
    """Load the current season, and make final what is left of those once loaded as current."""
    league = _League(job, nhl)
    if not force:
        league.refuse_older_standings()
    unfinished = [
        season
        for season, stored in league.stored.items()
        if season < league.current and stored.is_followed and not stored.is_finished
    ]
    league.load([league.current, *sorted(unfinished, reverse=True)])


def backfill_rosters(
    job: Job,
    nhl: NhlSource,
    wanted: Container[int] | None = None,
    refresh: bool = False,
    progress: Progress | None = None,
) -> None:
    """Load the seasons wanted, or all, newest first. What is final is skipped, unless `refresh`."""
    league = _League(job, nhl)
    past = (season for season in league.calendar.standings_ends if season < league.current)
    known = sorted([league.current, *past], reverse=True)
    seasons = [season for season in known if wanted is None or season in wanted]
    if not seasons:
        raise SettingError(
            f"The source has no such season. It has {label(known[-1])} to {label(known[0])}, "
            "and there was no 2004-05."
        )
    if league.current in seasons:
        league.refuse_older_standings()
    final = {season for season, stored in league.stored.items() if stored.is_finished}
    due = [season for season in seasons if refresh or season not in final]
    league.load(due, refresh, progress)


class _League:
    """The league as the source and the database each have it, at the start of a run."""

    def __init__(self, job: Job, nhl: NhlSource) -> None:
        self._job = job
        self._nhl = nhl
        try:
            self._standings, self.calendar = nhl.current()
        except SourceError as error:
            raise SourceError(
                f"{error} Nothing was changed. Check the network and --nhl-source, or try it "
                "offline with `make demo` or `nhl-scrabble-etl demo`."
            ) from error
        self.current = self._standings.season
        with job.writer.begin() as connection:
            self.stored = state.stored_seasons(connection)
            self._stored_current = state.current_season(connection)
        self._finder = cache(partial(stored_finder, job.writer.connection))
        self._changes = Counter[str]()
        self._rosters_saved: dict[int, int] = {}

    def refuse_older_standings(self) -> None:
        day, stored = self._standings.date, self.stored.get(self.current)
        if self.current < self._stored_current or (stored and day < stored.standings_date):
            raise SourceError(
                f"The source's standings ({label(self.current)}, {day}) are older than those "
                "stored, so nothing was changed. `run --force` accepts them."
            )

    def load(
        self, seasons: list[int], refresh: bool = False, progress: Progress | None = None
    ) -> None:
        def advance(done: int, fraction: float) -> None:
            if progress:
                progress(seasons[done], done + fraction, len(seasons))

        for done, season in enumerate(seasons):
            if self._nhl.is_down:
                left = f"{label(seasons[-1])}..{label(season)}"
                self._job.report([Problem(left, "The source is down. Run again later.")])
                break
            try:
                self._load_season(season, refresh, partial(advance, done))
            except SourceError as error:
                self._job.report([Problem(label(season), f"{error} Run again later.")])
        if self._changes["entries added"] >= _BIG_LOAD:
            with self._job.writer.begin() as connection:
                analyze(connection, _TABLES)

    def _load_season(self, season: int, refresh: bool, advance: Callable[[float], None]) -> None:
        stored = self.stored.get(season)
        if season == self.current:
            standings, basis, refresh = self._standings, self._current_basis(), True
        else:
            end = self.calendar.standings_ends.get(season) or self.stored[season].standings_date
            standings, basis = self._nhl.standings(season, end), "played"
        is_final = stored.is_final if stored else {}
        in_standings = {team.code for team in standings.teams}
        final = set() if refresh else {team for team in is_final if is_final[team]}
        teams = sorted(in_standings - final)
        dropped = sorted(is_final.keys() - in_standings - final)

        rosters: dict[str, Roster] = {}
        faults = [(team, "It is no longer in the standings.") for team in dropped]
        for number, (team, reply) in enumerate(self._nhl.rosters(season, teams, basis)):
            advance(number / len(teams))
            try:
                rosters[team] = reply.result()
            except SourceError as error:
                faults.append((team, str(error)))
        self._report(season, faults, rosters)
        if rosters:
            self._save(standings, basis, rosters)

    def _current_basis(self) -> Basis:
        day, today = self._standings.date, self.calendar.today
        end, stored = self.calendar.standings_ends.get(self.current), self.stored.get(self.current)
        is_over = today and end and today - max(end, day) > SUMMER_BEGINS
        # Once over, it stays over until the standings move, even if a reply lacks the date.
        was_over = stored and stored.has_played_rosters and stored.standings_date == day
        return "played" if is_over or was_over else "listed"

    def _report(
        self, season: int, faults: list[tuple[str, str]], rosters: dict[str, Roster]
    ) -> None:
        kept = "Its last good roster stays, and the next run tries again."
        problems = [(team, f"{fault} {kept}") for team, fault in faults] + [
            (team, f"Skipped {record}. That reply removed nobody.")
            for team, roster in rosters.items()
            for record in roster.skipped
        ]
        self._job.report(Problem(f"{team} {label(season)}", text) for team, text in problems)

    def _save(self, standings: Standings, basis: Basis, rosters: dict[str, Roster]) -> None:
        season = standings.season
        with self._job.saving() as connection:
            fetched = SeasonRosters(standings, basis, self.current, rosters)
            changes = save_season(connection, fetched, self._job.clock())
            if changes:
                find_words_in_new_names(connection, season, self._finder)
        log.info("%s: %d %s rosters, %s", label(season), len(rosters), basis, describe(changes))
        self._changes += changes
        saved = self._rosters_saved
        saved[season] = len(rosters)
        seasons = label(season) if len(saved) == 1 else f"{len(saved)} seasons"
        note = f"{seasons}, {sum(saved.values()):,} rosters, {describe(self._changes)}"
        self._job.notes["rosters"] = note
