"""psycopg connections that give up on a server which has stopped answering.

Keepalives cannot tell: a frozen server's kernel, or a proxy in front of it, still answers them.
"""

import time
from collections.abc import Callable, Generator
from threading import Event
from typing import Any

import psycopg

# Far above the slowest statement, and above the wait for a lock.
SILENCE_SECONDS = 75


def connect_with_timeout() -> Callable[..., psycopg.Connection[Any]]:
    """A `connect` whose connections all fail at once, once one of them has timed out."""
    is_silent = Event()

    class Connection(psycopg.Connection[Any]):
        def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
            try:
                return super().wait(_with_timeout(gen, is_silent), *arguments, **options)
            except TimeoutError:
                is_silent.set()
                self.pgconn.finish()
                message = f"the server stopped answering for {SILENCE_SECONDS} s"
                raise psycopg.OperationalError(message) from None

    def connect(*arguments: Any, **options: Any) -> Connection:
        if is_silent.is_set():
            raise psycopg.OperationalError(f"the server stopped answering for {SILENCE_SECONDS} s")
        return Connection.connect(*arguments, **options)

    return connect


def _with_timeout(steps: Generator[Any, Any, Any], is_silent: Event) -> Generator[Any, Any, Any]:
    """Pass an operation's steps through, and raise TimeoutError if the server stays silent.

    psycopg resumes an operation when its socket is ready, or with 0 after a short wait.
    Version 3.2.9 does only the first, hence the floor in pyproject.toml.
    """
    heard_at = time.monotonic()
    try:
        waiting_for = next(steps)
        while True:
            ready = yield waiting_for
            if ready:
                heard_at = time.monotonic()
            elif is_silent.is_set() or time.monotonic() - heard_at > SILENCE_SECONDS:
                raise TimeoutError
            waiting_for = steps.send(ready)
    except StopIteration as end:
        return end.value
