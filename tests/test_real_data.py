"""The known answers for the recorded data, which were worked out apart from this program."""

import csv
import json
import re
from collections import Counter

import pytest

from etl.scoring.bag import BAG
from tests.support.database import RANKINGS, Database
from tests.support.once import build_once
from tests.support.program import etl
from tests.support.server import Server


def backfill(database, nhl_source, words_source):
    sources = ["--nhl-source", nhl_source, "--words-source", words_source]
    etl("backfill", "--database-url", database.url, *sources).ok()
    return database


@pytest.fixture(scope="module")
def real(shared, tmp_path_factory):
    """On SQLite. One test shows that Postgres has the same rows."""

    def build(folder):
        sources = shared / "nhl-2026-05", shared / "words/letterpress-en.txt"
        backfill(Database(folder / "test.db"), *sources)

    return Database(build_once(tmp_path_factory, "backfill-of-may", build) / "test.db")


def test_the_current_season(real):
    totals = "select count(*), sum(player_count), sum(total_score) from season_team_rankings"
    totals += "_by_scoring where season = 20252026"
    assert real.rows(f"{totals} and scoring = 'scrabble'") == [(32, 876, 20224)]
    assert real.rows(f"{totals} and scoring = 'scrabble-folded'") == [(32, 876, 20239)]
    teams = real.rows("select league_rank, team, total_score from team_rankings")
    assert teams[:3] + teams[-1:] == [
        (1, "BUF", 852),
        (2, "MIN", 836),
        (3, "UTA", 825),
        (32, "NSH", 438),
    ]
    assert real.rows(
        "select team, player_count, average_score, average_rank from team_rankings where"
        " team in ('BUF', 'STL')"
    ) == [("BUF", 37, 23.03, 19), ("STL", 23, 25.35, 1)]
    assert real.rows("select division, total_score from division_rankings") == [
        ("Atlantic", 5185),
        ("Central", 5049),
        ("Pacific", 5043),
        ("Metropolitan", 4947),
    ]
    assert real.rows("select conference, total_score from conference_rankings") == [
        ("Eastern", 10132),
        ("Western", 10092),
    ]
    assert real.rows("select league_rank, full_name, score from player_rankings limit 4") == [
        (1, "Mackenzie Blackwood", 47),
        (2, "Hunter Brzustewicz", 45),
        (2, "Johnathan Kovacevic", 45),
        (4, "Ukko-Pekka Luukkonen", 44),
    ]
    seeds = real.rows("select seed, team, opponent from playoff_seeds where conference = 'Eastern'")
    assert {
        ("WC2", "FLA", "BUF"),
        ("WC1", "TBL", "PHI"),
        ("2", "OTT", "MTL"),
        ("2", "CAR", "WSH"),
    } < set(seeds)


@pytest.mark.parametrize(
    ("season", "expected", "teams"),
    [
        (20002001, {"teams": 30, "rows": 1073, "players": 975, "points": 23294}, {"MTL": 1023}),
        (20202021, {"teams": 31, "points": 24536, "conferences": 0}, {"OTT": 949}),
        (20232024, {"rows": 1096, "players": 1022, "points": 25364}, {"CBJ": 1005, "ARI": 935}),
        (20242025, {"rows": 1139, "players": 1023, "points": 26271}, {"COL": 1093}),
    ],
)
def test_past_seasons(real, season, expected, teams):
    where = f"where season = {season}"
    (figures,) = real.rows(f"""
        select count(distinct team), count(*), count(distinct player_id), sum(score),
            count(distinct conference)
        from season_player_rankings {where}
    """)
    found = dict(zip(["teams", "rows", "players", "points", "conferences"], figures, strict=True))
    assert expected.items() <= found.items()
    assert (
        teams.items()
        <= dict(real.rows(f"select team, total_score from season_team_rankings {where}")).items()
    )


def test_all_time(real):
    assert real.value("select count(*) from seasons") == 25
    assert real.value("select count(*) from season_player_rankings") == 26719
    ranked = real.rows("select league_rank, full_name, score from all_time_rankings")
    assert len(ranked) == 4472
    assert ranked[:2] == [(1, "Mariusz Czerkawski", 50), (1, "Jakob Forsbacka Karlsson", 50)]
    assert (
        real.value("select last_name from player_words where player_id = 8464972") == "Descôteaux"
    )
    assert real.value("select first_name from player_words where player_id = 8481712") == "Matěj"


def test_words(real):
    assert real.rows("select count(*), sum(score) from legal_words") == [(270652, 4024588)]
    assert {
        ("Connor McDavid", "CAVICORN", 15),
        ("Alex Ovechkin", "HAVELOCK", 20),
        ("Sidney Crosby", "CYBRIDS", 15),
        ("Mackenzie Blackwood", "ZWIEBACK", 28),
    } < set(real.rows("select full_name, best_word, best_word_score from player_words"))
    assert real.value("select count(best_word) from player_words") == 4472


def test_lineups(real):
    teams = real.rows("select lineup_rank, team, lineup_score from team_rankings order by 1")
    assert teams[:4] + teams[-1:] == [
        (1, "UTA", 573), (2, "MIN", 553), (3, "CAR", 551), (4, "BUF", 549), (32, "VAN", 435),
    ]  # fmt: skip
    assert real.value("select lineup_score from division_rankings limit 1") == 4101
    assert real.value("select lineup_score from conference_rankings limit 1") == 8150
    leaders = "season_team_rankings where lineup_rank = 1"
    assert {(20242025, "NSH", 601), (20002001, "CHI", 573)} < set(
        real.rows(f"select season, team, lineup_score from {leaders}")
    )


