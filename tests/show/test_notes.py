"""Each answer carries what a reader must know before quoting it, and only where that applies."""

import re
from pathlib import Path

import pytest

from tests.support import days
from tests.support.cases import cases
from tests.support.database import as_time
from tests.support.league import player
from tests.support.program import etl, rows, screen


def report():
    etl("report", "-o", "report.html").ok()
    return " ".join(Path("report.html").read_text("utf-8").split())


@pytest.mark.parametrize("kind", ["teams", "divisions", "conferences", "countries", "positions"])
def test_size_counts_only_in_a_total(demo, kind):
    assert "Size counts" in screen(f"rankings {kind}") and "--by average" in screen(
        f"rankings {kind}"
    )
    assert "Size counts" not in screen(f"rankings {kind} --by average")


@pytest.fixture
def missed_days(nhl, league, sqlite):
    """Loads on 10, 11 and 12 April, and then on the 22nd. The one of the 12th changes nothing."""
    days.run(0)
    league.sign("BOS", player(8, "Zizzy Quiz"))
    days.run(1)
    days.run(2)
    league.trade(8, "BOS", "TOR")
    days.run(12)


def test_the_day_of_the_load_that_is_used_is_named(missed_days):
    earlier = screen("rankings --as-of 2026-04-20")
    assert "At the end of 2026-04-12," in earlier
    assert "last load by 2026-04-20 was on 2026-04-12" in earlier
    assert "At the end of 2026-04-22, against 2026-04-12," in screen("rankings --since 2026-04-15")
    assert "last load" not in screen("rankings --as-of 2026-04-22 --since 2026-04-12")
    page = report()
    assert "12 Apr 2026 to 22 Apr 2026" in page and "last load by 15 Apr 2026 was on 12 Apr" in page


def test_a_move_is_seen_and_may_be_older_after_missed_days(missed_days):
    card = screen("player zizzy")
    assert "joined BOS, seen 2026-04-11 moved" in card
    assert "to TOR, seen 2026-04-22 (previous load 2026-04-12)" in card
    for command in ("moves", "moves --teams tor", "team bos"):
        assert "may be up to 10 days older than its date." in screen(command)
    assert report().count("may be up to 10 days older") == 3


def test_days_are_missed_team_by_team(nhl, league, sqlite):
    days.run(0)
    nhl.fail("/v1/roster/BOS", 404)
    days.run(1)
    nhl.heal()
    league.sign("BOS", player(8, "New Man"))
    league.sign("TOR", player(9, "New Man"))
    days.run(2)
    assert "up to 2 days older" in screen("moves --teams bos")
    assert "Days were missed" not in screen("moves --teams tor")


def test_small_countries_are_named_with_the_leader_without_them(real):
    text = screen("rankings countries --by average --top 1")
    assert "under 5 players: Poland (POL); without such countries, Russia (RUS) leads." in text
    assert "Small samples" not in screen("rankings countries --by average --countries RUS,CAN")


@pytest.mark.parametrize("command", ["rankings words", "player hughes", "player an", "rack quiz"])
def test_the_word_list_is_named(real, monkeypatch, command):
    monkeypatch.delenv("ETL_WORDS_SOURCE")
    assert "in the word list letterpress-en.txt." in screen(command)


def test_a_best_word_says_if_it_has_other_tiles(real):
    assert "word list" not in screen("rankings players --top 1")
    assert "not those of wordle" in screen("rankings words --top 1 --scoring wordle")
    assert "one bag uses English Scrabble tiles" in screen("player 8480800 --scoring wordle")
    assert "not those of" not in screen("rankings words --top 1")


def test_with_a_filter_on_teams_the_seasons_are_those_with_them(real):
    command = "rankings all-time --teams leafs"
    assert "Jake Muzzin 2018-19 to 2022-23" in screen(command) and "Seasons there" in screen(
        command
    )
    assert "Jake Muzzin 2010-11 to 2022-23" in screen("rankings all-time --top 40")
    (exported,) = (row for row in rows(*command.split()) if row["last_name"] == "Muzzin")
    assert exported["first_season"] == 20102011 and "team_seasons" not in exported


