"""The words by which the search box finds a team or a country."""

from dataclasses import dataclass

from etl.read.names import COUNTRIES, country_words, team_words
from etl.report.queries import Report


@dataclass(frozen=True)
class SearchWords:
    """The words for each code, which `search.js` reads."""

    teams: dict[str, list[str]]
    countries: dict[str, list[str]]


def build_search_words(report: Report) -> SearchWords:
    return SearchWords(
        teams={row["team"]: team_words(row["team"], row["team_name"]) for row in report.teams},
        countries={code: country_words(code) for code in COUNTRIES},
    )
