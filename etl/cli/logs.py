"""Logs and progress, on stderr."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from etl.core.masking import safe

_logger = logging.getLogger("etl")


class _Handler(logging.Handler):
    """Writes every log line, so that none shows a secret or a terminal escape."""

    has_times = False

    def emit(self, record: logging.LogRecord) -> None:
        level = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ ", time.gmtime()) if self.has_times else ""
        lines = [stamp + level + record.getMessage()]
        if record.exc_info:
            lines += logging.Formatter().formatException(record.exc_info).split("\n")
        # Looked up each time, because the progress bar replaces stderr to print above itself.
        sys.stderr.write("".join(f"{safe(line)}\n" for line in lines))


_handler = _Handler()


@contextmanager
def to_stderr() -> Iterator[None]:
    _handler.has_times = False
    _logger.addHandler(_handler)
    set_level(logging.INFO)
    try:
        yield
    finally:
        _logger.removeHandler(_handler)
        set_level(logging.NOTSET)


def set_level(level: int) -> None:
    _logger.setLevel(level)


def show_times() -> None:
    _handler.has_times = True


def is_quiet() -> bool:
    return not _logger.isEnabledFor(logging.INFO)


@contextmanager
def only_warnings() -> Iterator[None]:
    """Hide INFO lines for a while, unless --verbose."""
    level = _logger.level
    set_level(logging.WARNING if level == logging.INFO else level)
    try:
        yield
    finally:
        set_level(level)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float, int], None] | None]:
    """A bar with the time left, on a terminal. Elsewhere the log lines are the progress."""
    if is_quiet() or not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress  # Slow to import, and cron does without.

    columns = ("{task.description}", progress.BarColumn(), progress.TaskProgressColumn())
    time_left = (progress.TimeRemainingColumn(), "left")
    screen = console.Console(stderr=True, highlight=False)
    with progress.Progress(*columns, *time_left, console=screen, transient=True) as bar:
        task = bar.add_task("Starting", total=None)

        def show_progress(description: str, completed: float, total: int) -> None:
            bar.update(task, description=description, completed=completed, total=total)

        yield show_progress