def test_markdown_as_shown_has_its_heading_and_its_notes(nhl, league, sqlite):
    league.sign("TOR", player(8, "Zizzy Slafkovský"))
    etl("run").ok()
    etl("scoring", "add", "my_own", "english").ok()
    pasted = etl("team", "tor", "--scoring", "my_own", "--columns", "shown", "--format", "markdown")
    paragraphs = pasted.ok().out.strip().split("\n\n")
    assert paragraphs[0] == r"Team, 2025-26, under my\_own" and "TOR Team TOR" in paragraphs
    assert paragraphs[-3].startswith("| # | Player") and paragraphs[-2].startswith(r"\* In the")
    flags = "rankings players --columns shown --format"
    assert "so worth 0: Ý." in screen(f"{flags} markdown")
    assert "Ý" not in screen(f"{flags} csv") and screen(f"{flags} csv").startswith("#,Player")


def test_a_tie_with_a_hidden_row_is_named(real):
    assert "filters hide" not in screen("rankings --teams BUF")
    assert "shared with rows that the filters hide" in screen("rankings players --teams TOR")
    assert "filters hide" not in screen("rankings players --top 3")
    assert "filters hide" not in screen("rankings players --min-score 0")


def test_a_rank_that_stands_alone_says_if_it_is_tied(nhl, league, sqlite):
    league.sign("BOS", player(8, "Zizzy Quiz"))
    league.sign("MIN", player(9, "Zizzy Quiz"))
    league.sign("VAN", player(10, "Fizzy Jazzquiz"))
    league.now.rosters["TOR"] = [
        record | {"id": record["id"] + 1000} for record in league.now.rosters["BOS"]
    ]
    etl("run", "rosters").ok()
    assert "Rank tied for 2 in the league, 1 on BOS" in screen("player 8")
    assert "Rank 1 in the league, 1 on VAN" in screen("player 10")
    assert screen("team bos").count("tied for rank 3") == 3
    assert "tied" not in screen("team van")


def test_a_past_season_counts_a_player_for_each_team(nhl, league, sqlite):
    past = league.add_season(20242025)
    for team in ("BOS", "TOR"):
        past.rosters[team].append(player(8, "Zizzy Quiz"))
    etl("backfill").ok()
    assert "ranked once" in screen("rankings players --season 2024 --top 1")
    on_one_team = screen("rankings players --season 2024 --top 1 --teams BOS")
    assert "ranked once" not in on_one_team and "shared" not in on_one_team
    assert "UTC, after the season," in screen("rankings --season 2024")
    assert "after the season" not in screen("rankings")
    assert "2025-26 counted rosters as listed, and the rest everyone" in screen("team bos")


def test_short_line_ups_are_named(nhl, league, sqlite):
    days.start_full_season(league)
    league.release("BOS", 1000)  # One of its two goalies.
    days.run(0)
    for command in ("rankings --by lineup", "team bos", "team tor bos"):
        assert "under 20 places: BOS (19)." in screen(command)
    for command in ("rankings", "rankings --by lineup --teams tor", "team tor"):
        assert "Short line-ups" not in screen(command)
    assert "do not all compare" not in screen("team tor")


def test_a_group_with_more_teams_has_more_line_ups(real):
    assert "every team adds a line-up" in screen("rankings divisions --by lineup --season 2018")
    assert "Size counts" not in screen("rankings divisions --by lineup")


def test_the_title_says_what_playoffs_and_countries_mean_here(real):
    assert screen("rankings playoffs").startswith("Playoffs if names decided")
    assert screen("rankings countries").startswith("Countries of birth")


def test_a_career_may_be_older_than_the_stored_seasons(real):
    assert "begun before the stored seasons: 2000-01 to" in screen("player keith primeau")
    assert "begun before" not in screen("player cayden primeau")


def test_a_card_has_only_the_notes_that_bear_on_it(real):
    notes = etl("player", "mcdavid").ok().out.partition("Teams")[2].splitlines()[1:]
    assert notes == ["A legal word is one in the word list letterpress-en.txt."]


