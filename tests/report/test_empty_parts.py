"""The report has no empty column or card."""

from tests.support import days
from tests.support.league import SEASON, line_up, player
from tests.support.report import SHOWN, names

EMPTY_PARTS = """() => {
    const empty = [];
    for (const table of document.querySelectorAll("table")) {
        const rows = [...table.tBodies[0].rows];
        if (rows.length === 0) empty.push(table.closest("div.card, .table-box").textContent);
        for (const cell of table.rows[0]?.cells ?? []) {
            const texts = rows.map(row => row.cells[cell.cellIndex].textContent.trim());
            if (!texts.some(Boolean)) empty.push(cell.textContent);
        }
    }
    for (const box of document.querySelectorAll(".pair, .card, .table-box, ul")) {
        if (!box.textContent.trim()) empty.push(box.outerHTML);
    }
    return empty;
}"""


def headings(page, table):
    return page.locator(f"{table} thead th:visible").all_text_contents()


def start_bare_season(league):
    """Two teams with no division, whose players have no birth country."""
    rosters = {"BOS": line_up(2), "VAN": line_up(1)}
    for record in rosters["BOS"] + rosters["VAN"]:
        del record["birthCountry"]
    league.start_season(SEASON, teams=dict.fromkeys(rosters, (None, None)), rosters=rosters)


def test_a_column_with_nothing_in_it_is_left_out(league, sqlite, open_report):
    start_bare_season(league)
    days.run(0).raise_for_status()
    page = open_report(java_script_enabled=False)
    assert page.evaluate(EMPTY_PARTS) == []
    for width in (1280, 500):
        page.set_viewport_size({"width": width, "height": 800})
        assert headings(page, "#player-table") == ["#", "Player", "Team", "Pos", "Score"]
        assert headings(page, "#team-table")[:4] == ["#", "Team", "Players", "Total"]
    page.set_viewport_size({"width": 320, "height": 800})
    assert headings(page, "#team-table")[:4] == ["#", "Team", "Total", "Average"]


def test_the_search_offers_countries_only_if_there_are_any(league, sqlite, open_report):
    start_bare_season(league)
    league.now.team_names["VAN"] = "Vancouver Canucks"
    days.run(0).raise_for_status()
    page = open_report()
    assert "country" not in page.inner_html("#finder")
    page.fill("#search", "can")
    assert page.locator(f"{SHOWN} a").all_inner_texts() == ["VAN"] * 4
    page.fill("#search", page.locator(f"{SHOWN} > :last-child").first.inner_text())
    assert names(page) == []  # A score is not taken for a country.

    league.sign("BOS", player(5, "Nils Berg", country="SWE"))
    days.run(1).raise_for_status()
    page = open_report()
    assert page.inner_html("#finder").count("country") == 3
    assert headings(page, "#player-table")[-2:] == ["Born", "Score"]
    page.fill("#search", "Sweden")
    assert names(page) == ["Nils Berg"]
    page.set_viewport_size({"width": 500, "height": 800})
    assert headings(page, "#player-table")[-2:] == ["Pos", "Score"]


def test_a_card_with_nothing_in_it_is_left_out(league, sqlite, open_report):
    start_bare_season(league)
    days.run(0).raise_for_status()
    league.trade(100, "VAN", "BOS")
    days.run(1).raise_for_status()
    page = open_report()
    assert page.evaluate(EMPTY_PARTS) == []
    assert page.locator("#moves h3").all_inner_texts() == ["From one team to another 1"]
    assert page.locator("#race table").count() == 0
    assert "No team's rank changed" in page.inner_text("#race")


def test_before_the_first_trade_there_is_no_list_of_them(league, sqlite, open_report):
    start_bare_season(league)
    days.run(0).raise_for_status()
    league.sign("VAN", player(5, "Zzzzzz Zzzzzz"))
    days.run(1).raise_for_status()
    page = open_report()
    assert page.evaluate(EMPTY_PARTS) == []
    assert page.locator("#moves h3").all_inner_texts() == ["Joined, left or renamed 1"]
    assert page.locator("#race table").count() == 2
    assert "No team's rank changed" not in page.inner_text("#race")
