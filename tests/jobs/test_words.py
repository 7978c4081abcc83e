from pathlib import Path

import pytest

from tests.support import revisions
from tests.support.league import player
from tests.support.program import etl


def run(*flags):
    return etl("run", "words", *flags)


def words(db):
    return dict(db.rows("select word, score from legal_words"))


def name_words(db, id):
    columns = "first_is_word, last_is_word, best_word, best_word_score"
    return db.rows(f"select {columns} from player_words where player_id = {id}")[0]


def test_the_source_and_the_tiles_are_remembered(sqlite, tmp_path, monkeypatch):
    monkeypatch.delenv("ETL_WORDS_SOURCE")
    Path("list.txt").write_text("Title of the list\nbär\nwax\nx\n")
    summary = run("--words-source", "list.txt").ok().out
    assert (
        "one word a line" in summary and "1 too short" in summary and "1 above the words" in summary
    )
    assert words(sqlite) == {"BAR": 5, "WAX": 13}
    Path("values.txt").write_text("Ä 7\nW 1\n")
    run("--word-tiles", "values.txt").ok()
    Path("values.txt").unlink()
    Path("list.txt").write_text("bär\nwax\nwow\n")
    monkeypatch.chdir(tmp_path.parent)
    run().ok()
    assert words(sqlite) == {"BÄR": 7, "WAX": 1, "WOW": 2}


@pytest.fixture
def shared_link(nhl, monkeypatch):
    """A list's URL that has a secret in its path. The settings name no list."""
    monkeypatch.delenv("ETL_WORDS_SOURCE")
    nhl.fail("/s/hunter2/", b"ale\nlost\nmarsh\nquick\nstone\n")
    return f"{nhl.url}/s/hunter2/words.txt"


@pytest.mark.over_http
def test_a_url_is_stored_only_as_it_is_shown(nhl, shared_link, db):
    run("--words-source", f"{shared_link}?dl=1").ok()
    assert "hunter2" not in str(db.dump(db.tables()))
    assert db.value("select source from base_word_lists") == f"{nhl.url}/***/words.txt"


@pytest.mark.over_http
def test_without_its_url_a_plain_run_keeps_the_list(nhl, shared_link, sqlite):
    options = ["--word-tiles", "french", "--words-encoding", "utf-8"]
    run("--words-source", shared_link, *options).ok()
    before = words(sqlite)
    for flags in ([], options, ["--force"], ["--dry-run"]):
        said = etl("run", *flags).ok().err
        assert "ETL_WORDS_SOURCE" in said and "warning" not in said
    assert etl("run", "--quiet").ok().err == ""
    assert words(sqlite) == before and sum("hunter2" in path for path in nhl.paths) == 1


@pytest.mark.over_http
def test_without_its_url_a_list_cannot_be_read_again(shared_link, sqlite):
    run("--words-source", shared_link).ok()
    run().refused(2, "***/words.txt", "--words-source")
    for flags in (["--word-tiles", "french"], ["--words-column", "1"]):
        etl("run", *flags).refused(3, "--words-source")


@pytest.mark.over_http
def test_two_lists_that_are_shown_alike_are_told_apart(nhl, shared_link, sqlite):
    run("--words-source", shared_link, "--words-pattern", "^...").ok()
    run("--words-source", shared_link).ok()
    assert "LOS" in words(sqlite)
    nhl.fail("/s/other/", b"wall\n")
    run("--words-source", shared_link.replace("hunter2", "other")).ok()
    assert words(sqlite) == {"WALL": 7}


@pytest.mark.over_http
@pytest.mark.starts_empty
def test_an_upgrade_masks_the_stored_url_and_still_knows_it(nhl, shared_link, db):
    revisions.fill(db, "0005")
    db.execute(f"update base_word_lists set source = '{shared_link}?dl=1', words_column = null")
    etl("migrate").ok()
    assert "hunter2" not in str(db.dump(db.tables()))
    assert not db.is_sqlite or b"hunter2" not in db.location.path.read_bytes()
    run("--words-source", f"{shared_link}?dl=1").ok()
    assert db.value("select words_encoding from base_word_lists") == "cp1250"


def test_a_missing_file_does_not_stop_the_rosters(nhl, sqlite):
    run("--words-source", "nope.txt").refused(2, "nope.txt does not exist")
    etl("run", "--words-source", "nope.txt").refused(3, "nope.txt does not exist")
    assert sqlite.statuses() == ["failed", "ok", "failed"]


def test_a_list_under_half_its_size_is_refused_without_force(nhl, sqlite):
    run().ok()
    nhl.words = b"ale\nlost\n"
    run().refused(1, "from 6 words to 2", "`run words --force`")
    assert len(words(sqlite)) == 6
    assert "from 6 words to 2" in run("--force", "--quiet").ok().err
    assert words(sqlite) == {"ALE": 3, "LOST": 4}


def test_another_source_may_be_any_size(nhl, sqlite):
    run().ok()
    Path("short.txt").write_text("ale\n")
    run("--words-source", "short.txt").ok()
    assert words(sqlite) == {"ALE": 3}


def test_only_what_changed_is_written(nhl, sqlite):
    nhl.words += "\n".join(a + b for a in "xyz" for b in "abcdefgh").encode()
    etl("run").ok()
    sqlite.execute(
        "create table writes (what text)",
        *(
            f"create trigger {table}_{event} after {event} on {table} begin insert into"
            f" writes values ('{table} {event}'); end"
            for table in ("legal_words", "base_name_words")
            for event in ("insert", "update", "delete")
        ),
    )
    nhl.words = nhl.words.replace(b"\n", b"\r\n")
    assert "no change" in run().ok().out
    assert sqlite.rows("select * from writes") == []
    nhl.words = nhl.words.replace(b"xa", b"xx")
    assert "1 added, 1 removed" in run().ok().out
    nhl.league.sign("TOR", player(8, "New Man"))
    etl("run").ok()
    assert sqlite.column("select * from writes") == [
        "legal_words delete",
        "legal_words insert",
        "base_name_words insert",
    ]


def test_player_words_follow_names_lists_and_tiles(nhl, league, db):
    league.sign("TOR", player(1, "Ale Wällstone"))
    etl("run", "rosters").ok()
    assert name_words(db, 1) == (False, False, None, None)
    run().ok()
    assert name_words(db, 1) == (True, False, "WALL", 7)
    run("--word-tiles", "swedish").ok()
    assert name_words(db, 1) == (True, False, "STONE", 6)
    league.release("TOR", 1)
    league.sign("TOR", player(1, "Al Quick"))
    etl("run", "rosters").ok()
    assert name_words(db, 1) == (False, True, "QUICK", 15)
    nhl.words += b"lack\nquack\n"
    run().ok()
    assert name_words(db, 1) == (False, True, "QUACK", 15)


def test_a_forced_backfill_keeps_the_stored_word_list(nhl, sqlite):
    etl("run", "words").ok()
    nhl.words = b"other\n"
    etl("backfill", "--force").ok()
    assert sqlite.value("select count(*) from legal_words") == 6
