"""The report says what a list or a figure means, once, beside it."""

from tests.support.report import text_of


def test_the_lists_of_moves_say_who_is_in_them(real_report):
    page = real_report(has_scripts=False)
    for title, meaning in {
        "From one team to another": "within 7 days of leaving",
        "Joined, left or renamed": "injured or sent down",
    }.items():
        assert meaning in text_of(page, f"[data-list='{title}']")
        assert text_of(page, "body").count(meaning) == 1


def test_a_best_word_says_when_its_points_are_in_other_tiles(real_report):
    page = real_report("--scoring", "wordle", at="#OTT")
    for table in ("#player-table", "#OTT .roster"):
        name = page.locator(f"{table} details", has_text="Tim Stützle")
        assert "Best word: MILTZES, 18 in the word list's tiles." in name.text_content()
    assert "in the word list's tiles" in text_of(page, "#anagrams h3")
    assert "list's tiles" not in real_report().text_content("main")
