"""HTTP that is polite to the server and always comes to an end."""

import logging
import math
import random
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from threading import Lock
from urllib.parse import urljoin

import requests
from requests.adapters import HTTPAdapter

from etl import __version__
from etl.errors import NotFoundError, SourceError
from etl.extract.background import in_background
from etl.extract.files import too_large
from etl.masking import mask

log = logging.getLogger(__name__)

MAX_WORKERS = 16


@dataclass(frozen=True)
class Patience:
    """How hard to try. Times are in seconds."""

    attempts: int = 4
    backoff: float = 0.5  # Before the first retry. It doubles, and is jittered.
    silence: float = 5  # For an answer to begin, and between its bytes.
    deadline: float = 20  # For a whole body.
    first_contact: float = 8  # No retry starts later than this while nothing has ever answered.
    longest_retry_after: float = 120
    redirects: int = 5
    down_after: int = 6  # Requests in a row that failed for good while no other succeeded.


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


class _TryAgain(Exception):
    """A fault that may pass."""


class _TooSlow(Exception):
    """A body that missed its deadline, which another try would only miss again."""


class Http:
    """One source's client. Its threads share the rate limit, pauses and news of an outage."""

    def __init__(self, patience: Patience, rate_limit: float = 0) -> None:
        self.outage: str | None = None
        # Enough workers to keep up the rate while each reply takes two seconds.
        self.workers = math.ceil(min(2 * rate_limit, MAX_WORKERS)) or MAX_WORKERS
        self._patience = patience
        self._interval = 1 / rate_limit if rate_limit else 0
        self._lock = Lock()
        self._next_turn = 0.0
        self._given_up = 0
        self._last_success = -math.inf
        self._has_answered = False
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"nhl-scrabble-etl/{__version__}"
        self._session.hooks["response"].append(_drop_redirect_body)
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(pool_maxsize=MAX_WORKERS))

    def get(
        self,
        url: str,
        limit: int,
        headers: Mapping[str, str] | None = None,
        looks_whole: Callable[[bytes], bool] = lambda body: True,
    ) -> Reply:
        """A 200 or a 304. `looks_whole` judges a body whose length the server did not give."""
        started = time.monotonic()
        attempt = 0
        while True:
            attempt += 1
            try:
                reply = self._read(url, self._open(url, headers), limit, looks_whole)
            except (_TryAgain, _TooSlow) as fault:
                log.debug("%s: %s", mask(url), fault)
                waited = time.monotonic() - started
                unreachable = not self._has_answered and waited > self._patience.first_contact
                if unreachable or isinstance(fault, _TooSlow) or attempt == self._patience.attempts:
                    self._count_failure(fault, started)
                    tries = f" (tried {attempt} times)" if attempt > 1 else ""
                    raise SourceError(f"{mask(url)}: {fault}{tries}.") from fault
                time.sleep(self._patience.backoff * 2 ** (attempt - 1) * random.uniform(0.5, 1))
            else:
                self._given_up, self._last_success = 0, time.monotonic()
                return reply

    def _open(self, url: str, headers: Mapping[str, str] | None) -> requests.Response:
        """Follow redirects here, so that each hop waits its turn."""
        silence, target = self._patience.silence, url
        get = partial(
            self._session.get, headers=headers, timeout=silence, stream=True, allow_redirects=False
        )
        for _ in range(self._patience.redirects + 1):
            self._wait_for_turn()
            log.debug("GET %s", mask(target))
            try:
                # The library's timeout covers neither a name lookup nor headers that drip.
                response = in_background(partial(get, target)).result(silence)
            except (TimeoutError, requests.Timeout) as error:
                raise _TryAgain(f"timed out, with no answer in {silence:g} s") from error
            except ValueError as error:
                raise SourceError(f"{mask(url)}: it is or leads to an invalid URL.") from error
            except OSError as error:
                raise _TryAgain(f"the connection failed: {_root_cause(error)}") from error
            self._has_answered = True
            if not response.is_redirect:
                return response
            target = urljoin(target, response.headers["Location"])
        raise SourceError(f"{mask(url)}: too many redirects.")

    def _read(
        self,
        url: str,
        response: requests.Response,
        limit: int,
        looks_whole: Callable[[bytes], bool],
    ) -> Reply:
        deadline = self._patience.deadline
        with response:
            self._check_status(url, response)
            try:
                body = in_background(partial(_body, url, response, limit)).result(deadline)
            except TimeoutError:
                with suppress(OSError, RuntimeError, ValueError):  # It may just have ended.
                    response.raw.shutdown()
                raise _TooSlow(
                    f"timed out, with the reply unfinished after {deadline:g} s"
                ) from None
            except OSError as error:
                raise _TryAgain(f"the reply was cut short: {_root_cause(error)}") from error
        is_framed = "Content-Length" in response.headers or "Transfer-Encoding" in response.headers
        if not is_framed and not looks_whole(body):
            raise _TryAgain("the reply was cut short")
        return Reply(response.status_code, response.headers, body)

    def _check_status(self, url: str, response: requests.Response) -> None:
        code = response.status_code
        if code in (200, 304):
            return
        status = f"HTTP {code} {response.reason[:40]}".strip()
        if code not in (408, 429) and code < 500:
            raise (NotFoundError if code == 404 else SourceError)(f"{mask(url)}: {status}.")
        wait = _retry_after(response.headers.get("Retry-After", ""))
        if wait > self._patience.longest_retry_after:
            self.outage = f"it asked for a wait of {wait:.0f} s with {status}"
            raise SourceError(f"{mask(url)}: {status}, with too long a wait ({wait:.0f} s).")
        if wait > 0:
            log.info("%s: %s; waiting %g s, as asked.", mask(url), status, round(wait, 1))
            with self._lock:
                self._next_turn = max(self._next_turn, time.monotonic() + wait)
        raise _TryAgain(status)

    def _wait_for_turn(self) -> None:
        while not self.outage:
            with self._lock:
                wait = self._next_turn - time.monotonic()
                if wait <= 0:
                    self._next_turn = time.monotonic() + self._interval
                    return
            time.sleep(wait)
        raise SourceError(f"Stopped asking, because the source is down: {self.outage}.")

    def _count_failure(self, cause: Exception, started: float) -> None:
        with self._lock:
            self._given_up += self._last_success < started
            if self._given_up >= self._patience.down_after:
                self.outage = self.outage or str(cause)


def _drop_redirect_body(response: requests.Response, **_: object) -> None:
    """requests would read it to the end, however large."""
    if response.is_redirect:
        response.close()


def _body(url: str, response: requests.Response, limit: int) -> bytes:
    if (response.raw.length_remaining or 0) > limit:
        raise too_large(mask(url), limit)
    body = bytearray()
    for chunk in response.iter_content(1 << 16):  # Decompressed, so a bomb is caught too.
        body += chunk
        if len(body) > limit:
            raise too_large(mask(url), limit)
    return bytes(body)


def _retry_after(header: str) -> float:
    """Seconds to wait, from a number or a date; 0 if it is neither."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header.strip()):
        return float(header)
    try:
        until = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return 0
    return (until.replace(tzinfo=until.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


def _root_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return mask(getattr(error, "strerror", None) or str(error) or type(error).__name__)[:200]