def test_the_bag_and_the_anagrams(real, shared):
    now = "player_words join (select player_id from player_rankings) as listed using (player_id)"
    bag = real.rows(f"select last_name, bag_score, blanks_needed from {now}")
    assert max(bag, key=lambda row: row[1] or 0) == ("Kovacevic", 45, 0)
    assert {("Blackwood", 42, 1), ("Brzustewicz", 35, 1), ("Luukkonen", None, 5)} < set(bag)
    assert [sum(blanks > most for *_, blanks in bag) for most in (0, 2)] == [86, 2]
    assert dict(real.rows(f"select last_name, best_word from {now} where is_anagram")) == {
        "Tanev": "REVANCHIST",
        "Petersen": "PEARLESCENT",
        "Minten": "REFRAINMENTS",
        "Seeler": "SCREENLIKE",
        "Steel": "MATELESS",
    }
    tiles = csv.reader((shared / "tile-sets.csv").read_text("utf-8").splitlines())
    assert {row[1]: int(row[3]) for row in tiles if row[0] == "english"} == BAG | {"?": 2}


def test_franchises(real, shared):
    known = list(csv.DictReader((shared / "franchises.csv").read_text("utf-8").splitlines()))
    latest = dict(real.rows("select team, franchise from base_franchises"))
    pairs = {(row["franchise_id"], latest.get(row["team"], row["team"])) for row in known}
    assert len(pairs) == len(dict(pairs)) == len({code for _, code in pairs})
    current = set(real.column("select team from team_rankings"))
    assert {code for _, code in pairs} - current == {
        *("SLE", "HAM", "BRK", "QUA", "CLE", "ARI", "MWN", "MMR")
    }

    def all_time(*flags):
        found = etl("rankings", "all-time", "--format", "json", *flags, *real.flags).ok()
        return {row["full_name"] for row in json.loads(found.out)}

    assert all_time("--teams", "jets") == all_time("--teams", "ATL") > {"Ilya Kovalchuk"}
    goalies = all_time("--teams", "jets", "--countries", "FIN", "--positions", "G")
    assert goalies == {"Kari Lehtonen", "Pasi Nurminen"}
    assert "2003-04  ATL" in etl("team", "winnipeg", "--season", "2012", *real.flags).ok().out


def test_pettersson_finds_all_four(real):
    def ids(name):
        found = etl("player", name, "--format", "json", "--database-url", real.url).ok()
        return {row["player_id"] for row in json.loads(found.out)}

    assert len(ids("pettersson")) == 4
    assert len(ids("Elias Pettersson")) == 2
    assert ids("stutzle") == ids("STÜTZLE") == ids("8482116") == {8482116}
    etl("player", "mcdavd", "--database-url", real.url).refused(1, "Connor McDavid")


@pytest.mark.parametrize("kind", ["teams", "divisions", "players", "playoffs", "all-time"])
def test_real_tables_fit_80_columns(real, kind):
    season = [] if kind == "all-time" else ["--season", "2023"]
    lines = etl("rankings", kind, *season, "--database-url", real.url).ok().out.splitlines()
    assert len(lines) > 8 and max(map(len, lines)) <= 80


@pytest.mark.slow
def test_http_and_a_folder_give_the_same_rows_on_both_engines(real, shared, postgres_server):
    folder, words = shared / "nhl-2026-05", shared / "words/letterpress-en.txt"
    expected = real.dump()
    with Server() as server:
        server.folder, server.words = folder, words.read_bytes()
        database = Database(postgres_server.create_database())
        found = backfill(database, server.url, f"{server.url}/words.txt").dump()
    for view in expected:
        is_same = found[view] == expected[view]  # Not in the assert, which would print every row.
        assert is_same, view


def test_october_to_may(shared, sqlite):
    def run(folder, database=sqlite):
        etl("run", "rosters", "--nhl-source", shared / folder, "--database-url", database.url).ok()

    run("nhl-2025-10")
    assert sqlite.moves() == []
    run("nhl-2026-05")
    assert Counter(move for move, *_ in sqlite.moves()) == {
        "joined": 152,
        "left": 45,
        "moved": 75,
        "renamed": 6,
    }
    assert ("moved", 8480800, "VAN", "MIN") in sqlite.moves()
    toronto = etl("moves", "--teams", "leafs").ok().out
    assert re.search("to LAK +Scott Laughton +-19", toronto) and "Net for TOR: -34" in toronto
    assert "moved from VAN to MIN" in etl("player", "quinn hughes").ok().out
    assert sqlite.rows(
        "select team, move, full_name, score_change from team_moves"
        " where full_name like '%Chinakhov'"
    ) == [
        ("CBJ", "moved", "Yegor Chinakhov", -33),
        ("PIT", "moved", "Yegor Chinakhov", 33),
        ("PIT", "renamed", "Egor Chinakhov", -4),
    ]

    run("nhl-2026-05", fresh := Database("fresh.db"))
    rankings = [*RANKINGS, "player_seasons"]
    assert sqlite.dump(rankings) == fresh.dump(rankings)
    before = sqlite.dump()
    run("nhl-2026-05")
    assert sqlite.dump() == before
    assert etl("player", "yegor chinakhov").ok().out.count("Egor Chinakhov") == 1


@pytest.mark.over_http
def test_recorded_odd_replies(shared, nhl, sqlite):
    odd = shared / "nhl-odd-replies"
    nhl.fail("/v1/standings/now", (odd / "standings-empty-offseason.json").read_bytes(), times=1)
    etl("run", "rosters").refused(1, "standings are empty")
    page = (odd / "roster-UTA-20232024.404.html").read_bytes()
    nhl.fail("/v1/roster/TOR", lambda handler, _: handler.send(page, 404))
    result = etl("run", "rosters")
    assert result.exit_code == 3 and "404" in result.err and "<html>" not in result.err
