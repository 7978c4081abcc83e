"""The report on the recorded league, in a real browser."""

import re
import shutil
import subprocess

import pytest

from tests.support.program import etl
from tests.support.report import BROKEN_LAYOUT, SHOWN, cells, names, text_of

PHONE = 390
# As narrow as A4 and as short as Letter, so that what fits on it fits on both.
SMALLEST_PAPER = {"width": "210mm", "height": "11in"}
CLIPPED_TABLES = """
    [...document.querySelectorAll(".overflows, .table-box, .scroll")]
        .filter(box => box.scrollWidth > box.clientWidth)
        .map(box => box.textContent.slice(0, 40))
"""


def printed_sheets(page):
    """The text on each sheet of paper."""
    if not shutil.which("pdftotext"):
        pytest.skip("No pdftotext. Put it on PATH (apt install poppler-utils).")
    page.pdf(path="page.pdf", print_background=True, **SMALLEST_PAPER)
    text = subprocess.check_output(["pdftotext", "-raw", "page.pdf", "-"], text=True)
    return [" ".join(sheet.split()) for sheet in text.split("\f")[:-1]]


def test_one_table_has_every_measure_and_marks_ties_and_short_line_ups(real, real_report):
    page = real_report(has_scripts=False)
    rows = [" ".join(row.split()) for row in page.locator("#team-table tr").all_inner_texts()]
    assert rows[0] == "# Team Division Players Total Average Line-up NHL points"
    assert rows[1] == "1 Buffalo Sabres Atlantic 37 852 23.03 19th 549 T-4th 106"
    assert rows[32] == "32 Nashville Predators Central 19 438 23.05 17th 438 31st 19 of 20 84"
    assert page.locator("#team-table .short").count() == 1
    atlantic = page.locator(".picker table", has_text="Atlantic").get_by_role("link")
    assert atlantic.all_inner_texts() == real.column(
        "select team_name from team_rankings where division = 'Atlantic'"
    )
    assert "12 forwards" in page.inner_text("header")


def test_every_table_with_headings_sorts(real, real_report):
    page = real_report(at="#TOR")
    assert page.locator("thead th").count() == page.locator("thead th button").count()
    for table, heading, number, query in (
        ("#team-table", "Line-up", 7, "select lineup_score from team_rankings"),
        ("#team-table", "NHL points", 8, "select nhl_points from team_rankings"),
        ("#division-table", "Average", 5, "select average_score from division_rankings"),
        (
            "#season-table",
            "Total",
            3,
            "select max(total_score) from season_team_rankings group by season",
        ),
    ):
        page.locator(table).get_by_role("button", name=heading).click()
        shown = [float(text.split()[0].replace(",", "")) for text in cells(page, table, number)]
        assert shown == sorted(real.column(query), reverse=True), heading

    page.locator("#TOR .roster").get_by_role("button", name="Player").press("Space")
    by_surname = (
        "select full_name from player_rankings where team = 'TOR' order by lower(last_name)"
    )
    assert names(page, "#TOR .roster") == real.column(by_surname)

    for first in ("", "●"):
        page.locator("#TOR .roster").get_by_role("button", name="●").click()
        assert cells(page, "#TOR .roster", 1)[0] == first
    page.locator("#player-table thead").get_by_role("button", name="Player").click()
    assert names(page).index("Joey Daccord") < names(page).index("Charle-Edouard D'Astous")
    order = names(page)
    for earlier, later in (
        ("Taylor Hall", "Filip Hallander"),
        ("Jamie Benn", "Sam Bennett"),
        ("Vince Dunn", "Josh Dunne"),
        ("Jack Hughes", "Quinn Hughes"),
    ):
        assert order.index(earlier) < order.index(later)


@pytest.mark.parametrize("table", ["#player-table", "#OTT .roster"])
def test_a_name_opens_to_its_tiles_on_a_phone(real_report, table):
    page = real_report(at="#OTT", width=PHONE)
    name = page.locator(f"{table} details", has_text="Tim Stützle")
    name.locator("summary").click()
    name.locator(".tile").first.wait_for()
    assert " ".join(name.locator(".tile").all_text_contents()) == "T1 I1 M3 S1 T1 Ü0 T1 Z10 L1 E1"
    assert name.locator(".void").all_text_contents() == ["Ü0"]
    assert "= 20 Born: Germany. Best word: MILTZES, 18." in " ".join(name.inner_text().split())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#key .tile").count() == 26 and "Ü" in page.inner_text("#key p")


