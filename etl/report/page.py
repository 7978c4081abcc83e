"""The page as a whole: which sections it has, and what they all may mention."""

from dataclasses import dataclass
from datetime import datetime

from etl.core.lineups import LINEUP_IN_WORDS, LINEUP_SIZE
from etl.core.seasons import label
from etl.report.header import Header, build_header
from etl.report.queries import Report
from etl.report.search import SearchWords, build_search_words
from etl.report.sections.leaders import build_leaders
from etl.report.sections.moves import build_moves
from etl.report.sections.names import build_names
from etl.report.sections.players import build_players
from etl.report.sections.playoffs import build_playoffs
from etl.report.sections.race import Race, build_race
from etl.report.sections.standings import build_standings
from etl.report.sections.teams import build_teams
from etl.report.sections.years import build_years
from etl.show.notes import BASES, SAMPLE_NOTE, word_tiles_note


@dataclass(frozen=True)
class Section:
    anchor: str  # Also the name of its template.
    menu_name: str
    content: object  # What its template sees as `section`.


@dataclass(frozen=True)
class Page:
    title: str
    season: str
    scoring: str
    basis: str
    refreshed_at: datetime
    sample_note: str | None
    has_history: bool  # Whether the daily job followed the season, and so could see moves.
    words_use_other_tiles: bool  # Whether a best word's points are not under `scoring`.
    full_lineup: int
    lineup_in_words: str
    team_names: dict[str, str]  # By code. These are the teams that have a card to link to.
    header: Header
    search_words: SearchWords
    race: Race | None  # The page's styles need its teams.
    sections: list[Section]


def build_page(report: Report) -> Page:
    """Everything that the templates show. A section with nothing to show is left out."""
    scope = report.scope
    race = build_race(report)
    playoffs = build_playoffs(report)
    years = build_years(report)
    standings = build_standings(
        report, has_race=bool(race), has_playoffs=bool(playoffs), has_years=bool(years)
    )
    sections = [
        Section("leaders", "Leaders", build_leaders(report)),
        Section("standings", "Standings", standings),
        Section("teams", "Teams", build_teams(report)),
        Section("race", "Race", race),
        Section("moves", "Moves", build_moves(report)),
        Section("playoffs", "Playoffs", playoffs),
        Section("names", "Names", build_names(report)),
        Section("years", "All time", years),
        Section("players", "Players", build_players(report)),
    ]
    is_scrabble = scope.scoring == "scrabble"
    return Page(
        title="NHL Scrabble" if is_scrabble else f"NHL Scrabble under {scope.scoring}",
        season=label(scope.season),
        scoring=scope.scoring,
        basis=BASES[scope.roster_basis],
        refreshed_at=scope.refreshed_at,
        sample_note=SAMPLE_NOTE if scope.is_sample else None,
        has_history=bool(report.score_history),
        words_use_other_tiles=word_tiles_note(scope) is not None,
        full_lineup=LINEUP_SIZE,
        lineup_in_words=LINEUP_IN_WORDS,
        team_names={team["team"]: team["team_name"] for team in report.teams},
        header=build_header(report),
        search_words=build_search_words(report),
        race=race,
        sections=[section for section in sections if section.content is not None],
    )
