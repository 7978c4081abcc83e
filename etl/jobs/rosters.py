"""The rosters job, for `run`, `backfill` and `replay` alike."""

import logging
from collections import Counter
from collections.abc import Callable, Container, Sequence
from functools import partial

import sqlalchemy as sa

from etl.core.errors import SourceError
from etl.core.move_wording import move_as_sentence
from etl.core.records import Problem, Row
from etl.core.seasons import label
from etl.db import models
from etl.db.writer import Writer
from etl.extract.nhl.source import fetch_current, fetch_season
from etl.extract.nhl.transport import Transport
from etl.jobs.lifecycle import Run, describe_counts
from etl.load.clock import mend_future_times
from etl.load.ledger import all_load_times
from etl.load.rosters import save_gaps, save_season
from etl.load.rows import analyze
from etl.load.stored import stored_league, stored_rosters
from etl.rules.clock import is_clock_confirmed
from etl.rules.gaps import WHOLE_SEASON
from etl.rules.plan import Request, SeasonPlan, reason_to_stop, seasons_due
from etl.rules.standings import (
    current_basis,
    doubt_about_standings,
    gap_for_doubt,
    with_source_date,
)
from etl.rules.validation import ValidatedSeason, validate_season

log = logging.getLogger(__name__)

# Called with what is being loaded, how many such steps are done (with a fraction), and of how many.
Progress = Callable[[str, float, int], None]
# Called at the end of each transaction that stores what the source said.
BeforeCommit = Callable[[sa.Connection], None]

_BIG_LOAD = 500  # After this many new roster entries, the query planner needs fresh statistics.


def load_rosters(
    run: Run,
    nhl: Transport,
    request: Request,
    progress: Progress | None = None,
    only: Container[int] | None = None,
    before_commit: BeforeCommit = lambda connection: None,
) -> None:
    """Plan the seasons, and then fetch, validate and save each in a transaction of its own.

    `only` names the seasons to replay of a run that was stopped part-way.
    """
    plans = _plan_seasons(run, nhl, request, before_commit)
    if only is not None:
        plans = [plan for plan in plans if plan.season in only]

    saved_seasons = []
    fetched_before = None
    for position, plan in enumerate(plans):
        fetched = fetch_season(nhl, plan, partial(_show_progress, progress, plans, position))
        with run.saving() as connection:
            validated = validate_season(plan, fetched, stored_rosters(connection, plan), run.now)
            changes, moves = save_season(connection, validated)
            before_commit(connection)

        _add_to_run(run, validated, changes, moves)
        if validated.rosters:
            saved_seasons.append(plan.season)
        if run.has_any_success:
            run.summaries["rosters"] = _summary(run.counts, saved_seasons)

        if reason := reason_to_stop(plan, fetched, fetched_before):
            _report_skipped(run, plans[position + 1 :], reason)
            break
        fetched_before = fetched

    if run.counts["entries_added"] >= _BIG_LOAD or (saved_seasons and _has_doubled(run.writer)):
        refresh_statistics(run.writer)


def _plan_seasons(
    run: Run, nhl: Transport, request: Request, before_commit: BeforeCommit
) -> list[SeasonPlan]:
    """Ask which season is the current one, and plan from that. Held standings end the step."""
    with run.writer.begin() as connection:
        league = stored_league(connection)
    current, calendar = fetch_current(nhl)
    # This needs the date as the source gave it, before `with_source_date` has weighed it.
    if is_clock_confirmed(current, league, run.now):
        _mend_future_times(run)
    current = with_source_date(current, calendar, run.now)
    basis = current_basis(current, calendar, league, request.force, run.now)
    doubt = doubt_about_standings(current, basis, league, request.wants(current.season), run.now)
    if doubt and request.force:
        log.warning("%s, but --force accepted them.", doubt.reason)
    elif doubt:
        gap = gap_for_doubt(doubt, current, league, run.now)
        season = league.latest_followed_season
        with run.saving() as connection:
            save_gaps(connection, season, {**league.season(season).gaps, WHOLE_SEASON: gap})
            before_commit(connection)
        raise SourceError(gap.message)
    return seasons_due(current, basis, calendar, league, request, run.now)


def _mend_future_times(run: Run) -> None:
    with run.writer.begin() as connection:
        wrong_times = mend_future_times(connection, run.now)
    if wrong_times:
        log.warning(
            "An earlier run's clock was ahead. History that was dated up to %s is now dated just "
            "before this run.",
            wrong_times[-1].date(),
        )


def _has_doubled(writer: Writer) -> bool:
    """Whether the history has 1, 2, 4 or 8 loads, and so on.

    With the statistics of its first day, SQLite would take a year's history for a few rows.
    """
    with writer.begin() as connection:
        return len(all_load_times(connection)).bit_count() == 1


def refresh_statistics(writer: Writer) -> None:
    """Give the query planner fresh statistics for the tables that rosters fill."""
    untouched = (models.LegalWord, models.EtlRun, models.RunCount, models.RunProblem)
    with writer.begin() as connection:
        analyze(connection, [model for model in models.all_models() if model not in untouched])


def _show_progress(
    progress: Progress | None, plans: Sequence[SeasonPlan], position: int, share_done: float
) -> None:
    if progress:
        progress(label(plans[position].season), position + share_done, len(plans))


def _add_to_run(
    run: Run, validated: ValidatedSeason, changes: Counter[str], moves: list[Row]
) -> None:
    """Log and count what happened to one season."""
    plan = validated.plan
    run.add_problems(validated.problems)
    for subject, message in validated.forced:
        log.warning("%s: %s", subject, message)
    if validated.rosters:
        rosters = f"{len(validated.rosters)} {plan.basis} rosters"
        log.info("%s: %s, %s", label(plan.season), rosters, describe_counts(changes))
    if validated.counts_as_success or changes:
        run.has_any_success = True
    run.counts += changes + Counter(
        rosters_loaded=len(validated.rosters),
        rosters_held=len(validated.held),
        known_gaps=sum(gap.is_permanent for gap in validated.gaps.values()),
    )
    if run.writer.dry_run:
        run.preview += [move_as_sentence(move) for move in moves]
        run.preview += [f"{subject}: {message}" for subject, message in validated.problems]


def _summary(counts: Counter[str], saved_seasons: list[int]) -> str:
    """What was loaded, what that changed, and what is wrong, in a line."""
    changes = dict(counts)
    loaded = changes.pop("rosters_loaded", 0)
    held = changes.pop("rosters_held", 0)
    known_gaps = changes.pop("known_gaps", 0)

    parts = []
    if len(saved_seasons) == 1:
        parts.append(f"{label(saved_seasons[0])}, {loaded:,} rosters")
    elif saved_seasons:
        parts.append(f"{len(saved_seasons)} seasons, {loaded:,} rosters")
    parts.append(describe_counts(changes))
    if held:
        parts.append(f"{held} held")
    if known_gaps:
        parts.append(f"{known_gaps} known gaps")
    return ", ".join(parts)


def _report_skipped(run: Run, plans: Sequence[SeasonPlan], reason: str) -> None:
    if not plans:
        return
    oldest, newest = label(plans[-1].season), label(plans[0].season)
    seasons = newest if oldest == newest else f"{oldest}..{newest}"
    run.add_problems([Problem(seasons, f"Not asked for, because {reason}. Try again later.")])