@pytest.mark.parametrize("width", [PHONE, 320])
def test_a_long_name_opens_to_values_that_can_be_read(real_report, width):
    page = real_report(at="#CGY", width=width)
    for table in ("#player-table", "#CGY .roster", "#all-time", "#all-time-surnames"):
        name = page.locator(f"{table} details").first
        name.locator("summary").click()
        assert name.locator("sub").first.bounding_box()["height"] >= 8, table
    assert page.evaluate(CLIPPED_TABLES) == []


def test_surnames_and_all_time(real, real_report):
    page = real_report(has_scripts=False)
    assert text_of(page, "#surnames li").endswith("Hunter Brzustewicz · CGY 36")
    assert text_of(page, "#legal li").endswith("Nick Schmaltz · UTA 24")
    legal = text_of(page, "#legal")
    assert "119 players" in legal and "Vegas Golden Knights 8, Philadelphia Flyers 7" in legal
    assert "one in the word list letterpress-en.txt" in text_of(page, "#names > p")
    assert "/" not in text_of(page, "#names > p")
    assert text_of(page, "#all-time caption").endswith("2000-01 to 2025-26")
    assert text_of(page, "#all-time tbody tr") == "T-1 Mariusz Czerkawski 2000-01 to 2005-06 50"
    assert text_of(page, "#years h2") == "The best of all time 2000-01 to 2025-26"
    assert text_of(page, "nav [href='#years']") == "All time"
    best_surnames = (
        "select full_name from all_time_rankings where last_score >= 32 "
        "order by last_score desc, last_name"
    )
    assert names(page, "#all-time-surnames") == real.column(best_surnames)
    assert cells(page, "#all-time-surnames", 4)[0] == "38"
    for table in ("#all-time", "#all-time-surnames"):
        sums = page.locator(f"{table} summary + p").all_text_contents()
        assert [text.split()[-1] for text in sums] == cells(page, table, 4)
        assert all(("+" in text) == (table == "#all-time") for text in sums)
    assert "backfill" not in page.inner_text("main")
    assert cells(page, "#countries", 2)[0] == "Russia"
    assert min(map(int, cells(page, "#countries", 3))) == 5
    assert "Poland (1)" in page.inner_text("#countries p")
    assert "REVANCHIST" in page.locator("#anagrams .rack").first.get_attribute("aria-label")
    assert page.locator("#bag .rack").first.get_attribute("aria-label") == "Johnathan Kovacevic"
    assert page.locator("#bag li").nth(1).locator(".void").all_inner_texts() == ["K\n0"]


def test_moves_are_not_called_trades_and_all_are_listed(real_report):
    page = real_report(has_scripts=False)
    moved = (
        page.locator("#moves").get_by_role("region", name="From one team to another").locator("tr")
    )
    assert moved.count() == 75 and moved.filter(has_text="Quinn HughesVAN → MIN").count() == 1
    assert page.locator("#moves tr").count() == 75 + 203
    assert page.locator(".team .moves tr").count() == 2 * 75 + 203
    assert all(cells(page, ".moves", 1))  # Each has its date.


def test_every_legal_surname_unfolds_with_no_javascript(real, real_report):
    page = real_report(has_scripts=False)
    players = page.locator("#legal li > span, #legal p > span")
    assert players.locator("visible=true").count() == 6
    page.click("#legal > .rest summary")
    shown = players.locator("visible=true").all_inner_texts()
    assert len(shown) == 119 and {"Darnell Nurse", "Owen Power", "Adam Fox"} <= set(shown)
    assert page.locator("#surnames li").count() == 876
    playable = real.value(
        "select count(bag_score) from player_rankings join player_words using (player_id)"
    )
    assert page.locator("#bag li").count() == playable


