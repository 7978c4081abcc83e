"""A load changes only the rows that differ, so a user's foreign keys can rest on them."""

from pathlib import Path

import pytest

from tests.support.program import etl

pytestmark = [pytest.mark.starts_empty, pytest.mark.over_http]


def test_rows_that_stay_keep_the_users_rows(nhl, db):
    Path("values.txt").write_text("A 1\nB 2\n")
    etl("run").ok()
    etl("scoring", "add", "mine", "values.txt").ok()
    db.execute(
        "create table my_words (word text references legal_words (word) on delete cascade)",
        "insert into my_words values ('QUICK'), ('WALL'), ('ALE')",
        "create table my_names (scoring text, name text, letter text,"
        " foreign key (scoring, name) references name_scores on delete cascade,"
        " foreign key (scoring, letter) references letter_values on delete cascade)",
        "insert into my_names values ('mine', 'Al', 'A')",
    )
    nhl.words = b"quick\nwall\nnew\nother\n"
    etl("run", "words", "--word-tiles", "french").ok()
    Path("values.txt").write_text("A 5\nC 2\n")
    etl("scoring", "add", "mine", "values.txt").ok()
    assert db.rows("select word, score from my_words join legal_words using (word) order by 1") == [
        ("QUICK", 23),
        ("WALL", 13),
    ]
    assert db.value("select score from my_names join name_scores using (scoring, name)") == 5


def test_a_users_key_that_blocks_a_removal_is_named(nhl, db):
    etl("run").ok()
    etl("scoring", "add", "swedish").ok()
    db.execute(
        "create table my_words (word text references legal_words)",
        "insert into my_words values ('ALE')",
        "create table my_tiles (s text, l text, foreign key (s, l) references letter_values)",
        "insert into my_tiles values ('swedish', 'A')",
    )
    nhl.words = nhl.words.replace(b"ale", b"all")
    assert "my_tiles" not in etl("run", "words").refused(1, "my_words").err
    etl("scoring", "remove", "swedish").refused(1, "my_tiles")
