import pytest

from etl.extract.nhl import replies


@pytest.mark.parametrize(
    ("given", "cleaned"),
    [
        ("DescÃ´teaux", "Descôteaux"),
        ("VoilÃ\xa0", "Voilà"),  # The last byte looks like a space.
        ("MatÄ›j", "Matěj"),
        ("Oâ€™Reilly", "O’Reilly"),
        (" Ra\u0308ty ", "Räty"),
        ("Åke Äijälä", "Åke Äijälä"),
        ("Châtelain", "Châtelain"),
    ],
)
def test_names_are_cleaned(given, cleaned):
    assert replies.clean(given) == cleaned


ROW = {
    "seasonId": 20252026,
    "date": "2026-01-01",
    "teamAbbrev": {"default": "TOR"},
    "teamName": {"default": "Toronto"},
}


@pytest.mark.parametrize(
    "change",
    [
        {"seasonId": "20252026"},
        {"seasonId": 2025},
        {"seasonId": 20242025},
        {"date": "soon"},
        {"teamAbbrev": {"default": "../x"}},
        {"teamName": None},
    ],
    ids=str,
)
def test_standings_are_strict_about_what_is_used(change):
    assert replies.parse_standings({"standings": [ROW | {"wins": "any"}]}).season == 20252026
    with pytest.raises(replies.MalformedError):
        replies.parse_standings({"standings": [ROW, ROW | change]})


def test_club_stats_goalies_are_goalies():
    goalie = {"playerId": 1, "firstName": {"default": "Al"}, "lastName": {"default": "Net"}}
    assert replies.parse_club_stats({"skaters": [], "goalies": [goalie]}).entries == {
        1: ("Al", "Net", "G")
    }
