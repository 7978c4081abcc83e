"""What the benchmarks found, and whether it is within the limits.

Ratios, memory and sizes have limits. Times have none, because they vary too much between runs.
"""

import sys
from typing import NamedTuple


class Finding(NamedTuple):
    work: str
    measured: str
    limit: str = ""
    is_met: bool | None = None


def figure(value, unit):
    digits = 2 if value < 10 else 0
    return f"{value:.{digits}f}{unit}"


def timed(work, value, unit):
    return Finding(work, figure(value, unit))


def under(work, value, limit, unit, note=""):
    return Finding(work, figure(value, unit) + note, f"≤ {limit:g}{unit}", value <= limit)


def report(findings):
    """Print each finding as it comes, and then exit with an error if any missed its limit."""
    missed = []
    print("| Work | Measured | Limit | Met |\n|---|---|---|---|")
    for work, measured, limit, is_met in findings:
        verdict = {True: "yes", False: "**no**", None: ""}[is_met]
        print(f"| {work} | {measured} | {limit} | {verdict} |", flush=True)
        if is_met is False:
            missed.append(work)
    if missed:
        sys.exit(f"Over the limit: {'; '.join(missed)}")
