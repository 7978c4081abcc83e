"""A team, or two side by side, laid out for a terminal."""

from collections.abc import Iterator, Sequence
from datetime import date

from rich.console import Group, RenderableType
from rich.table import Table

from etl.core.lineups import LINEUP_IN_WORDS
from etl.core.records import Row
from etl.core.seasons import label
from etl.read.moves import TeamSide, net
from etl.read.rankings import AskedDay
from etl.read.rosters import RosterPlayer
from etl.read.scope import Scope
from etl.read.standings import RankedScore, TeamStanding
from etl.read.team_pages import TeamPage
from etl.scoring.tile_sets import DEFAULT_SYSTEM
from etl.show import notes
from etl.show.moves import sides_table
from etl.show.terminal import Facts, line, moment, signed, table, unscored_letters

_MOST_SHOWN = 10  # Of a team's moves, and of its seasons.
# Two teams side by side have room for fewer columns than one has.
_NARROW_ROSTER_HEADINGS = {"player": "Player", "position_code": "Pos", "score": "Score"}
_WIDE_ROSTER_HEADINGS = {
    "team_rank": "#",
    **_NARROW_ROSTER_HEADINGS,
    "birth_country": "Born",
    "league_rank": "League #",
}
_SEASON_HEADINGS = {"label": "Season", "team": "Team", "total_score": "Total", "league_rank": "#"}
_NARROW_SEASON_HEADINGS = {**_SEASON_HEADINGS, "lineup_rank": "Line-up #"}
_WIDE_SEASON_HEADINGS = {
    **_SEASON_HEADINGS,
    "average_score": "Avg",
    "average_rank": "Avg #",
    "lineup_score": "Line-up",
    "lineup_rank": "Line-up #",
}


def teams(scope: Scope, pages: Sequence[TeamPage], seasons: list[Row]) -> Iterator[RenderableType]:
    """Each team's ranks, roster, moves and seasons.

    `seasons` holds the rankings of the teams' franchises in every season.
    """
    season_headings = _WIDE_SEASON_HEADINGS if len(pages) == 1 else _NARROW_SEASON_HEADINGS
    yield from _rosters(scope, pages, when=f"With {notes.BASES[scope.roster_basis]}")
    yield line(f"* In the line-up: the best {LINEUP_IN_WORDS}.", "dim")
    lineup_sizes = {page.standing.team: page.short_lineup_size for page in pages}
    yield from notes.footnotes(notes.short_lineups_note(lineup_sizes))
    yield from _moves(scope, pages, until=None)
    yield line()
    yield from _latest_seasons(scope, pages, seasons, season_headings)
    yield from _last_notes(scope, pages)


def past_teams(scope: Scope, pages: Sequence[TeamPage], day: AskedDay) -> Iterator[RenderableType]:
    """Each team's ranks and roster at the end of a day, and its moves until then."""
    yield from _rosters(scope, pages, when=notes.days_compared(day))
    yield from notes.footnotes(notes.load_note(day))
    yield from _moves(scope, pages, until=day.loaded)
    yield from _last_notes(scope, pages)


def _rosters(scope: Scope, pages: Sequence[TeamPage], when: str) -> Iterator[RenderableType]:
    is_alone = len(pages) == 1
    headings = _WIDE_ROSTER_HEADINGS if is_alone else _NARROW_ROSTER_HEADINGS
    yield from notes.heading("Team" if is_alone else "Teams", scope, when=when)
    yield _side_by_side([_standing(page.standing) for page in pages])
    yield line()
    yield _side_by_side([_roster(page.roster, headings) for page in pages])


def _moves(scope: Scope, pages: Sequence[TeamPage], until: date | None) -> Iterator[RenderableType]:
    for page in pages:
        yield from _latest_moves(scope, page, until)
    shown = [move for page in pages for move in _latest(page.moves)]
    yield from notes.footnotes(notes.missed_days_note(shown))


def _last_notes(scope: Scope, pages: Sequence[TeamPage]) -> Iterator[RenderableType]:
    names = [player.row["full_name"] for page in pages for player in page.roster]
    names += [move.player for page in pages for move in _latest(page.moves)]
    yield from unscored_letters(names, scope.scoring, scope.tiles)
    yield from notes.footnotes(notes.size_note("`rankings --by average`"))


