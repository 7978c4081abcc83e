"""When a source may be asked, and when to stop asking it. All of its workers share this."""

import math
import time
from dataclasses import dataclass
from threading import Event, Lock

from etl.core.errors import SourceError, UnavailableError
from etl.core.settings import DEFAULT_TIMEOUT
from etl.extract.threads import LONGEST_WAIT


@dataclass(frozen=True)
class RetryPolicy:
    """How long to wait, and how often to try. Times are in seconds."""

    attempts: int = 4
    backoff: float = 0.5  # Before the first retry. It doubles, and is jittered.
    connect_timeout: float = 5  # For each address.
    read_timeout: float = DEFAULT_TIMEOUT  # For an answer to begin, and between its bytes.
    deadline: float = 20  # For a whole body.
    first_contact: float = 8  # No retry starts later than this while nothing has ever answered.
    longest_retry_after: float = 120
    longest_pause: float = 60  # After a 429 that names no wait.
    give_up_after: float = 300  # From the first wait of any kind, if no success follows.
    down_after: int = 6  # Requests in a row that failed for good while no other succeeded.
    refused_after: int = 4  # The same, when the last of them was a 403.


class Throttle:
    """Gives out turns to ask, at the rate limit, and keeps count of pauses and failures."""

    def __init__(self, policy: RetryPolicy, rate_limit: float) -> None:
        self.closed = Event()
        self.refusal: str | None = None  # Why the server is to get no more requests.
        self.outage: str | None = None  # Why the server seems to be down.
        self._policy = policy
        self._interval = 1 / rate_limit if rate_limit else 0
        self._lock = Lock()
        self._next_turn = self._last_success = self._last_pause = -math.inf
        self._failures = 0
        self._last_back_off = policy.backoff
        self._give_up_at = math.inf
        self._reason_to_wait = ""

    def wait_for_turn(self) -> float:
        """Wait until a request may start, and return that time. Raises if none may any more."""
        while not (self.refusal or self.outage or self.closed.is_set()):
            with self._lock:
                now = time.monotonic()
                if now >= self._give_up_at:
                    limit, cause = self._policy.give_up_after, self._reason_to_wait
                    self.refusal = f"nothing has succeeded for {limit:g} s ({cause})"
                    break
                if now >= self._next_turn:
                    self._next_turn = now + self._interval
                    return now
            self.closed.wait(min(self._next_turn - now, LONGEST_WAIT))
        if self.outage and not self.refusal:
            raise UnavailableError(f"Stopped asking, because the source is down: {self.outage}.")
        raise SourceError(f"Stopped asking, because {self.refusal or 'the run is over'}.")

    def must_wait(self, cause: str) -> None:
        """Note a try that must be made again. The first since a success starts the time limit.

        The limit is on the clock, so workers that wait side by side do not use it up faster.
        """
        with self._lock:
            self._reason_to_wait = cause
            self._give_up_at = min(self._give_up_at, time.monotonic() + self._policy.give_up_after)

    def pause(self, seconds: float) -> None:
        """Give no worker a turn for this long."""
        with self._lock:
            self._pause(seconds)

    def back_off(self, asked_at: float) -> float:
        """Pause twice as long as last time, and return how long: 0 if a pause already covers it."""
        with self._lock:
            if asked_at <= self._last_pause:
                return 0
            self._last_back_off = min(2 * self._last_back_off, self._policy.longest_pause)
            self._pause(self._last_back_off)
            return self._last_back_off

    def _pause(self, seconds: float) -> None:
        self._last_pause = time.monotonic()
        self._next_turn = max(self._next_turn, self._last_pause + seconds)

    def succeeded(self, asked_at: float) -> None:
        """Note a whole reply with a 200 or a 304. Nothing else lifts the time limit."""
        with self._lock:
            self._failures = 0
            self._last_success = time.monotonic()
            if asked_at > self._last_pause:
                self._last_back_off = self._policy.backoff
                self._give_up_at = math.inf
            elif self._give_up_at < math.inf:
                # The reply was already on its way, so the waiting goes on, and counts from now.
                self._give_up_at = self._last_success + self._policy.give_up_after

    def failed(self, asked_at: float, cause: str, is_refusal: bool = False) -> None:
        """Count a request that has failed for good, unless another succeeded in the meantime."""
        with self._lock:
            if self._last_success < asked_at:
                self._failures += 1
            if is_refusal and self._failures >= self._policy.refused_after:
                self.refusal = self.refusal or cause
            elif self._failures >= self._policy.down_after:
                self.outage = self.outage or cause

    def clear_outage(self) -> bool:
        """Be ready to ask again. Returns whether the server had seemed to be down."""
        with self._lock:
            was_down = self.outage is not None
            self.outage = None
            self._failures = 0
        return was_down
