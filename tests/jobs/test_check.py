"""`check` and `check --repair`."""

from tests.support.database import DATA, HISTORY
from tests.support.program import etl

VIEWS = [*DATA, *HISTORY]


FAULTS = {
    "name scores": "update name_scores set score = 99 where name = 'Al' and scoring = 'wordle'",
    "name scores (name_scores): 1 row": "insert into name_scores values ('wordle', 'Nobody', 1)",
    "team totals": "update base_team_totals set lineup_score = 1 where team = 'TOR'",
    "team totals (base_team_totals): 4 rows": "delete from base_team_totals where team = 'BOS'",
    "careers": "update base_careers set season_count = 9 where player_id = 100",
    "spells with franchises": "delete from base_franchise_spells where player_id = 100",
    "score history": "update base_listed_totals set total_score = 1 where team = 'TOR'",
    "stints": "update base_stints set last_day = first_day where player_id = 100",
    "word scores": "update legal_words set score = 1 where word = 'QUICK'",
    "words in names": "update base_name_words set best_word = 'X' where first_name = 'Bo'",
    "moves (base_moves)": "delete from base_moves where player_id = 2",
    "team moves": "update base_team_moves set team = 'BOS'",
}


def test_check_finds_a_fault_in_each_derived_table(wrong_day, db):
    etl("run", "words").ok()
    before = db.dump(VIEWS, times=True)
    for title, fault in FAULTS.items():
        db.execute(fault)
        found = etl("check").refused(1, "--repair").out
        assert title in found.splitlines()[0] and found.count("differ") == 1
        assert title in etl("check", "--repair").ok().out  # So `check` alone had mended nothing.
    assert db.dump(VIEWS, times=True) == before


def test_a_short_word_list_is_named_and_spreads_no_damage(nhl, league, db):
    etl("run").ok()
    before = db.dump(["player_words", "legal_words"])
    db.execute("delete from legal_words where word like '%Q%'")
    for flags in ([], ["--repair"]):
        etl("check", *flags).refused(1, "5 of its 6 words", "run words --force")
        assert db.dump(["player_words"]).items() <= before.items()
    assert "1 added" in etl("run", "words", "--force").ok().out
    assert db.dump(["player_words", "legal_words"]) == before
