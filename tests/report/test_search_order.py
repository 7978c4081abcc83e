"""How the report's search reads what is typed, and in what order it puts those it finds."""

from tests.support import days
from tests.support.league import player
from tests.support.report import SHOWN, names, text_of


def sorted_headings(page):
    return page.locator("#player-table [aria-sort]").all_text_contents()


def click_heading(page, name):
    page.locator("#player-table thead").get_by_role("button", name=name).click()


def test_the_player_of_that_name_is_first(real_report):
    page = real_report()
    for typed, expected in {
        "Knight": "Spencer Knight",
        "York": "Cam York",
        "Domi": "Max Domi",
    }.items():
        page.fill("#search", typed)
        assert names(page)[0] == expected and len(names(page)) > 1, typed


def test_a_whole_name_then_a_start_then_a_part_and_then_the_team(league, sqlite, open_report):
    by_match = ["Al Leaf", "Al Oak-Leaf", "Leafy Zzz", "Al Leafe", "Zzzz Goldleaf"]
    for player_id, name in enumerate(by_match, 1):
        league.sign("BOS", player(player_id, name))
    league.sign("TOR", player(9, "Zzzzz Zzzzz"))
    league.now.team_names["TOR"] = "Toronto Maple Leafs"
    days.run(0).raise_for_status()
    page = open_report()
    page.fill("#search", "leaf")
    assert names(page)[:6] == [*by_match, "Zzzzz Zzzzz"]


def test_those_found_by_their_team_alone_keep_their_order(real, real_report):
    page = real_report()
    page.fill("#search", "LA Kings")
    assert names(page) == real.column("select full_name from player_rankings where team = 'LAK'")


def test_a_heading_claims_only_an_order_that_the_rows_have(real_report):
    page = real_report()
    click_heading(page, "Player")
    by_surname = names(page)
    page.fill("#search", "Knight")
    first, *golden_knights = names(page)
    assert first == "Spencer Knight" and sorted_headings(page) == []
    assert golden_knights == sorted(golden_knights, key=by_surname.index)
    page.fill("#search", "Golden Knights")
    assert sorted_headings(page) == ["Player"]
    page.fill("#search", "Knight")
    page.fill("#search", "")
    assert names(page) == by_surname and sorted_headings(page) == ["Player"]

    page.fill("#search", "Knight")
    click_heading(page, "Score")
    scores = list(map(int, page.locator(f"{SHOWN} > :last-child").all_text_contents()))
    assert scores == sorted(scores, reverse=True) and sorted_headings(page) == ["Score"]
    page.fill("#search", "")
    scores = list(map(int, page.locator(f"{SHOWN} > :last-child").all_text_contents()))
    assert scores == sorted(scores, reverse=True) and sorted_headings(page) == ["Score"]


def test_paper_has_every_player_in_the_tables_own_order(real_report):
    page = real_report()
    by_rank = names(page)
    page.fill("#search", "Knight")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert names(page, "#player-table") == by_rank
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert names(page)[0] == "Spencer Knight"


def test_a_link_into_a_list_leads_to_the_best_match(real_report):
    page = real_report()
    page.fill("#search", "Domi")
    page.click("#found-lists a:has-text('From one bag')")
    assert text_of(page, "#bag :focus").startswith("Max Domi")


def test_what_is_typed_is_folded_as_the_names_are(league, sqlite, open_report):
    stored = ["Mads Sogaard", "Jens Søgaard", "Jan Weiss", "Ян Толстой"]
    for player_id, name in enumerate(stored, 1):
        league.sign("TOR", player(player_id, name))
    days.run(0).raise_for_status()
    page = open_report()
    for typed, expected in {
        "Søgaard": stored[:2],
        "SØGAARD": stored[:2],
        "Sogaard": stored[:2],
        "Weiß": ["Jan Weiss"],
        "Толстой": ["Ян Толстой"],
        "Tolstoy": ["Ян Толстой"],
    }.items():
        page.fill("#search", typed)
        assert set(names(page)) == set(expected), typed
        assert f"Surnames by score ({len(expected)})" in page.inner_text("#found-lists"), typed