def test_a_search_leads_into_a_folded_list(real_report):
    page = real_report()
    page.fill("#search", "nurse")
    page.click("#found-lists a:text('Legal surnames (1)')")
    assert text_of(page, "#legal .found") == "Darnell Nurse 5"
    assert 0 < page.locator("#legal .found").bounding_box()["y"] < 800
    page.fill("#search", "czerkawski")
    assert "The best names of all time (1)" in page.inner_text("#found-lists")


def test_a_list_of_surnames_is_searched_by_surname(real_report):
    page = real_report()
    for typed, expected in {
        "Domi": ["Surnames by score (1)"],
        "Roy": ["Surnames by score (2)"],
        "Mariusz": [],
        "Darnell Nurse": ["Surnames by score (1)", "Legal surnames (1)"],
        "Brzustewicz": ["Surnames by score (1)", "The best surnames of all time (1)"],
    }.items():
        page.fill("#search", typed)
        links = page.locator("#found-lists a", has_text="surnames")
        assert links.all_inner_texts() == expected, typed


def test_a_search_that_finds_nothing_says_what_can_be_typed(real_report):
    page = real_report()
    for typed in ("qqq", "leafs", "qqq", "Czerkawski", "qqq", ""):
        page.fill("#search", typed)
        assert ("Try part of a" in page.inner_text("#finder")) == (typed == "qqq"), typed


def test_only_the_pages_own_season_is_linked(real_report):
    page = real_report("--season", "2022")
    assert page.locator("#season-table a").all_inner_texts() == ["Columbus Blue Jackets"]
    assert "2022-23" in page.locator("#season-table tr", has=page.locator("a")).inner_text()
    assert page.locator("#season-table tbody tr:visible").count() == 25


def test_a_backfilled_season_says_what_it_lacks(real_report):
    page = real_report("--season", "2000")
    absent = text_of(page, "#absent")
    assert "Moves were not tracked in 2000-01" in absent and "no playoff bracket" in absent
    assert "Moves were not tracked" in text_of(page, ".team:visible")
    assert "NHL points" not in page.inner_text("#standings")
    assert cells(page, "#team-table", 8) == []
    assert "today's playoff format" in real_report("--season", "2024").inner_text("#playoffs")


def test_a_team_is_reached_by_its_name_or_by_a_link(real_report):
    page = real_report(at="#TOR", has_scripts=False)
    text = " ".join(page.inner_text(".team:visible").split())
    for part in (
        "Toronto Maple Leafs",
        "30th 505",
        "27th 473",
        "ATLANTIC 7th by total EASTERN 15th by total",
        "net −34",
        "Nicolas Roy to COL −15",
    ):
        assert part in text
    dressed = page.locator("#TOR .roster tbody tr", has_text="●")
    scores = dressed.locator("> :last-child").all_inner_texts()
    assert (len(scores), sum(map(int, scores))) == (20, 473)
    page.locator("#standings").get_by_role("link", name="Utah Mammoth").first.click()
    assert page.locator(".team:visible").get_attribute("id") == "UTA"
    assert 0 < page.locator("#UTA").bounding_box()["y"] < 100


def test_searching(real, real_report):
    page = real_report()
    for typed, where in {
        "Sabres": "team = 'BUF'",
        "buffalo sab": "team = 'BUF'",
        "Sweden": "birth_country = 'SWE'",
        "Swedish": "birth_country = 'SWE'",
        "Canadian": "birth_country = 'CAN'",
        "Canadians": "birth_country = 'CAN'",
        "CAN": "birth_country = 'CAN'",  # And not the Canucks.
        "US": "birth_country = 'USA'",  # And not every Rasmus.
        "France": "birth_country = 'FRA' or last_name = 'France'",
        "Canadiens": "team = 'MTL'",
        "Montreal Canadians": "team = 'MTL'",
        "American Canadiens": "team = 'MTL' and birth_country = 'USA'",
        "Blues": "team = 'STL'",  # And not the Blueshirts.
        "LA Kings": "team = 'LAK'",
        "N.Y. Rangers": "team = 'NYR'",
        "the Habs": "team = 'MTL'",
        "van": "team = 'VAN' or full_name like '%van%'",
        "leafs matt": "team = 'TOR' and full_name like '%matt%'",
        "stutzle": "last_name = 'Stützle'",
        "van riemsdyk": "last_name = 'van Riemsdyk'",
        "Pettersson, Elias": "full_name = 'Elias Pettersson'",
    }.items():
        page.fill("#search", typed)
        expected = real.column(f"select full_name from player_rankings where {where}")
        assert sorted(names(page)) == sorted(expected) != [], typed

    page.fill("#search", "Czerkawski")
    assert page.inner_text("#count") == "0 of 876 players in 2025-26"
    page.fill("#search", "new york")
    assert page.locator("#found-teams a").all_inner_texts() == [
        "New York Rangers",
        "New York Islanders",
    ]

    box = page.locator("#players .scroll")
    for change in (
        lambda: page.fill("#search", "a"),
        page.locator("#player-table thead").get_by_role("button", name="Born").click,
    ):
        page.fill("#search", "")
        box.evaluate("box => box.scrollTop = 3000")
        change()
        assert box.evaluate("box => box.scrollTop") == 0

    page.fill("#search", "habs")
    page.goto("about:blank")
    page.go_back()
    page.wait_for_selector("#player-table tbody tr[hidden]", state="attached")
    assert (page.input_value("#search"), page.locator(SHOWN).count()) == ("habs", 29)


