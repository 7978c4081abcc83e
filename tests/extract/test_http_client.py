"""Throttling, slow starts, dead addresses, gzip, redirects, certificates and proxies."""

import base64
import gzip
import socket
import ssl
import subprocess
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from etl.core.errors import SourceError
from etl.extract.http import throttle
from etl.extract.http.client import Http
from etl.extract.http.throttle import RetryPolicy
from tests.support import server
from tests.support.cases import cases
from tests.support.league import SEASON
from tests.support.program import etl, etl_process

pytestmark = pytest.mark.over_http

MANY = {f"T{number:02}": (None, None) for number in range(40)}
QUICK = RetryPolicy(backoff=0.002, longest_pause=0.05)


@pytest.mark.parametrize("fault", [429, server.throttle("0")])
def test_a_429_that_names_no_wait_loses_nothing(nhl, league, sqlite, monkeypatch, fault):
    monkeypatch.setattr(throttle, "RetryPolicy", lambda **_: QUICK)
    league.start_season(SEASON, teams=MANY)
    nhl.fail("/v1/roster", fault, times=100)
    etl("run", "rosters").ok()
    assert sqlite.value("select count(total_score) from team_rankings") == 40


def test_a_pause_holds_every_worker(nhl, league, sqlite, monkeypatch):
    monkeypatch.setattr(throttle, "RetryPolicy", lambda **_: RetryPolicy(backoff=0.3))
    league.start_season(SEASON, teams=MANY)
    nhl.fail("/v1/roster/T03", 429, times=1)
    etl("run", "rosters", "--rate-limit", "100").ok()
    assert max(b[0] - a[0] for a, b in pairwise(nhl.requests)) > 0.3


def test_repeated_403s_end_the_asking(nhl, league, sqlite):
    league.start_season(SEASON, teams=MANY)
    league.add_season(20102011)
    nhl.fail("/v1/roster", 403)
    result = etl("backfill", "--rate-limit", "50")
    assert "2010-11: Not asked for, because the server is refusing this client" in result.err
    assert len(nhl.paths) < 40


@cases(
    ("broken", "loaded"),
    {
        "one season is passed over": ([2012], [2009, 2010, 2011]),
        "a good season resets the count": ([2012, 2010], [2009, 2011]),
        "two in a row stop the backfill": ([2012, 2011], []),
    },
)
def test_past_seasons_of_500s(nhl, league, sqlite, broken, loaded):
    teams = dict(list(MANY.items())[:8])
    for year in (2009, 2010, 2011, 2012):
        league.add_season(year * 10001 + 1, teams=teams)
        for team in teams if year in broken else ():
            nhl.fail(f"/v1/roster/{team}/{year}", 500)
    assert etl("backfill").exit_code == 3
    assert sqlite.column("select season / 10000 from seasons") == [*loaded, 2025]


def test_the_timeout_is_for_a_reply_to_begin(nhl, sqlite, monkeypatch):
    assert RetryPolicy().read_timeout == 20
    nhl.fail("/v1/roster/TOR", lambda handler, body: (time.sleep(0.6), handler.send(body)))
    monkeypatch.setenv("ETL_TIMEOUT", "0.2")
    assert "no answer in 0.2 s" in etl("run", "rosters").err
    etl("run", "rosters", "--timeout", "5").ok()


def test_a_dead_first_address_falls_through_to_the_next(nhl, monkeypatch):
    with (
        socket.create_server(("127.0.0.1", 0), backlog=0) as dead,
        socket.create_connection(dead.getsockname()),  # With its queue full, it answers no more.
        closing(Http(RetryPolicy(connect_timeout=0.5, read_timeout=0.5, attempts=1))) as http,
    ):
        addresses = [
            (socket.AF_INET, socket.SOCK_STREAM, 6, "", address)
            for address in (dead.getsockname(), nhl.server_address)
        ]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_: time.sleep(0.5) or addresses)
        assert http.get(nhl.url + server.WORDS, 1000).body == nhl.words


def test_a_chunked_reply_that_is_cut_short(nhl, sqlite):
    def chunked(ending):
        def send(handler, body):
            head = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
            handler.wfile.write(head + b"%x\r\n%s\r\n" % (len(body), body) + ending)
            handler.close_connection = True

        return send

    for ending in (b"", b"9\r\nzoo"):
        nhl.fail(server.WORDS, chunked(ending))
        etl("run", "words").refused(1, "cut short")
    nhl.fail(server.WORDS, chunked(b"0\r\n\r\n"))
    assert "6 words" in etl("run", "words").ok().out


def test_a_gzip_stream_that_is_cut_short(nhl, sqlite):
    def zipped(length):
        return lambda handler, body: handler.send(
            gzip.compress(body)[:length], Content_Encoding="gzip"
        )

    nhl.fail(server.WORDS, zipped(-12))
    etl("run", "words").refused(1, "cut short")
    nhl.fail(server.WORDS, zipped(None))
    assert "6 words" in etl("run", "words").ok().out


