"""Validates made-up replies against made-up stored rosters, with no database."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from etl.core.errors import NotFoundError, SourceError, UnavailableError
from etl.core.records import Entry, FetchedSeason, Roster, Standing, Standings
from etl.rules.ledger import changes_between
from etl.rules.plan import Request, SeasonPlan
from etl.rules.stored import StoredRosters, StoredSeason, TeamState
from etl.rules.validation import validate_season

NOW = datetime(2026, 4, 11, tzinfo=UTC)
NEW, OLD = 20252026, 20242025
LISTED, PLAYED, FINAL = TeamState("listed"), TeamState("played"), TeamState("played", True)
A, B, C = range(100, 124), range(200, 224), range(300, 324)
LEAGUE = {"A": A, "B": B, "C": C}
DOWN, MISSING = UnavailableError("503."), NotFoundError("404.")


def entries(ids):
    """The first of each hundred is a goalie."""
    return {player_id: Entry("A", "B", "C" if player_id % 100 else "G") for player_id in ids}


def standings(season, teams, day=date(2026, 4, 10)):
    return Standings(season, day, {team: Standing(team, team) for team in teams})


def stats(ids, games=None, **more):
    return Roster(entries(ids), games_per_start=games, **more)


def check(replies, stored=LEAGUE, state=LISTED, season=NEW, basis=None, after=None, **more):
    """`after` is an earlier outcome, and `hours` the time since."""
    basis = basis or ("listed" if season == NEW else "played")
    before = StoredSeason(teams=dict.fromkeys(stored, state))
    before = StoredSeason(teams=after.teams, gaps=after.gaps) if after else before
    before = replace(before, is_followed=more.get("followed", False))
    request = more.get("request") or Request(force=more.get("force", False))
    plan = SeasonPlan(season, basis, standings(NEW, replies), before, request)
    rosters = {
        team: reply if isinstance(reply, Roster | SourceError) else Roster(entries(reply))
        for team, reply in replies.items()
    }
    ledger = [
        change
        for team, ids in stored.items()
        for change in changes_between(team, {}, dict.fromkeys(ids, ("A", "B")), NOW)
    ]
    rows = StoredRosters(
        {t: entries(ids) for t, ids in stored.items()},
        ledger,
        more.get("next", 0),
        standings(season, stored).teams,
        more.get("established", set(stored)),
    )
    fetched = FetchedSeason(more.get("standings") or standings(season, replies), rosters)
    return validate_season(plan, fetched, rows, NOW + timedelta(hours=more.get("hours", 0)))
