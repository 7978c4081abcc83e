import json
import os
from pathlib import Path

import pytest

from etl.read.ranking_kinds import KINDS
from tests.support import days
from tests.support.cases import cases, on_both_engines
from tests.support.database import as_time
from tests.support.program import etl, etl_process, finish, rows, start
from tests.support.unprivileged import etl_unprivileged

READERS = [["rankings"], ["player", "a"], ["moves"], ["report"], ["status"], ["rack", "stone"]]


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_fits_80_columns_and_says_what_it_is(demo, kind):
    text = etl("rankings", kind, "--scoring", "WORDLE").ok().out
    assert max(map(len, text.splitlines())) <= 80 and "\x1b" not in text
    assert "wordle" in text and "2025-26" in text and "Refreshed 2026-04-07 10:00 UTC" in text


def test_players_show_the_top_25_with_ties(demo):
    result = etl("rankings", "players").ok()
    shown = demo.value("select count(*) from player_rankings where league_rank <= 25")
    assert len(result.out.partition("──\n")[2].partition("No tile")[0].splitlines()) == shown
    assert "--top" in result.err
    assert [row["league_rank"] for row in rows("rankings", "players", "--top", "1")] == [1, 1]


def test_playoffs_show_each_series_once(demo):
    lines = etl("rankings", "playoffs").ok().out.splitlines()
    series = [line.split() for line in lines if line.startswith(("Eastern", "Western"))]
    assert {(line[3], line[5]) for line in series} == set(
        demo.rows("select team, opponent from playoff_seeds where seed in ('1', '2')")
    )
    assert len(series) == 8


@cases(
    ("flags", "where"),
    {
        "teams": (["--teams", "tor, Mtl", "--teams", "SEA"], "team in ('TOR', 'MTL', 'SEA')"),
        "division less a team": (
            ["--divisions", "PACIFIC", "--exclude-teams", "sea"],
            "division = 'Pacific' and team <> 'SEA'",
        ),
        "conference and positions": (
            ["--conferences", "eastern", "--positions", "g,d"],
            "conference = 'Eastern' and position_code in ('G', 'D')",
        ),
        "country and scores": (
            ["--countries", "fin", "--min-score", "20", "--max-score", "25"],
            "birth_country = 'FIN' and score between 20 and 25",
        ),
    },
)
def test_filters_hide_rows_and_keep_ranks(demo, flags, where):
    found = [(row["league_rank"], row["player_id"]) for row in rows("rankings", "players", *flags)]
    assert (
        found
        == demo.rows(f"select league_rank, player_id from player_rankings where {where}")
        != []
    )


@pytest.mark.parametrize(
    ("arguments", "valid"),
    [
        (["rankings", "--teams", "XYZ"], "ANA, BOS"),
        (["moves", "--teams", "XYZ"], "ANA, BOS"),
        (["rankings", "--divisions", "Norris"], "Atlantic, Central"),
        (["rankings", "players", "--positions", "Q"], "C, D, G, L, R"),
        (["report", "--season", "1999"], "2024-25 to 2025-26"),
        (["player", "a", "--scoring", "boggle"], "scrabble, scrabble-folded"),
        (["score", "a", "--scoring", "boggle"], "scrabble, scrabble-folded"),
        (["rankings", "divisions", "--teams", "TOR"], "no team column"),
        (["rankings", "--min-score", "3"], "no score column"),
        (["rankings", "all-time", "--season", "2025"], "every season"),
        (["rankings", "--top", "0"], "--top"),
        (["rankings", "-o", "table.xyz"], ".csv"),
        (["moves", "--since", "lately"], "7d"),
        (["status", "--max-age", "26"], "26h"),
        (["run", "--rate-limit", "nan"], "requests a second"),
        (["rack", "A" * 101], "100 tiles"),
    ],
    ids=str,
)
def test_a_wrong_option_says_what_is_valid(demo, arguments, valid):
    etl(*arguments).refused(2, valid)


@pytest.mark.parametrize("flags", [["--min-score", "999"], ["--countries", "ATA"]])
def test_a_filter_that_matches_nothing_says_so(demo, flags):
    assert "Nothing matches" in etl("rankings", "players", *flags).ok().err


@on_both_engines
def test_a_players_card(demo):
    card = etl("player", "JAZZWICK", "cox").ok().out
    assert "Z10 E1 K5 E1  +  J8 A1" in card and "71 = 17 + 54" in card
    assert "1 in the league, 1 on SEA" in card and "JOKE 15" in card and "SEA 2025-26" in card
    etl("player", "jazzwick", "--season", "2024").refused(1, "2024-25")
    etl("player", "jazwickcox").refused(1, "Did you mean Zeke Jazzwick-Cox")
    assert "players match" in etl("player", "puck").ok().out


def test_former_names_and_departed_players_are_found(league, sqlite):
    etl("run", "rosters").ok()
    league.release("TOR", 200)
    league.now.rosters["BOS"][0]["firstName"]["default"] = "Xavier"
    league.now.rosters["BOS"][0]["lastName"]["default"] = "Renamed"
    etl("run", "rosters").ok()
    text = etl("player", "al stone").ok().out
    assert (
        "Xavier Renamed" in text and "Also named  Al Stonee" in text and "no longer listed" in text
    )


@on_both_engines
def test_moves(demo):
    assert rows("moves", "--since", "2026-04-07") == rows("moves")[-5:]
    assert rows("moves", "--since", "5000w") == rows("moves")
    assert {row["move"] for row in rows("moves", "--teams", "tor")} >= {"renamed"}
    assert all(
        "TOR" in (row["from_team"], row["to_team"]) for row in rows("moves", "--teams", "tor")
    )
    assert "No moves" in etl("moves", "--since", "1h").ok().err
    table = etl("moves").ok().out.splitlines()
    for row in rows("moves")[-5:]:
        worth = {"left": -row["score"], "renamed": row["score"] - (row["previous_score"] or 0)}.get(
            row["move"], row["score"]
        )
        assert [line for line in table if row["full_name"] in line][-1].endswith(f"{worth:+}")


