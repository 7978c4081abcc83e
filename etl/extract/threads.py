"""Work on daemon threads. Unlike a ThreadPoolExecutor's, a stuck one cannot hold up the exit."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Thread
from typing import TypeVar

LONGEST_WAIT = 0.2  # Seconds. On Windows, Ctrl-C is heard only between waits.

Item = TypeVar("Item")
Returned = TypeVar("Returned")


def map_in_threads(
    function: Callable[[Item], Returned], items: Sequence[Item], workers: int
) -> Iterator[Returned]:
    """Like `map`, but with that many threads working ahead. With no workers, it is `map`."""
    if not workers:
        return map(function, items)
    futures = [Future[Returned]() for _ in items]
    waiting = deque(zip(items, futures, strict=True))
    for _ in range(min(workers, len(items))):
        Thread(target=_work_through, args=(function, waiting), daemon=True).start()
    return map(_result, futures)


def _result(future: Future[Returned]) -> Returned:
    while not future.done():
        wait([future], timeout=LONGEST_WAIT)
    return future.result()


def _work_through(
    function: Callable[[Item], Returned], waiting: deque[tuple[Item, Future[Returned]]]
) -> None:
    with suppress(IndexError):  # Nothing is waiting any more.
        while True:
            item, future = waiting.popleft()
            try:
                future.set_result(function(item))
            except Exception as error:
                future.set_exception(error)