def test_enter_opens_a_team_that_alone_is_found_and_its_card_has_a_link(real_report):
    page = real_report()
    for typed, card in (("new york", "BUF"), ("leafs", "TOR")):  # The leader's is open at first.
        page.fill("#search", typed)
        page.keyboard.press("Enter")
        assert page.locator(".team:visible").get_attribute("id") == card

    page = real_report()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#BUF .share a")
    page.wait_for_selector("#BUF .share output:text('Copied')")
    assert page.evaluate("navigator.clipboard.readText()") == page.url and page.url.endswith("#BUF")


def test_printing(real, real_report):
    page = real_report(width=720)
    page.emulate_media(color_scheme="dark")
    page.fill("#search", "habs")
    pages = printed_sheets(page)
    text = " ".join(pages)
    assert len(pages) <= 35 and text.count("2025-26, scored under scrabble") == 32
    words = real.column("select best_word from player_words join player_rankings using (player_id)")
    assert set(filter(None, words)) <= set(text.split())  # Only the players' table has these.
    headings = [
        "Standings",
        "If names decided",
        "What is in a name",
        "of all time",
        "Find your team",
    ]
    assert sorted(headings, key=text.index) == headings
    assert not [words for words in ("Pick ", "Open a name", "Link to", "113 more") if words in text]
    assert all(count in text for count in ("7 of 876", "6 of 119", "10 of 75", "10 of 203"))
    assert all("Team Division Players" in sheet for sheet in pages[:2])
    with_players = [sheet for sheet in pages if re.search(r" [CLRDG] [A-Z]{3} [A-Z]+ \d", sheet)]
    assert len(with_players) > 1 and all("Pos Born Best word" in sheet for sheet in with_players)
    (bracket,) = (sheet for sheet in pages if "If names decided" in sheet)
    assert "CHAMPIONS" in bracket and bracket.count("WC") == 4

    page.emulate_media(media="print")
    assert page.locator("h1").evaluate("e => getComputedStyle(e).color") == "rgb(28, 37, 48)"
    boxes = page.locator("main .card:visible").evaluate_all(
        "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
    )
    for number, a in enumerate(boxes):
        for b in boxes[:number]:
            is_above = b["y"] + b["height"] <= a["y"] + 1 or a["y"] + a["height"] <= b["y"] + 1
            assert is_above or b["x"] + b["width"] <= a["x"] + 1


def test_what_is_unfolded_is_printed(real_report):
    page = real_report(has_scripts=False)
    for card in ("#surnames", "#bag"):
        page.click(f"{card} summary")
    text = " ".join(printed_sheets(page))
    surnames = text[text.index("The best surnames") : text.index("legal words")]
    from_one_bag = text[text.index("From one bag") : text.index("Birth country")]
    for card, printed in (("#surnames", surnames), ("#bag", from_one_bag)):
        rest = page.locator(f"{card} .rest li").all_text_contents()
        assert len(rest) > 800 and [entry for entry in rest if entry not in printed] == []
    assert "7 of 876" not in text and "6 of 119" in text


