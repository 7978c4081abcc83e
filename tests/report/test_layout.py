"""Nothing in the report is covered, cut off or broken on a wide screen."""

import pytest
from playwright.sync_api import expect

IS_UNCOVERED = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
BROKEN_WORDS = """words => words
    .filter(word => word.firstChild.offsetTop !== word.lastChild.offsetTop)
    .map(word => word.textContent)
"""
CLIPPED = (
    "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => box.ariaLabel)"
)


def test_opened_tiles_pass_under_the_players_headings(real_report):
    page = real_report(at="#players")
    page.locator("#player-table summary").first.click()
    tile = page.locator("#player-table .tile").first
    heading = page.locator("#player-table thead th", has_text="Player")
    distance = tile.bounding_box()["y"] - heading.bounding_box()["y"]
    page.locator("#players .scroll").evaluate("(box, top) => box.scrollTop = top", distance)
    assert not tile.evaluate(IS_UNCOVERED)


def test_the_players_headings_never_hide_the_focus(real_report):
    page = real_report(at="#players")
    page.locator("#player-table summary").nth(40).focus()
    heading = page.locator("#player-table thead th").first
    for _ in range(50):
        page.keyboard.press("Shift+Tab")
        box = heading.bounding_box()
        assert page.locator(":focus").bounding_box()["y"] >= box["y"] + box["height"]


@pytest.mark.parametrize("width", [1280, 1000, 832])
def test_an_opened_name_does_not_break_on_a_desktop(real_report, width):
    page = real_report(at="#VAN", width=width)
    in_the_table = page.locator("#player-table details", has_text="Pettersson")
    longest = page.locator("#player-table details", has_text="Nugent-Hopkins")
    opened = in_the_table.or_(longest).or_(page.locator(":is(#VAN, #years) th details"))
    opened.evaluate_all("all => all.forEach(details => details.open = true)")
    page.wait_for_function("() => !document.querySelector('th details[open]:not(:has(.tile))')")
    assert page.locator("details[open] .word").evaluate_all(BROKEN_WORDS) == []
    assert page.locator(".table-box, .scroll").evaluate_all(CLIPPED) == []


@pytest.mark.parametrize("at", ["", "#names"])
def test_back_returns_from_a_list_to_the_search(demo, open_report, at):
    page = open_report(at=at)
    page.fill("#search", "Jazzwick")
    page.locator("#found-lists a", has_text="Surnames by score").click()
    assert page.locator("#search").bounding_box()["y"] < 0
    page.go_back()
    expect(page.locator("#found-lists")).to_be_in_viewport()
    assert page.input_value("#search") == "Jazzwick"


@pytest.mark.parametrize("width", [832, 860, 900, 992])
def test_the_points_of_the_moves_lie_inside_their_box(real_report, width):
    page = real_report(at="#VAN", width=width)
    page.locator("#moves details").evaluate_all(
        "all => all.forEach(details => details.open = true)"
    )
    assert page.locator(".move-list, .scroll").evaluate_all(CLIPPED) == []