def test_a_team_shows_its_ten_latest_moves_and_seasons_and_names_the_rest(real):
    lines = etl("team", "sabres").ok().out.splitlines()
    assert sum(bool(re.match(r"\d{4}-\d\d ", line)) for line in lines) == 10
    assert sum(bool(re.match(r"\d{4}-\d\d-", line)) for line in lines) == 10
    moves, seasons = re.findall("^`(.*?)` has", "\n".join(lines), re.M)
    assert f"has all {len(rows(*moves.split()))} moves" in " ".join(lines)
    assert "2016-17 BUF" in screen("team sabres") and "2015-16 BUF" in screen(seasons)


def test_moves_since_a_day_say_so(missed_days):
    assert screen("moves --since 2026-04-20 --teams bos").startswith("Moves from 2026-04-20,")
    assert screen("moves --teams bos").startswith("Moves, 2025-26")


def test_a_change_beside_a_climb_by_average_is_in_the_total(missed_days):
    assert "Change is in the total" in screen("rankings --since 2026-04-12 --by average")
    assert "Change is in" not in screen("rankings --since 2026-04-12")


def test_a_best_word_beside_a_former_name_names_the_later_one(nhl, league, sqlite):
    league.add_season(20242025).rosters["BOS"].append(player(8, "Zack Quiz"))
    league.sign("BOS", player(8, "Zachary Quiz"))
    Path("words.txt").write_text("quiz\nquay\n")
    etl("backfill", "--words-source", "words.txt").ok()
    assert "latest name: Zachary Quiz." in screen("player 8 --season 2024")
    assert "latest name" not in screen("player 8")


def test_the_top_of_a_rack_counts_every_playable_word(real, monkeypatch):
    monkeypatch.delenv("ETL_WORDS_SOURCE")
    assert "the best of 2 playable words" in screen("rack quiz --top 1")
    assert "playable" not in screen("rack quiz --top 2")


def test_a_missing_roster_is_named_under_a_ranking(nhl, league, sqlite):
    nhl.fail("/v1/roster/BOS", 404)
    days.run(0)
    for command in ("rankings --bottom 1", "rankings divisions", "rankings players"):
        assert "has gaps: BOS" in screen(command)


def test_the_command_for_earlier_seasons_leaves_out_a_team_that_had_none(real):
    assert "`team TOR --season 2015-16` has" in screen("team tor sea")


@cases(
    ("command", "has_footnote"),
    {
        "Slafkovský is on screen": ("rankings players --top 5", True),
        "he is not": ("rankings players --top 4", False),
        "folded": ("rankings players --top 5 --scoring scrabble-folded", False),
        "his team": ("team habs", True),
        "his card": ("player slafkovsky", True),
        "any text": ("score Stützle", True),
    },
)
def test_a_letter_that_scores_nothing_has_one_footnote(real, command, has_footnote):
    assert screen(command).count("--scoring scrabble-folded") == has_footnote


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


def test_teams_that_are_behind_the_rest_are_named_in_order(nhl, sqlite):
    days.run(0)
    for team in ("VAN", "BOS"):
        nhl.fail(f"/v1/roster/{team}", 404)
    days.run(2)
    assert "before the rest: BOS (2026-04-10), VAN (2026-04-10)." in screen("rankings")


@pytest.mark.parametrize(
    ("command", "fact", "advice"),
    [
        ("rankings", "Size counts, since every player adds to a total.", "--by"),
        ("rankings playoffs", "Size counts", "--by"),
        ("rankings players --top 900", "so worth 0", "--scoring"),
        ("rankings all-time", "Older seasons are not all stored.", "backfill"),
        ("player john", "players match.", "Give more"),
    ],
)
def test_a_note_in_markdown_keeps_its_fact_and_drops_its_advice(real, command, fact, advice):
    on_screen, pasted = screen(command), screen(f"{command} --columns shown --format markdown")
    assert fact in on_screen and advice in on_screen
    assert fact in pasted and advice not in pasted