def test_another_system_is_named(real_report):
    page = real_report("--scoring", "wordle")
    assert "wordle" in page.title() and "wordle" in page.inner_text("h1")
    assert "in the word list's tiles" in page.inner_text("#names")
    assert "under wordle" in page.inner_text("#key")


def test_past_seasons_keep_ties_and_count_players_once(real_report):
    ranks = real_report("--season", "2020").locator(".leaders .rank").all_inner_texts()
    assert ranks.count("5") == 5
    page = real_report("--season", "2000")
    assert "975 players" in page.inner_text("header") and page.locator(SHOWN).count() == 975
    assert "more than one team" in page.inner_text("#players")


def test_a_tie_at_the_top(shared, sqlite, open_report):
    etl("run", "rosters", "--nhl-source", shared / "nhl-2025-10").ok()
    page = open_report()
    assert "New York Islanders and Tampa Bay Lightning 616" in page.inner_text("header")
    assert "goes to the higher average" in page.inner_text("#playoffs")
    assert "616*" in page.inner_text("#playoffs")


def test_a_missing_roster(shared, nhl, sqlite, open_report):
    nhl.folder = shared / "nhl-2026-05"
    nhl.fail("/v1/roster/BUF", 500)
    etl("run", "rosters")
    page = open_report(at="#BUF")
    assert "Buffalo Sabres" in page.inner_text("#gaps") and "31 of 32" in page.inner_text("header")
    assert "BUF MISSING" in page.inner_text(".final") and "missing" in page.inner_text("#BUF")


def test_on_a_phone(real_report):
    page = real_report(width=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    links = [link.bounding_box() for link in page.locator("nav a").all()]
    assert len(links) == page.locator("section").count() + 1  # One leads to the search.
    assert all(box["x"] + box["width"] <= 390 for box in links)
    assert page.locator("#search").bounding_box()["y"] < 900
    page.fill("#search", "elias pettersson")
    assert page.locator(SHOWN).first.bounding_box()["y"] < 1200
    assert len({row.partition("Elias")[2] for row in page.locator(SHOWN).all_inner_texts()}) == 2
    assert all(name in page.inner_text("#playoffs") for name in ("Ottawa Senators", "ATLANTIC"))


@pytest.mark.parametrize("width", [PHONE, 320, 195])
def test_no_word_breaks_and_only_tables_scroll_on_a_narrow_screen(real_report, width):
    page = real_report(at="#PHI", width=width)
    unfolded = page.locator("#legal details, #moves details, #PHI details")
    unfolded.evaluate_all("all => all.forEach(details => details.open = true)")
    page.wait_for_selector("#PHI .tile")
    assert page.evaluate(BROKEN_LAYOUT) == []
    menu = page.locator("nav").bounding_box()
    assert menu["y"] + menu["height"] <= page.locator("#PHI").bounding_box()["y"]
    assert menu["y"] == 0 and menu["height"] < 80  # It stays in view, on two lines at most.
    page.locator("nav").get_by_role("link", name="Search").click()
    assert menu["height"] <= page.locator("#search:focus").bounding_box()["y"] < 800


@pytest.mark.parametrize("width", [360, 320])
def test_no_table_is_clipped_on_a_small_phone(real_report, width):
    assert real_report(width=width).evaluate(CLIPPED_TABLES) == []
    assert real_report("--season", "2024", width=width).evaluate(CLIPPED_TABLES) == []


def test_a_mark_is_explained_only_where_it_appears(real_report):
    page = real_report(has_scripts=False)
    assert "cannot fill" in page.inner_text("#standings > p")
    assert "*" not in page.inner_text("#playoffs")
    page = real_report("--season", "2024")
    assert page.locator(".short").count() == 0
    assert "cannot fill" not in page.inner_text("#standings > p")


def test_four_digit_totals_fit_on_a_phone(real_report):
    page = real_report("--season", "2024", width=PHONE)
    codes = page.locator(".round + .round a")
    assert set(codes.evaluate_all("codes => codes.map(a => a.getClientRects().length)")) == {1}
    boxes = page.locator(".overflows, .series")
    assert boxes.evaluate_all("boxes => boxes.every(box => box.scrollWidth <= box.clientWidth)")
