from dataclasses import replace

import pytest

from etl.core.errors import SettingError
from etl.core.masking import url_sha256
from etl.core.records import ReadingOptions, StoredList, WordListOrigin
from etl.rules.words import (
    RULES_VERSION,
    WordsRequest,
    must_keep_list,
    must_read,
    plan_words,
    why_too_small,
)
from tests.support.cases import cases

OPTIONS = ReadingOptions("cp1250", "2", None)
LOADED = WordListOrigin("/a", None, "sum", "tag", "then", "mine", {"A": 1}, OPTIONS, RULES_VERSION)


@cases(
    ("stored", "request_", "sha256", "expected"),
    {
        "no change": ({}, {}, "sum", False),
        "other bytes": ({}, {}, "other", True),
        "older rules": ({"rules_version": RULES_VERSION - 1}, {}, "sum", True),
        "tiles renamed": ({}, {"tiles": ("renamed", {"A": 1})}, "sum", False),
        "other values": ({}, {"tiles": ("mine", {"A": 2})}, "sum", True),
        "the same options": ({}, {"options": OPTIONS}, "sum", False),
        "an option cleared": ({}, {"options": ReadingOptions(column="auto")}, "sum", True),
    },
)
def test_when_a_list_is_read_again(stored, request_, sha256, expected):
    stored = StoredList(replace(LOADED, **stored), 10)
    plan = plan_words(WordsRequest(**request_), stored)
    assert must_read(plan, sha256) == expected
    # The server is asked whether it has changed only if its answer could spare the reading.
    assert (plan.origin.etag is None) == (expected and sha256 == "sum")


@cases(
    ("source", "given", "expected"),
    {
        "nothing given": (None, ReadingOptions(), OPTIONS),
        "one cleared": ("/a", ReadingOptions(encoding="auto"), ReadingOptions(None, "2", None)),
        "a pattern replaces a column": (
            None,
            ReadingOptions(pattern="x"),
            ReadingOptions("cp1250", None, "x"),
        ),
        "another source": ("/b", ReadingOptions(), ReadingOptions()),
    },
)
def test_options_are_remembered_with_their_source(source, given, expected):
    request = WordsRequest(source, options=given)
    assert plan_words(request, StoredList(LOADED, 10)).origin.options == expected


@pytest.mark.parametrize(("url", "date"), [("http://h/w", "then"), ("http://h/w?key=abc", None)])
def test_last_modified_is_not_trusted_for_a_masked_url(url, date):
    stored = StoredList(replace(LOADED, source="http://h/***", url_sha256=url_sha256(url)), 10)
    origin = plan_words(WordsRequest(url), stored).origin
    assert (origin.etag, origin.last_modified) == ("tag", date)


def test_a_list_may_shrink_to_half():
    stored = StoredList(LOADED, 10)
    assert why_too_small(plan_words(WordsRequest(), stored), 5) is None
    assert "from 10 words to 4" in why_too_small(plan_words(WordsRequest(), stored), 4)
    read_otherwise = WordsRequest(options=ReadingOptions(column="1"))
    assert why_too_small(plan_words(read_otherwise, stored), 1) is None


def test_what_a_first_load_and_a_later_one_default_to():
    first, later = (
        plan_words(WordsRequest(), None),
        plan_words(WordsRequest(), StoredList(LOADED, 9)),
    )
    assert (first.source, first.origin.tiles_name, must_read(first, "")) == (
        "default",
        "english",
        True,
    )
    assert (later.source, later.origin) == ("/a", replace(LOADED, sha256=""))


def test_only_a_list_from_a_url_that_is_not_given_is_kept():
    from_url = StoredList(replace(LOADED, source="http://h/***"), 9)
    assert must_keep_list(WordsRequest(), from_url)
    assert not must_keep_list(WordsRequest("default"), from_url)
    assert not must_keep_list(WordsRequest(is_only_job=True), StoredList(LOADED, 9))
    with pytest.raises(SettingError, match=r"http://h/.* Give it each time"):
        must_keep_list(WordsRequest(is_only_job=True), from_url)


def test_force_and_a_dry_run_read_a_list_that_has_not_changed():
    stored = StoredList(LOADED, 9)
    assert must_read(plan_words(WordsRequest(force=True), stored), "sum")
    assert must_read(plan_words(WordsRequest(), stored, dry_run=True), "sum")
