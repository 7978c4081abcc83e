"""Work on daemon threads. Unlike a ThreadPoolExecutor's, a stuck one cannot hold up the exit."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")


def in_background(work: Callable[[], Result]) -> Future[Result]:
    return start_all([work], workers=1)[0]


def start_all(tasks: Sequence[Callable[[], Result]], workers: int) -> list[Future[Result]]:
    """Run the tasks in order, `workers` at a time. With no workers, run them here and now."""
    futures = [Future[Result]() for _ in tasks]
    waiting: SimpleQueue[tuple[Callable[[], Result], Future[Result]]] = SimpleQueue()
    for pair in zip(tasks, futures, strict=True):
        waiting.put(pair)
    drain = partial(_drain, waiting)
    for _ in range(min(workers, len(tasks))):
        Thread(target=drain, daemon=True).start()
    if not workers:
        drain()
    return futures


def _drain(waiting: SimpleQueue[tuple[Callable[[], Result], Future[Result]]]) -> None:
    while True:
        try:
            task, future = waiting.get_nowait()
        except Empty:
            return
        try:
            future.set_result(task())
        except Exception as error:
            future.set_exception(error)
