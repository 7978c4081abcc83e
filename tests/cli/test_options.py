"""The options that commands share: what a wrong one is told, and their completion."""

import os

import pytest

from tests.support.program import etl, etl_process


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


def test_shell_completion():
    environment = os.environ | {
        "_NHL_SCRABBLE_ETL_COMPLETE": "bash_complete",
        "COMP_WORDS": "nhl-scrabble-etl rankings pla",
        "COMP_CWORD": "2",
    }
    assert etl_process(env=environment).ok().out.split() == ["plain,players", "plain,playoffs"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["team", "New York"], ["NYI", "NYR"]),
        (["team", "new", "york"], ["NYI", "NYR"]),
        (["rankings", "--exclude-teams", "New York"], ["Islanders", "Rangers"]),
        (["team", "tor", "mtl", "bos"], ["two"]),
        (["rankings", "--teams", "ATL"], ["ATL is not a team in 2025-26"]),
        (["rankings", "--season", "2004"], ["never played"]),
        (["rankings", "--scoring", "swedish"], ["scoring add swedish"]),
        (["rankings", "--by", "bag"], ["total or average or lineup"]),
        (["rankings", "--since", "7d", "--by", "lineup"], ["no line-ups"]),
        (["rankings", "--as-of", "2025-01-01"], ["first loaded on 2025-10-07"]),
        (["rankings", "--since", "7d", "--season", "2024"], ["2024-25 has no history"]),
        (["rankings", "divisions", "--as-of", "2026-01-01"], ["teams"]),
        (["rankings", "--top", "1", "--bottom", "1"], ["not both"]),
        (["rankings", "--columns", "team,nope"], ["nope", "total_score"]),
        (["score"], ["--file"]),
    ],
    ids=str,
)
def test_a_question_with_no_answer_says_why(demo, arguments, words):
    assert "backfill" not in etl(*arguments).refused(2, *words).err
