"""`score`."""

import subprocess
from pathlib import Path

import pytest

from tests.support.program import etl, finish, rows, start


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


def test_a_file_of_names_is_ranked():
    text = 'Al Stone\r\n\r\n"Bo Quick",,\r\n# Spares\r\nLa Notes\r\n'
    Path("names.csv").write_bytes(text.encode("utf-16"))
    found = rows("score", "--file", "names.csv")
    assert [(row["rank"], row["text"], row["score"]) for row in found] == [
        (1, "Bo Quick", 24),
        (2, "Al Stone", 7),
        (2, "La Notes", 7),
    ]
    piped = finish(start("score", "--file", "-", stdin=subprocess.PIPE), text).ok()
    assert piped.out.split()[-2:] == ["Total", "38"]
    etl("score", "--file", "nowhere").refused(2, "does not exist")