@pytest.mark.starts_empty
def test_score_needs_no_database(sqlite):
    assert [row["score"] for row in rows("score", "Alexander", "Ovechkin")] == [17, 20]
    assert etl("score", "Alexander", "Ovechkin").ok().out.split()[-2:] == ["Total", "37"]
    assert rows("score", "Bäck", "--scoring", "swedish")[0]["score"] == 17
    assert len(rows("scoring", "list")) == 4 + 11
    assert not sqlite.location.path.exists()
    Path("values.txt").write_text("B 50")
    etl("scoring", "add", "Mine", "values.txt").ok()
    assert rows("score", "Bäck", "--scoring", "mine") == [
        {"scoring": "Mine", "text": "Bäck", "score": 50}
    ]
    assert {"scoring": "Mine", "state": "added", "letter_values": "50 B"} in rows("scoring", "list")


@on_both_engines
def test_rack(demo):
    assert rows("rack", "qui?t", "--top", "1") == [
        {"word": word, "score": 13} for word in ("QUIET", "QUILT")
    ]
    assert "12  QUIZ" in etl("rack", "qui?t").ok().out
    assert "No word" in etl("rack", "qq").ok().err


@pytest.mark.starts_empty
def test_status_for_monitoring(nhl, league, db):
    etl("migrate").ok()
    etl("status", "--max-age", "26h").refused(1, "not loaded")
    etl("run").ok()
    assert etl("status", "-q", "--max-age", "26h").ok().out == ""
    db.execute("update base_teams set refreshed_at = '2020-01-01 00:00:00.000000'")
    nhl.fail("/v1/roster/TOR", 500)
    etl("run")
    result = etl("status", "--max-age", "26h").refused(1, "TOR: stale")
    assert "partial" in result.out and "HTTP 500" in result.out and "except TOR" in result.out
    status = json.loads(etl("status", "--max-age", "1d", "--format", "json").out)
    assert (status["is_fresh"], status["stale_teams"], status["word_list"]["word_count"]) == (
        False,
        ["TOR"],
        6,
    )
    assert status["runs"][1]["problems"][0]["subject"] == "TOR 2025-26"


def test_a_stale_team_shows_everywhere(nhl, db):
    days.run(0)
    nhl.fail("/v1/roster/TOR", 500)
    days.run(1)
    assert "TOR (" not in etl("rankings").ok().out
    days.run(30)
    times = dict(db.rows("select team, refreshed_at from team_rankings"))
    assert (as_time(times["TOR"]), as_time(times["BOS"])) == (days.START, days.at(30)())
    team = etl("team", "tor").ok().out
    assert "2026-04-10 10:00 UTC" in team and "2026-05-10" not in team
    etl("report", "-o", "page.html").ok()
    exported = etl("rankings", "--format", "csv").err
    for text in (etl("rankings").out, exported, Path("page.html").read_text("utf-8")):
        assert "TOR (2026-04-10)" in text
    etl("status", "--max-age", "26h").refused(1, "within 26h", "TOR 2025-26", "HTTP 500")


@pytest.mark.parametrize("status", ["partial", "interrupted", "failed", "running"])
def test_only_a_run_that_was_ok_counts_as_a_success(nhl, sqlite, status):
    days.run(0)
    days.run(1)
    sqlite.execute(f"update etl_runs set status = '{status}' where id = 2")
    assert rows("status")["last_successes"] == {"rosters": days.START.isoformat()}


@pytest.mark.starts_empty
def test_a_missing_or_empty_database(db):
    for command in READERS:
        etl(*command).refused(1, db.location, "run")
    assert not db.location.path.exists() if db.is_sqlite else db.tables() == []
    etl("migrate").ok()
    for command in READERS:
        if command != ["status"]:
            etl(*command).refused(1, "run")
    assert "none; `run` loads one" in etl("status").ok().out


@pytest.mark.slow
@pytest.mark.parametrize("command", READERS, ids=str)
def test_a_read_only_database(nhl, tmp_path, monkeypatch, command):
    (folder := tmp_path / "data").mkdir()
    monkeypatch.setenv("ETL_DATABASE_URL", str(folder / "test.db"))
    etl("run").ok()
    files = {file: file.read_bytes() for file in folder.iterdir()}
    for path in (*files, folder):
        path.chmod(0o555)
    assert etl_unprivileged(*command).ok().out
    assert {file: file.read_bytes() for file in folder.iterdir()} == files


def test_a_closed_pipe_is_no_error(demo):
    reader, writer = os.pipe()
    os.close(reader)
    assert finish(start("rankings", "-q", stdout=writer)).ok().err == ""
    os.close(writer)


@pytest.mark.parametrize(("no_color", "has_colour"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, has_colour):
    screen, terminal = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    finish(start("score", "a", stdout=terminal, env=environment)).ok()
    assert (b"\x1b[" in os.read(screen, 4096)) == has_colour


def test_an_ascii_locale_is_no_error():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "15" in etl_process("score", "Stützle", env=environment).ok().out


def test_shell_completion():
    environment = os.environ | {
        "_NHL_SCRABBLE_ETL_COMPLETE": "bash_complete",
        "COMP_WORDS": "nhl-scrabble-etl rankings pla",
        "COMP_CWORD": "2",
    }
    assert etl_process(env=environment).ok().out.split() == ["plain,players", "plain,playoffs"]
