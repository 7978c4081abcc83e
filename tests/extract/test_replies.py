import json
from datetime import date

import pytest

from etl.extract.nhl import replies
from tests.support.league import SEASON, League, player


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


@pytest.mark.parametrize(("starts", "games_per_start"), [([1, 1], 18), ([0], None), ([], 0)])
def test_games_are_counted_against_the_goalies_starts(starts, games_per_start):
    name = {"firstName": {"default": "Al"}, "lastName": {"default": "Net"}}
    skater = name | {"playerId": 9, "positionCode": "C", "gamesPlayed": 36}
    goalies = [name | {"playerId": n, "gamesStarted": count} for n, count in enumerate(starts, 1)]
    roster = replies.parse_club_stats({"skaters": [skater], "goalies": goalies})
    assert roster.games_per_start == games_per_start


@pytest.mark.parametrize(
    ("points", "read"),
    [(101.0, 101), ("9", 9), (1.5, None), (2**40, None), (True, None), ([], None)],
)
def test_an_optional_number_of_the_wrong_type_is_read_or_left_out(points, read):
    row = ROW | {"points": points, "divisionName": 7}
    assert replies.parse_standings({"standings": [row]}).teams["TOR"][2:] == (None, None, read)


@pytest.mark.parametrize(("country", "read"), [({"default": "FIN"}, "FIN"), ({}, None), (7, None)])
def test_optional_text_of_the_wrong_type_is_read_or_left_out(country, read):
    record = player(1, "Al Net", position=[]) | {"birthCountry": country}
    roster = replies.parse_roster(
        {"goalies": [record], "forwards": [{}], "defensemen": [{}]}  # The others are skipped.
    )
    assert (roster.entries, roster.bios[1].birth_country) == ({1: ("Al", "Net", "G")}, read)


def test_the_made_up_replies_have_every_field_of_the_real_ones(shared):
    def fields(value, path=""):
        if isinstance(value, list):
            return {field for item in value for field in fields(item, path)}
        if isinstance(value, dict) and "default" not in value:
            return {field for key in value for field in fields(value[key], f"{path}.{key}")}
        return {path}

    league = League()
    for pattern, path in {
        "standings/*.json": "standings/now",
        "standings-season.json": "standings-season",
        "roster/*/202*.json": f"roster/TOR/{SEASON}",
        "club-stats/*/*/2.json": f"club-stats/TOR/{SEASON}/2",
    }.items():
        real = [json.loads(file.read_bytes()) for file in shared.glob(f"nhl-2026-05/v1/{pattern}")]
        assert real and fields(real) - fields(json.loads(league.reply(f"v1/{path}"))) == set()


def test_the_recorded_rosters_of_the_early_league(shared):
    files = list(shared.glob("nhl-odd-replies/roster-*.json"))
    assert files
    for file in files:
        roster = replies.parse_roster(json.loads(file.read_bytes()))
        assert len(roster.entries) > 8 and not roster.skipped


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ({"birthDate": "1997-01-13", "sweaterNumber": 0}, (date(1997, 1, 13), 0)),
        ({"birthDate": "1997-01-13T00:00:00", "sweaterNumber": "97"}, (date(1997, 1, 13), 97)),
        ({"birthDate": "1997-02-30", "sweaterNumber": 10**12}, (None, None)),
        ({"birthDate": 1997, "sweaterNumber": True}, (None, None)),
    ],
)
def test_a_wrong_birth_date_or_number_is_left_out(given, read):
    reply = {"goalies": [player(1, "Al Net") | given], "forwards": [], "defensemen": []}
    bio = replies.parse_bios(reply)[1]
    assert (bio.birth_date, bio.sweater_number) == read
