"""Gets one URL: waits for its turn, asks, and tries again after a failure that may pass."""

import logging
import math
import random
import time
import zlib
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlsplit

import requests
import urllib3

from etl import __version__
from etl.core.errors import NotFoundError, SourceError, UnavailableError
from etl.core.masking import mask_url
from etl.extract.http.errors import RetryableError, TooSlowError, cause_of, explain_failure
from etl.extract.http.throttle import RetryPolicy, Throttle
from etl.parse.packing import CHUNK_SIZE, gunzip, too_large

log = logging.getLogger(__name__)

MAX_WORKERS = 16

_SLOW_REPLY_SECONDS = 2  # There are enough workers to keep up the rate at this speed.
_MOST_REDIRECTS = 5
_LONGEST_REASON = 40
_SUCCESSES = (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED)
_PASSING_CLIENT_ERRORS = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class Http:
    """The client for one source, which that source's threads share.

    `mask_address` gives a URL as a message may show it.
    """

    def __init__(
        self,
        policy: RetryPolicy,
        rate_limit: float = 0,
        mask_address: Callable[[str], str] = mask_url,
    ) -> None:
        self._mask_address = mask_address
        self.throttle = Throttle(policy, rate_limit)
        self.workers = MAX_WORKERS
        if rate_limit:
            self.workers = math.ceil(min(rate_limit * _SLOW_REPLY_SECONDS, MAX_WORKERS))
        self._policy = policy
        self._has_answered = False
        self._session = _new_session()

    def close(self) -> None:
        self.throttle.closed.set()
        self._session.close()

    def get(
        self,
        url: str,
        limit: int,
        headers: Mapping[str, str] | None = None,
        looks_whole: Callable[[bytes], bool] = lambda body: True,
    ) -> Reply:
        """Get a 200 or a 304 of up to `limit` bytes, or raise a SourceError.

        `looks_whole` judges a body whose length the server did not give.
        """
        address = self._mask_address(url)
        started = time.monotonic()
        failures = 0
        while True:
            try:
                reply = self._try_once(url, limit, headers, looks_whole)
            except (RetryableError, TooSlowError) as error:
                log.debug("%s: %s", address, error)
                self.throttle.must_wait(str(error))
                failures += 1
                if not self._may_try_again(error, failures, started):
                    self.throttle.failed(started, str(error))
                    tries = f" (tried {failures} times)" if failures > 1 else ""
                    raise UnavailableError(f"{address}: {error}{tries}.") from None
                jitter = random.uniform(0.5, 1)
                self.throttle.closed.wait(self._policy.backoff * 2 ** (failures - 1) * jitter)
            else:
                if reply:
                    return reply

    def _try_once(
        self,
        url: str,
        limit: int,
        headers: Mapping[str, str] | None,
        looks_whole: Callable[[bytes], bool],
    ) -> Reply | None:
        """One request. None means that the server only wants a pause, which is no failure."""
        address = self._mask_address(url)
        asked_at = self.throttle.wait_for_turn()
        with self._send(address, url, headers) as response:
            if response.status_code not in _SUCCESSES:
                self._pause_or_raise(address, response, asked_at)
                return None
            body = self._read_body(address, response, limit)
        has_length = "Content-Length" in response.headers or response.raw.chunked
        if not has_length and not looks_whole(body):
            raise RetryableError("the reply was cut short")
        self.throttle.succeeded(asked_at)
        return Reply(response.status_code, response.headers, body)

    def _may_try_again(self, error: Exception, failures: int, started: float) -> bool:
        if isinstance(error, TooSlowError) or failures == self._policy.attempts:
            return False
        return self._has_answered or time.monotonic() - started <= self._policy.first_contact

    def _send(self, address: str, url: str, headers: Mapping[str, str] | None) -> requests.Response:
        """Send the request, and return as soon as the reply's headers have come."""
        read_timeout = self._policy.read_timeout
        timeouts = (min(self._policy.connect_timeout, read_timeout), read_timeout)
        log.debug("GET %s", address)
        try:
            # ~/.netrc would replace the URL's own credentials, even after a redirect. It is shut
            # out only with the whole environment, so proxies and certificates are passed in.
            self._session.trust_env = "@" not in urlsplit(url).netloc
            options = requests.Session().merge_environment_settings(
                url, proxies={}, stream=True, verify=None, cert=None
            )
            response = self._session.get(url, headers=headers, timeout=timeouts, **options)
        except (OSError, ValueError) as error:
            raise explain_failure(error, address, *timeouts) from None
        self._has_answered = True
        return response

    def _pause_or_raise(self, address: str, response: requests.Response, asked_at: float) -> None:
        """Act on a status that is no success. Only a 429 that names no wait does not raise."""
        code = response.status_code
        status = f"HTTP {code} {response.reason[:_LONGEST_REASON]}".strip()
        if code == HTTPStatus.FORBIDDEN:
            refusing = "the server is refusing this client"
            self.throttle.failed(asked_at, f"{refusing} ({status})", is_refusal=True)
            raise SourceError(f"{address}: {status}: {refusing}.")
        if code == HTTPStatus.NOT_FOUND:
            raise NotFoundError(f"{address}: {status}.")
        if code < HTTPStatus.INTERNAL_SERVER_ERROR and code not in _PASSING_CLIENT_ERRORS:
            raise SourceError(f"{address}: {status}.")

        wait = _retry_after(response)
        if wait > self._policy.longest_retry_after:
            self.throttle.refusal = f"the server asked for a wait of {wait:.0f} s with {status}"
            raise SourceError(f"{address}: {status}, with too long a wait ({wait:.0f} s).")
        if wait:
            log.info("%s: %s; waiting %g s, as asked.", address, status, round(wait, 1))
            self.throttle.pause(wait)
        if wait or code != HTTPStatus.TOO_MANY_REQUESTS:
            raise RetryableError(status)
        self.throttle.must_wait(status)
        if pause := self.throttle.back_off(asked_at):
            log.info("%s: %s; waiting %g s.", address, status, pause)

    def _read_body(self, address: str, response: requests.Response, limit: int) -> bytes:
        """The body, unpacked, within the limits of size and time."""
        seconds = max(self._policy.deadline, self._policy.read_timeout)
        deadline = time.monotonic() + seconds
        # urllib3 does not notice a gzip stream that ends early, so gzip is unpacked here.
        is_gzip = response.headers.get("Content-Encoding", "").strip().lower() in ("gzip", "x-gzip")
        body = bytearray()
        try:
            while True:
                if len(body) + (response.raw.length_remaining or 0) > limit:
                    raise too_large(address, limit)
                if time.monotonic() > deadline:
                    raise TooSlowError(f"timed out, with the reply unfinished in {seconds:g} s")
                # read1 returns whatever has arrived, so a slow drip cannot outlast the deadline.
                chunk = response.raw.read1(CHUNK_SIZE, decode_content=not is_gzip)
                if not chunk:
                    break
                body += chunk
            return gunzip(bytes(body), address, limit) if is_gzip else bytes(body)
        except (OSError, EOFError, zlib.error, urllib3.exceptions.HTTPError) as error:
            raise RetryableError(f"the reply was cut short: {cause_of(error)}") from None


def _new_session() -> requests.Session:
    session = requests.Session()
    session.max_redirects = _MOST_REDIRECTS
    session.headers["User-Agent"] = f"nhl-scrabble-etl/{__version__}"
    session.headers["Accept-Encoding"] = "gzip"
    session.hooks["response"].append(_close_redirect)
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=MAX_WORKERS))
    return session


def _close_redirect(response: requests.Response, **_options: object) -> None:
    """Hang up on a redirect, whose body requests would otherwise read whole, with no limit."""
    if response.is_redirect:
        response.close()


def _retry_after(response: requests.Response) -> float:
    """How many seconds the server asks us to wait. It is 0 if it does not say, or says it badly."""
    parser = urllib3.Retry(retry_after_max=10**9)  # By default it would shorten a long wait.
    try:
        return parser.get_retry_after(response.raw) or 0
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return 0
