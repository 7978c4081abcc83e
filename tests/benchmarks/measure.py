"""Stopwatches for whole processes and for calls."""

import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

# Starts the command and reports on it. A child's peak memory starts at its parent's size, so the
# parent must be a small process such as this one, not the benchmark itself.
WATCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - started, usage.ru_maxrss)
sys.exit(status > 0)
"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def process(*command, stdin=None):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ETL_")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy is compiled only once.
    done = subprocess.run(
        [sys.executable, "-S", "-c", WATCHER, *map(str, command)],
        stdin=stdin,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    seconds, peak = done.stdout.split()[-2:]
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def etl(*arguments):
    return process(sys.executable, "-m", "etl", *arguments)


def interleaved(rounds, **contenders):
    """Each one's median time and highest memory. They take turns, so drift hits all alike."""
    costs = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            costs[name].append(contender())
    return {
        name: Cost(median(cost.seconds for cost in runs), max(cost.mebibytes for cost in runs))
        for name, runs in costs.items()
    }


def milliseconds(call, rounds=15):
    """The median, after one call to warm up."""
    call()
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return 1000 * median(times)
