"""A loopback server for the NHL's API and a word list, which fails on cue."""

import gzip
import hashlib
import socket
import threading
import time
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.source import Source

WORDS = "/words.txt"


class Server(Source, ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self):
        Source.__init__(self)
        ThreadingHTTPServer.__init__(self, ("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.latency = 0
        self.requests = []  # (time, path, headers)
        self.closing = threading.Event()
        self.hanging = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose here."""

    def body(self, path):
        return self.words if path == WORDS else super().body(path)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        self.server.posted = self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def do_GET(self):
        server, path = self.server, self.path.partition("?")[0]
        server.requests.append((time.monotonic(), path, self.headers))
        time.sleep(server.latency)
        body, fault = server.body(path), server.next_fault(path)
        if isinstance(fault, int):
            return self.send(b"<html>Error</html>", fault)
        if fault is not None:
            return self.send(fault) if isinstance(fault, bytes) else fault(self, body)
        if body is None:
            return self.send(b"<html>Not Found</html>", 404)
        if path == "/v1/standings/now" and not self.path.endswith("latest"):
            return self.send(b"", 307, Location=f"{path}?latest")
        etag = f'"{hashlib.sha256(body).hexdigest()}"'
        if self.headers.get("If-None-Match") == etag:
            return self.send(b"", 304)
        return self.send(body, ETag=etag)

    def send(self, body, status=200, length=None, **headers):
        self.send_response(status)
        self.send_header("Content-Length", length or len(body))
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)


def hang(handler, body):
    handler.server.hanging.set()
    handler.server.closing.wait(60)


def stall(handler, body):
    handler.send(body[: len(body) // 2], length=len(body))
    hang(handler, body)


def cut(handler, body):
    handler.send(body[: len(body) // 2], length=len(body))
    handler.close_connection = True


def cut_with_no_length(handler, body):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + body[: len(body) // 2])
    handler.close_connection = True


def drop(handler, body):
    handler.connection.shutdown(socket.SHUT_RDWR)


def drip(handler, body):
    handler.send(b"", length=2000)
    for _ in range(1000):
        if handler.server.closing.wait(0.05):
            return
        handler.wfile.write(b" ")


def oversized(handler, body):
    handler.send(b"", length=300_000_000)


def endless(handler, body):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    with suppress(OSError):
        for _ in range(210):
            handler.wfile.write(bytes(1 << 20))
    handler.close_connection = True


@cache
def _bomb():
    return gzip.compress(b" " * 10_000_000) * 21


def bomb(handler, body):
    handler.send(_bomb(), Content_Encoding="gzip")


def redirect_loop(handler, body):
    handler.send(b"", 302, Location=handler.path)


def throttle(retry_after):
    return lambda handler, body: handler.send(b"", 429, Retry_After=retry_after)


def closed_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