def test_redirects_keep_credentials_on_the_same_host_only(nhl, sqlite):
    def to(url):
        return lambda handler, _: handler.send(b"", 302, Location=url.encode().decode("latin-1"))

    with server.Server() as other:
        nhl.fail("/first", to(f"{nhl.url}/café"))
        nhl.fail("/caf%C3%A9", to(other.url + server.WORDS))
        etl("run", "words", "--words-source", nhl.url.replace("//", "//me:pw@") + "/first").ok()
    asked = [*nhl.requests, *other.requests]
    assert ["Authorization" in headers for *_, headers in asked] == [True, True, False]


def test_a_certificate_that_cannot_be_trusted_is_named_and_not_retried():
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost"
    subprocess.run(make.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    secure = server.Server()
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    with secure, pytest.raises(SourceError, match=r"certificate.*self.signed") as raised:
        Http(QUICK).get(secure.url.replace("http", "https"), 1000)
    assert "tried" not in str(raised.value)


def test_a_proxy_that_fails_is_named_and_not_retried(nhl, sqlite, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://me:hunter2@127.0.0.1:{server.closed_port()}")
    monkeypatch.setenv("no_proxy", "example.invalid")
    result = etl("run", "words", "-v")
    assert "the proxy failed: Connection refused" in result.errors[0]
    assert result.err.count("GET") == 1 and "hunter2" not in result.err


def test_netrc_does_not_replace_the_credentials_of_a_url(nhl, sqlite, monkeypatch):
    def logins():
        sent = {headers["Authorization"].split()[1] for *_, headers in nhl.requests}
        nhl.requests.clear()
        return set(map(base64.b64decode, sent))

    Path("netrc").write_text("default login other password elsewhere")
    monkeypatch.setenv("NETRC", "netrc")
    etl("run", "rosters", "--nhl-source", nhl.url.replace("//", "//me:mine@")).ok()
    assert logins() == {b"me:mine"}
    etl("run", "rosters").ok()
    assert logins() == {b"other:elsewhere"}


def test_a_url_with_credentials_still_goes_through_the_proxy(nhl, sqlite, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{server.closed_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    result = etl("run", "rosters", "--nhl-source", nhl.url.replace("//", "//me:mine@"))
    assert "the proxy failed" in result.err and nhl.requests == []


@pytest.mark.parametrize("framing", [b"Connection: close", b"Content-Length: 300000000"])
def test_a_redirects_body_is_not_read(nhl, sqlite, framing):
    """The body is far more than the sockets' buffers hold, so only a reader gets to its end."""
    ends_reached = []

    def redirect(handler, _):
        handler.close_connection = True
        head = b"HTTP/1.1 302 Found\r\nLocation: %s\r\n%s\r\n\r\n" % (
            server.WORDS.encode(),
            framing,
        )
        handler.wfile.write(head)
        for _ in range(100):
            handler.wfile.write(bytes(1 << 20))
        ends_reached.append(handler.path)

    nhl.fail("/moved", redirect)
    assert "6 words" in etl("run", "words", "--words-source", f"{nhl.url}/moved").ok().out
    assert ends_reached == []


@pytest.fixture
def working_proxy(nhl, monkeypatch):
    """A proxy that works, through which every request goes."""
    with server.Server() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "example.invalid")
        proxy.fail(nhl.url + "/", lambda handler, _: relay(handler, nhl))
        yield proxy


def relay(handler, origin):
    """Pass a request on, and pass back all that the origin sends before it hangs up."""
    with socket.create_connection(origin.server_address) as upstream:
        upstream.sendall(f"GET {handler.path.removeprefix(origin.url)} HTTP/1.0\r\n\r\n".encode())
        while received := upstream.recv(4096):
            handler.wfile.write(received)
    handler.close_connection = True


def test_a_connection_dropped_behind_a_proxy_is_tried_again(nhl, sqlite, working_proxy):
    nhl.fail(server.WORDS, server.drop, times=1)
    assert "6 words" in etl("run", "words").ok().out
    assert len(working_proxy.requests) == len(nhl.requests) == 2


def test_connections_dropped_behind_a_proxy_are_not_blamed_on_it(nhl, sqlite, working_proxy):
    nhl.fail(server.WORDS, server.drop)
    result = etl("run", "words")
    result.refused(1, "the connection failed", "tried 4 times")
    assert "proxy" not in result.errors[0].lower() and len(working_proxy.requests) == 4


def test_a_socks_proxy_with_no_support_installed_names_the_cure(nhl, sqlite, monkeypatch):
    monkeypatch.setenv("http_proxy", f"socks5://me:hunter2@127.0.0.1:{server.closed_port()}")
    monkeypatch.setenv("no_proxy", "example.invalid")
    without_socks = "import sys; sys.modules['socks'] = None; from etl.cli import main; main()"
    result = etl_process("run", "words", python=("-c", without_socks))
    result.refused(1, "SOCKS proxy", "pip install PySocks")
    assert "hunter2" not in result.err
