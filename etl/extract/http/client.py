"""Gets one URL, and says in plain words why it could not."""

import logging
import math
import random
import ssl
import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import requests
import urllib3

from etl import __version__
from etl.core.errors import NotFoundError, SourceError, UnavailableError
from etl.core.masking import mask, mask_url
from etl.extract.files import gunzip, too_large
from etl.extract.http.throttle import RetryPolicy, Throttle

log = logging.getLogger(__name__)

MAX_WORKERS = 16


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class _Retryable(Exception):
    """An error that may pass."""


class _DeadlinePassed(Exception):
    """A body that was too slow, as it would be on another try."""


class Http:
    """The client for one source, which that source's threads share."""

    def __init__(self, policy: RetryPolicy, rate_limit: float = 0) -> None:
        self.throttle = Throttle(policy, rate_limit)
        # Enough workers to keep up the rate while each reply takes two seconds.
        self.workers = math.ceil(min(2 * rate_limit, MAX_WORKERS)) or MAX_WORKERS
        self._policy = policy
        self._has_answered = False
        self._session = requests.Session()
        self._session.max_redirects = 5
        self._session.headers["User-Agent"] = f"nhl-scrabble-etl/{__version__}"
        self._session.headers["Accept-Encoding"] = "gzip"
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=MAX_WORKERS))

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
        """A 200 or a 304. `looks_whole` judges a body whose length the server did not give."""
        policy, name = self._policy, mask_url(url)
        started, attempts = time.monotonic(), 0
        while True:
            asked_at = self.throttle.wait_for_turn()
            try:
                with self._send(name, url, headers) as response:
                    if self._handle_status(name, response, asked_at):
                        continue  # That uses up no attempt.
                    body = self._read_body(name, response, limit)
                has_length = "Content-Length" in response.headers or response.raw.chunked
                if not has_length and not looks_whole(body):
                    raise _Retryable("the reply was cut short")
                self.throttle.succeeded(asked_at)
                return Reply(response.status_code, response.headers, body)
            except (_Retryable, _DeadlinePassed) as error:
                log.debug("%s: %s", name, error)
                attempts += 1
                waited = time.monotonic() - started
                is_unreachable = not self._has_answered and waited > policy.first_contact
                if is_unreachable or type(error) is _DeadlinePassed or attempts == policy.attempts:
                    self.throttle.failed(started, str(error))
                    tries = f" (tried {attempts} times)" if attempts > 1 else ""
                    raise UnavailableError(f"{name}: {error}{tries}.") from None
            self.throttle.closed.wait(policy.backoff * 2 ** (attempts - 1) * random.uniform(0.5, 1))

    def _send(self, name: str, url: str, headers: Mapping[str, str] | None) -> requests.Response:
        read = self._policy.read_timeout
        connect = min(self._policy.connect_timeout, read)
        log.debug("GET %s", name)
        try:
            # ~/.netrc would replace the URL's own credentials, even after a redirect. It is shut
            # out only with the whole environment, so proxies and certificates are passed in.
            self._session.trust_env = "@" not in urlsplit(url).netloc
            environment = requests.Session().merge_environment_settings
            options = environment(url, proxies={}, stream=True, verify=None, cert=None)
            response = self._session.get(url, headers=headers, timeout=(connect, read), **options)
        except requests.ConnectTimeout:
            raise _Retryable(f"timed out, with no connection in {connect:g} s") from None
        except requests.Timeout:
            raise _Retryable(f"timed out, with no answer in {read:g} s") from None
        except requests.TooManyRedirects:
            raise SourceError(f"{name}: too many redirects.") from None
        except (requests.exceptions.ProxyError, requests.exceptions.InvalidProxyURL) as error:
            advice = "Check HTTPS_PROXY and HTTP_PROXY."
            raise SourceError(f"{name}: the proxy failed: {_cause(error)}. {advice}") from None
        except ValueError:
            raise SourceError(f"{name}: it is or leads to an invalid URL.") from None
        except OSError as error:
            if isinstance(_root(error), ssl.SSLCertVerificationError) or "TLS CA" in str(error):
                raise SourceError(
                    f"{name}: the certificate cannot be trusted: {_cause(error)}. "
                    "REQUESTS_CA_BUNDLE names the authorities to trust."
                ) from None
            raise _Retryable(f"the connection failed: {_cause(error)}") from None
        self._has_answered = True
        return response

    def _handle_status(self, name: str, response: requests.Response, asked_at: float) -> bool:
        """Pause or raise as the status calls for. Returns True after a 429 that names no wait."""
        code = response.status_code
        if code in (200, 304):
            return False
        status = f"HTTP {code} {response.reason[:40]}".strip()
        if code == 403:
            refusing = "the server is refusing this client"
            self.throttle.failed(asked_at, f"{refusing} ({status})", is_refusal=True)
            raise SourceError(f"{name}: {status}: {refusing}.")
        if code not in (408, 429) and code < 500:
            raise (NotFoundError if code == 404 else SourceError)(f"{name}: {status}.")
        wait = 0.0
        with suppress(urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
            wait = urllib3.Retry(retry_after_max=10**9).get_retry_after(response.raw) or 0
        if wait > self._policy.longest_retry_after:
            self.throttle.refusal = f"the server asked for a wait of {wait:.0f} s with {status}"
            raise SourceError(f"{name}: {status}, with too long a wait ({wait:.0f} s).")
        if wait:
            log.info("%s: %s; waiting %g s, as asked.", name, status, round(wait, 1))
            self.throttle.pause(wait)
        if wait or code != 429:
            raise _Retryable(status)
        if pause := self.throttle.back_off(asked_at):
            log.info("%s: %s; waiting %g s.", name, status, pause)
        if self.throttle.refusal:
            raise SourceError(f"{name}: {self.throttle.refusal}.")
        return True

    def _read_body(self, name: str, response: requests.Response, limit: int) -> bytes:
        seconds = max(self._policy.deadline, self._policy.read_timeout)
        deadline, body = time.monotonic() + seconds, bytearray()
        # urllib3 does not notice a gzip stream that ends early, so gzip is unpacked here.
        is_gzip = response.headers.get("Content-Encoding", "").strip().lower() in ("gzip", "x-gzip")
        try:
            # read1 returns whatever has arrived, so a slow drip cannot outlast the deadline.
            while len(body) + (response.raw.length_remaining or 0) <= limit:
                if time.monotonic() > deadline:
                    raise _DeadlinePassed(f"timed out, with the reply unfinished in {seconds:g} s")
                if not (chunk := response.raw.read1(1 << 16, decode_content=not is_gzip)):
                    return gunzip(bytes(body), name, limit) if is_gzip else bytes(body)
                body += chunk
        except (OSError, EOFError, zlib.error, urllib3.exceptions.HTTPError) as error:
            raise _Retryable(f"the reply was cut short: {_cause(error)}") from None
        raise too_large(name, limit)


def _root(error: BaseException) -> BaseException:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return error


def _cause(error: BaseException) -> str:
    root = _root(error)
    text = getattr(root, "verify_message", None) or getattr(root, "strerror", None) or str(root)
    return mask(text or type(root).__name__)[:200].rstrip(".")