def _latest(moves: list[TeamSide]) -> list[TeamSide]:
    """The latest moves, in their order. Of a day that does not fit whole, the trades stay."""
    newest_days_first = sorted(moves, key=lambda move: move.day, reverse=True)
    return sorted(newest_days_first[:_MOST_SHOWN], key=TeamSide.trades_first)


def _latest_moves(scope: Scope, page: TeamPage, until: date | None) -> Iterator[RenderableType]:
    if not page.moves:
        return
    team, count = page.standing.team, len(page.moves)
    yield line()
    yield sides_table(team, _latest(page.moves))
    period = "this season until then" if until else "this season"
    yield line(f"Net for {team} {period}: {signed(net(page.moves))}", "bold")
    if count > _MOST_SHOWN:
        end = f" --until {until}" if until else ""
        command = _command(f"moves --teams {team}{end}", scope.season, scope.scoring)
        yield line(f"{command} has all {count} moves.", "dim")


def _latest_seasons(
    scope: Scope, pages: Sequence[TeamPage], rows: list[Row], headings: dict[str, str]
) -> Iterator[RenderableType]:
    """Each franchise's seasons up to this one, newest first."""
    seasons = sorted({row["season"] for row in rows if row["season"] <= scope.season}, reverse=True)
    shown, earlier = seasons[:_MOST_SHOWN], seasons[_MOST_SHOWN:]
    latest = [row for row in rows if row["season"] in shown]
    yield _side_by_side([_seasons(latest, page.standing.franchise, headings) for page in pages])
    if earlier:
        teams = " ".join(row["team"] for row in rows if row["season"] == earlier[0])
        command = _command(f"team {teams}", earlier[0], scope.scoring)
        yield line(f"{command} has earlier seasons.", "dim")
    yield from notes.footnotes(notes.mixed_bases_note(scope, shown))


def _command(start: str, season: int, scoring: str) -> str:
    system = "" if scoring == DEFAULT_SYSTEM else f" --scoring {scoring}"
    return f"`{start} --season {label(season)}{system}`"


def _side_by_side(parts: list[RenderableType]) -> RenderableType:
    if len(parts) == 1:
        return parts[0]
    grid = Table.grid(padding=(0, 3), expand=True)
    for _ in parts:
        grid.add_column(ratio=1)
    grid.add_row(*parts)
    return grid


def _standing(team: TeamStanding) -> RenderableType:
    figures = team.figures
    facts = {
        "Division": ", ".join(filter(None, (team.division, team.conference))),
        "Players": str(figures.player_count or ""),
        "Total": _ranked(figures.total, ","),
        "Average": _ranked(figures.average, ".2f"),
        "Line-up": _ranked(figures.lineup, ","),
        "Refreshed": moment(team.refreshed_at) if team.refreshed_at and figures.total else "",
        "NHL points": "" if team.nhl_points is None else str(team.nhl_points),
    }
    known_facts = [(name, fact) for name, fact in facts.items() if fact]
    return Group(line(f"{team.team} {team.name}", "bold"), Facts(known_facts))


def _ranked(measure: RankedScore | None, format_spec: str) -> str:
    if measure is None:
        return ""
    rank = notes.rank_in_words(f"rank {measure.place.rank}", measure.place)
    return f"{measure.score:{format_spec}}, {rank}"


def _roster(roster: list[RosterPlayer], headings: dict[str, str]) -> RenderableType:
    if not roster:
        return line("No roster is stored.", "yellow")
    rows = []
    for player in roster:
        mark = "*" if player.is_in_lineup else ""
        rows.append(player.row | {"player": player.row["full_name"] + mark})
    return table(headings, rows)


def _seasons(seasons: list[Row], franchise: str, headings: dict[str, str]) -> RenderableType:
    """One franchise's seasons, newest first."""
    rows = [
        row | {"label": label(row["season"])}
        for row in reversed(seasons)
        if row["franchise"] == franchise
    ]
    return table(headings, rows)
