"""A requests session that reads no redirect's body, and sends nothing once it is closed."""

from threading import Event
from typing import Any

import requests
from requests.adapters import HTTPAdapter

from etl import __version__

MAX_WORKERS = 16


def new_session(closed: Event) -> requests.Session:
    session = requests.Session()
    session.headers["User-Agent"] = f"nhl-scrabble-etl/{__version__}"
    session.headers["Accept-Encoding"] = "gzip"
    session.hooks["response"].append(_drop_redirect_body)
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Adapter(closed))
    return session


class _Adapter(HTTPAdapter):
    """A thread that was left behind in a slow lookup or connect must not go on to ask."""

    def __init__(self, closed: Event) -> None:
        super().__init__(pool_maxsize=MAX_WORKERS)
        self._closed = closed

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        if "ConnectionCls" not in vars(pool):
            pool.ConnectionCls = _silent_once(self._closed, type(pool).ConnectionCls)
        return pool


def _silent_once(closed: Event, plain: Any) -> type:
    class Connection(plain):  # type: ignore[misc]
        def send(self, data: bytes) -> None:
            if self.sock is None:
                self.connect()
            if closed.is_set():
                raise ConnectionAbortedError("the run is over")
            super().send(data)

    return Connection


def _drop_redirect_body(response: requests.Response, **_: object) -> None:
    """requests would read it to the end, however large."""
    if response.is_redirect:
        response.close()
