"""When a source may be asked, as all of its workers agree, and when to stop."""

import math
import time
from dataclasses import dataclass
from threading import Event, Lock

from etl.errors import SourceError, UnavailableError
from etl.settings import DEFAULT_TIMEOUT


@dataclass(frozen=True)
class Patience:
    """How hard to try. Times are in seconds."""

    attempts: int = 4
    backoff: float = 0.5  # Before the first retry. It doubles, and is jittered.
    connect: float = 5  # For each address.
    silence: float = DEFAULT_TIMEOUT  # For an answer to begin, and between its bytes.
    deadline: float = 20  # For a whole body.
    first_contact: float = 8  # No retry starts later than this while nothing has ever answered.
    longest_retry_after: float = 120
    longest_pause: float = 60  # After a 429 that names no wait.
    throttled_for: float = 300  # Of such pauses, with no success.
    redirects: int = 5
    down_after: int = 6  # Requests in a row that failed for good while no other succeeded.
    refused_after: int = 4  # Likewise, ending in a 403.


class Pace:
    """One source's rate limit, pauses and news of an outage."""

    def __init__(self, patience: Patience, rate_limit: float) -> None:
        self.closed = Event()
        self.refusal: str | None = None  # Why the server wants no more requests.
        self.outage: str | None = None  # Why it seems to be down. This may be cleared.
        self._patience = patience
        self._interval = 1 / rate_limit if rate_limit else 0
        self._lock = Lock()
        self._next_turn = 0.0
        self._last_success = self._last_pause = -math.inf
        self._failures = 0
        self._pauses: list[float] = []

    def wait_for_turn(self) -> float:
        """Returns the time at which the turn came."""
        while not (self.refusal or self.outage or self.closed.is_set()):
            with self._lock:
                now = time.monotonic()
                wait = self._next_turn - now
                if wait <= 0:
                    self._next_turn = now + self._interval
                    return now
            self.closed.wait(wait)
        if self.outage and not self.refusal:
            raise UnavailableError(f"Stopped asking, because the source is down: {self.outage}.")
        raise SourceError(f"Stopped asking, because {self.refusal or 'the run is over'}.")

    def pause(self, seconds: float) -> None:
        with self._lock:
            self._next_turn = max(self._next_turn, time.monotonic() + seconds)

    def back_off(self, asked_at: float) -> float:
        """Pause for longer than last time. Returns how long: 0 if a pause already covers this."""
        patience = self._patience
        with self._lock:
            if asked_at <= self._last_pause:
                return 0
            if sum(self._pauses) >= patience.throttled_for:
                self.refusal = f"the server has answered HTTP 429 for {sum(self._pauses):.0f} s"
                return 0
            last = self._pauses[-1] if self._pauses else patience.backoff
            left = patience.throttled_for - sum(self._pauses)
            seconds = min(2 * last, patience.longest_pause, max(left, patience.backoff))
            self._pauses.append(seconds)
            self._last_pause = time.monotonic()
            self._next_turn = max(self._next_turn, self._last_pause + seconds)
        return seconds

    def succeeded(self, started: float) -> None:
        with self._lock:
            self._failures, self._last_success = 0, time.monotonic()
            if started > self._last_pause:
                self._pauses.clear()

    def failed(self, started: float, cause: str, is_refusal: bool = False) -> None:
        """Count a request that has failed for good, unless another succeeded in the meantime."""
        with self._lock:
            if self._last_success < started:
                self._failures += 1
            if self._failures >= self._patience.refused_after and is_refusal:
                self.refusal = self.refusal or cause
            elif self._failures >= self._patience.down_after:
                self.outage = self.outage or cause

    def try_again(self) -> None:
        with self._lock:
            self._failures, self.outage = 0, None
