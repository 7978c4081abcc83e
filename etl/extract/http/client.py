"""Gets one URL: with retries, redirects, deadlines and a limit on its size."""

import logging
import math
import random
import re
import ssl
import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import partial
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from etl.errors import NotFoundError, SourceError, UnavailableError
from etl.extract.background import in_background
from etl.extract.files import gunzip, too_large
from etl.extract.http.pace import Pace, Patience
from etl.extract.http.session import MAX_WORKERS, new_session
from etl.masking import mask, mask_url
from etl.records import system_clock

log = logging.getLogger(__name__)

# Before an answer can begin, a dead nameserver and two dead addresses may each use up a wait.
_CONNECT_WAITS = 3
_REFUSING = "the server is refusing this client"


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


class _TryAgain(Exception):
    """A fault that may pass."""


class _TooSlow(Exception):
    """A body that missed its deadline, which another try would only miss again."""


class _Throttled(Exception):
    """A 429 that names no wait. It uses up no attempt."""


class Http:
    """One source's client, which its threads share."""

    def __init__(self, patience: Patience, rate_limit: float = 0) -> None:
        self.pace = Pace(patience, rate_limit)
        # Enough workers to keep up the rate while each reply takes two seconds.
        self.workers = math.ceil(min(2 * rate_limit, MAX_WORKERS)) or MAX_WORKERS
        self._patience = patience
        self._has_answered = False
        self._session = new_session(self.pace.closed)

    def close(self) -> None:
        self.pace.closed.set()
        self._session.close()

    def get(
        self,
        url: str,
        limit: int,
        headers: Mapping[str, str] | None = None,
        looks_whole: Callable[[bytes], bool] = lambda body: True,
    ) -> Reply:
        """A 200 or a 304. `looks_whole` judges a body whose length the server did not give."""
        patience, name = self._patience, mask_url(url)
        started, attempts = time.monotonic(), 0
        while True:
            try:
                response, asked_at = self._open(url, headers)
                with response:
                    self._check_status(name, response, asked_at)
                    reply = self._read(name, response, limit, looks_whole)
            except _Throttled:
                if self.pace.refusal:
                    raise SourceError(f"{name}: {self.pace.refusal}.") from None
            except (_TryAgain, _TooSlow) as fault:
                log.debug("%s: %s", name, fault)
                attempts += 1
                waited = time.monotonic() - started
                is_unreachable = not self._has_answered and waited > patience.first_contact
                if is_unreachable or isinstance(fault, _TooSlow) or attempts == patience.attempts:
                    self.pace.failed(started, str(fault))
                    tries = f" (tried {attempts} times)" if attempts > 1 else ""
                    raise UnavailableError(f"{name}: {fault}{tries}.") from None
                delay = patience.backoff * 2 ** (attempts - 1)
                self.pace.closed.wait(delay * random.uniform(0.5, 1))
            else:
                self.pace.succeeded(asked_at)
                return reply

    def _open(self, url: str, headers: Mapping[str, str] | None) -> tuple[requests.Response, float]:
        """Follow redirects here, so that each hop waits its turn."""
        name, target = mask_url(url), url
        for _ in range(self._patience.redirects + 1):
            asked_at = self.pace.wait_for_turn()
            log.debug("GET %s", mask_url(target))
            try:
                response = self._ask(name, target, headers)
                self._has_answered = True
                if not (location := self._session.get_redirect_target(response)):
                    return response, asked_at
                target = self._redirected(target, location)
            except ValueError:
                raise SourceError(f"{name}: it is or leads to an invalid URL.") from None
        raise SourceError(f"{name}: too many redirects.")

    def _ask(self, name: str, url: str, headers: Mapping[str, str] | None) -> requests.Response:
        silence = self._patience.silence
        connect = min(self._patience.connect, silence)
        get = partial(self._session.get, url, headers=headers, stream=True, allow_redirects=False)
        try:
            # The library's timeouts cover neither a name lookup nor headers that drip.
            asking = in_background(partial(get, timeout=(connect, silence)))
            return asking.result(_CONNECT_WAITS * connect + silence)
        except requests.ConnectTimeout:
            raise _TryAgain(f"timed out, with no connection in {connect:g} s") from None
        except (TimeoutError, requests.Timeout):
            raise _TryAgain(f"timed out, with no answer in {silence:g} s") from None
        except (requests.exceptions.ProxyError, requests.exceptions.InvalidProxyURL) as error:
            raise SourceError(
                f"{name}: the proxy failed: {_cause(error)}. Check HTTPS_PROXY and HTTP_PROXY."
            ) from None
        except ValueError:
            raise
        except OSError as error:
            if isinstance(_root(error), ssl.SSLCertVerificationError) or "TLS CA" in str(error):
                raise SourceError(
                    f"{name}: the certificate cannot be trusted: {_cause(error)}. "
                    "REQUESTS_CA_BUNDLE names the authorities to trust."
                ) from None
            raise _TryAgain(f"the connection failed: {_cause(error)}") from None

    def _redirected(self, url: str, location: str) -> str:
        """The next URL, with the credentials of the last if it is on the same host."""
        target = urlsplit(urljoin(url, location))
        credentials, at, _ = urlsplit(url).netloc.rpartition("@")
        is_elsewhere = self._session.should_strip_auth(url, target.geturl())  # type: ignore[no-untyped-call]
        if at and "@" not in target.netloc and not is_elsewhere:
            target = target._replace(netloc=f"{credentials}@{target.netloc}")
        return target.geturl()

    def _check_status(self, name: str, response: requests.Response, asked_at: float) -> None:
        code = response.status_code
        if code in (200, 304):
            return
        status = f"HTTP {code} {response.reason[:40]}".strip()
        if code == 403:
            self.pace.failed(asked_at, f"{_REFUSING} ({status})", is_refusal=True)
            raise SourceError(f"{name}: {status}: {_REFUSING}.")
        if code not in (408, 429) and code < 500:
            raise (NotFoundError if code == 404 else SourceError)(f"{name}: {status}.")
        wait = _retry_after(response.headers.get("Retry-After", ""))
        if wait > self._patience.longest_retry_after:
            self.pace.refusal = f"the server asked for a wait of {wait:.0f} s with {status}"
            raise SourceError(f"{name}: {status}, with too long a wait ({wait:.0f} s).")
        if wait > 0:
            log.info("%s: %s; waiting %g s, as asked.", name, status, round(wait, 1))
            self.pace.pause(wait)
        elif code == 429:
            if pause := self.pace.back_off(asked_at):
                log.info("%s: %s; waiting %g s.", name, status, pause)
            raise _Throttled
        raise _TryAgain(status)

    def _read(
        self,
        name: str,
        response: requests.Response,
        limit: int,
        looks_whole: Callable[[bytes], bool],
    ) -> Reply:
        deadline = max(self._patience.deadline, self._patience.silence)
        try:
            body = in_background(partial(_body, name, response, limit)).result(deadline)
        except TimeoutError:
            with suppress(OSError, RuntimeError, ValueError):  # It may just have ended.
                response.raw.shutdown()
            raise _TooSlow(f"timed out, with the reply unfinished after {deadline:g} s") from None
        except (OSError, EOFError, zlib.error, urllib3.exceptions.HTTPError) as error:
            raise _TryAgain(f"the reply was cut short: {_cause(error)}") from None
        is_framed = "Content-Length" in response.headers or "Transfer-Encoding" in response.headers
        if not is_framed and not looks_whole(body):
            raise _TryAgain("the reply was cut short")
        return Reply(response.status_code, response.headers, body)


def _body(name: str, response: requests.Response, limit: int) -> bytes:
    if (response.raw.length_remaining or 0) > limit:
        raise too_large(name, limit)
    # urllib3 does not notice a gzip stream that ends early, so that is unpacked here.
    is_gzip = response.headers.get("Content-Encoding", "").strip().lower() in ("gzip", "x-gzip")
    body = bytearray()
    for chunk in response.raw.stream(1 << 16, decode_content=not is_gzip):
        body += chunk
        if len(body) > limit:
            raise too_large(name, limit)
    return gunzip(bytes(body), name, limit) if is_gzip else bytes(body)


def _retry_after(header: str) -> float:
    """Seconds to wait, from a number or a date; 0 if it is neither."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header.strip()):
        return float(header)
    try:
        until = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return 0
    return (until.replace(tzinfo=until.tzinfo or UTC) - system_clock()).total_seconds()


def _root(error: BaseException) -> BaseException:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return error


def _cause(error: BaseException) -> str:
    root = _root(error)
    text = getattr(root, "verify_message", None) or getattr(root, "strerror", None) or str(root)
    return mask(text or type(root).__name__)[:200].rstrip(".")
