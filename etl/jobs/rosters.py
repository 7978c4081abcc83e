"""The rosters job, for `run`, `backfill` and `replay` alike."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from etl.db import models
from etl.extract.nhl.source import fetch_current, fetch_season
from etl.extract.nhl.transport import Transport
from etl.jobs.session import Session
from etl.jobs.tally import Tally, describe
from etl.load.rosters import save_season
from etl.load.rows import analyze
from etl.load.state import stored_league, stored_rosters
from etl.records import Problem, Row
from etl.rules.check import CheckedSeason, check_season
from etl.rules.plan import Request, SeasonPlan, ends_the_asking, is_outage, seasons_due
from etl.rules.standings import check_current
from etl.seasons import label

log = logging.getLogger(__name__)

# Told what is being loaded, how many such steps are done (with a fraction), and of how many.
Progress = Callable[[str, float, int], None]

_BIG_LOAD = 500  # New roster entries, after which the planner needs fresh statistics.
_NOT_CHANGES = ("rosters_loaded", "rosters_held", "known_gaps")


def load_rosters(
    session: Session,
    tally: Tally,
    nhl: Transport,
    request: Request,
    progress: Progress | None = None,
) -> None:
    now = session.now
    with session.writer.begin() as connection:
        league = stored_league(connection)
    current, calendar = check_current(*fetch_current(nhl), league, request, now)
    plans = seasons_due(current, calendar, league, request, now)

    saved: list[int] = []
    outages = 0
    for number, plan in enumerate(plans):
        fetched = fetch_season(nhl, plan, partial(_advance, progress, plans, number))
        with session.saving() as connection:
            stored = stored_rosters(connection, plan)
            checked = check_season(plan, fetched, stored, now)
            changes, moves = save_season(connection, plan, checked, stored, now)
        saved += [plan.season] if checked.rosters else []
        _count(tally, plan, checked, changes, saved)
        if session.is_dry_run:
            tally.preview += [*map(_tell, moves), *map(": ".join, checked.problems)]

        outages = outages + 1 if nhl.clear_outage() or is_outage(fetched) else 0
        if nhl.refusal() or ends_the_asking(plan, outages):
            _give_up(tally, plans[number + 1 :], nhl.refusal())
            break
    if tally.counts["entries_added"] >= _BIG_LOAD:
        refresh_statistics(session)


def refresh_statistics(session: Session) -> None:
    others = (models.LegalWord, models.Run, models.RunCount, models.RunProblem)
    with session.writer.begin() as connection:
        analyze(connection, (model for model in models.all_models() if model not in others))


def _advance(
    progress: Progress | None, plans: Sequence[SeasonPlan], number: int, share: float
) -> None:
    if progress:
        progress(label(plans[number].season), number + share, len(plans))


def _count(
    tally: Tally, plan: SeasonPlan, checked: CheckedSeason, changes: Counter[str], saved: list[int]
) -> None:
    tally.report(checked.problems)
    known = sum(gap.is_known for gap in checked.gaps.values())
    if checked.rosters:
        rosters = f"{len(checked.rosters)} {plan.basis} rosters"
        log.info("%s: %s, %s", label(plan.season), rosters, describe(changes))
    tally.has_progress |= bool(checked.rosters or changes or checked.has_gaps_from_this_run)
    tally.counts += changes
    tally.counts += Counter(
        rosters_loaded=len(checked.rosters), rosters_held=checked.held, known_gaps=known
    )

    counts = tally.counts
    seasons = label(saved[0]) if len(saved) == 1 else f"{len(saved)} seasons"
    parts = [f"{seasons}, {counts['rosters_loaded']:,} rosters"] if saved else []
    parts.append(describe({name: n for name, n in counts.items() if name not in _NOT_CHANGES}))
    parts += [f"{counts['rosters_held']} held"] if counts["rosters_held"] else []
    parts += [f"{counts['known_gaps']} known gaps"] if counts["known_gaps"] else []
    if tally.has_progress:
        tally.summaries["rosters"] = ", ".join(parts)


def _give_up(tally: Tally, left: Sequence[SeasonPlan], refusal: str | None) -> None:
    if left:
        seasons = "..".join(dict.fromkeys([label(left[-1].season), label(left[0].season)]))
        why = refusal or "the source is down"
        tally.report([Problem(seasons, f"Not asked for, because {why}. Try again later.")])


def _tell(move: Row) -> str:
    name = f"{move['first_name']} {move['last_name']}"
    return {
        "joined": f"{name} joined {move['to_team']}",
        "left": f"{name} left {move['from_team']}",
        "moved": f"{name} moved from {move['from_team']} to {move['to_team']}",
        "renamed": f"{move['previous_first_name']} {move['previous_last_name']} renamed {name}",
    }[move["move"]]
