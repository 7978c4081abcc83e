import pytest

from etl.core.masking import mask, mask_url
from tests.support.program import etl

SECRETS = [
    "/my words.txt?token=hunter2",
    "/w.txt?email=a@b.c&token=hunter2",
    "/w.txt?dl=1;token=hunter2",
    "/w.txt#hunter2",
    "/w.txt?hunter2",
]


@pytest.mark.parametrize("tail", SECRETS)
@pytest.mark.parametrize("fault", [b"ale\nwall\n", 404, 503])
@pytest.mark.over_http
def test_no_part_of_a_url_but_its_place_is_shown_or_stored(nhl, sqlite, caplog, tail, fault):
    nhl.fail("/", fault)
    results = [etl("run", "words", "-v", "--words-source", nhl.url + tail), etl("status")]
    logged = [record.getMessage() for record in caplog.records if record.name.startswith("etl")]
    everything = f"{results} {logged} {sqlite.dump(sqlite.tables())}"
    assert "127.0.0.1" in everything and "hunter2" not in everything and "a@b.c" not in everything


@pytest.mark.parametrize(
    "url", [*(f"http://h{tail}" for tail in SECRETS), "http://me:hunter2/x@h/a"]
)
def test_a_url_inside_a_message(url):
    assert "hunter2" not in mask(f"Got unexpected extra argument ({url}).")
    assert mask(masked := mask_url(url)) == masked


def test_what_is_no_secret_stays():
    for text in (
        "https://cdn.example:8443/list@1.2/w.txt?raw=true",
        "Did you mean Al? Or 'QUI?T'.",
    ):
        assert mask(text) == text


def test_a_login_before_a_port_that_is_no_number():
    assert mask("See postgres://me:pw@host:abc/db now") == "See postgres://me:***@host:abc/db now"


@pytest.mark.over_http
@pytest.mark.parametrize(
    ("path", "shown"), [("/s/hunter2/mine.txt?dl=1", "/***/mine.txt"), ("/raw/hunter2", "/***")]
)
def test_a_secret_in_a_word_lists_path_is_never_shown(nhl, sqlite, monkeypatch, path, shown):
    nhl.fail(path.partition("?")[0], nhl.words)
    monkeypatch.setenv("ETL_WORDS_SOURCE", nhl.url + path)
    etl("run").ok()
    results = [etl("run", "words", "-v").ok()]
    for fault in (404, 503, b"<html>", b"ale\n"):
        nhl.fail(path.partition("?")[0], fault)
        results.append(etl("run", "words", "-v"))
        assert nhl.url + shown in results[-1].errors[0]
    for command in ("status", "status --format json", "rankings words", "rack ale", "report -o -"):
        results.append(etl(*command.split()).ok())
    assert "hunter2" not in f"{results} {sqlite.dump(sqlite.tables())}"
